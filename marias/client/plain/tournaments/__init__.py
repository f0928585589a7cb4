"""Tournaments in plain mode."""
