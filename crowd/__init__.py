"""Crowd Lab: crowd physics to play with."""

__version__ = "0.2.0"
