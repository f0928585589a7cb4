"""Copies of a data folder: taking, checking and restoring them."""
