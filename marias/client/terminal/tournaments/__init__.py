"""Tournaments: their list, the page of one, and its forms."""
