"""Challenges, their scores and sounds, and the kiosk."""
