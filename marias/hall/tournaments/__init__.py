"""Tournaments: entering, seating, rounds and standings. Their tables are ordinary ones."""
