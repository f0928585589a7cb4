"""Finished deals as data, the proof of their shuffles, and prepared deals."""
