"""Quantities measured from the motion."""
