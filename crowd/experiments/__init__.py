"""Runs over many seeds: claims, sweeps and verdicts."""
