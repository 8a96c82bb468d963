"""Simulated data: models of the clean rows, and contaminations."""
