"""The players who are here, or may come back."""
