"""Crowd Lab: crowd physics to play with."""
