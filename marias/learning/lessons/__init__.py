"""The lessons, one to a module. `notation.py` says how their cards are written."""
