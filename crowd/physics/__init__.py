"""Crowd state, neighbours, contact, walls, routing and stepping."""
