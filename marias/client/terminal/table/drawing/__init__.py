"""Painting a table into a grid of cells."""
