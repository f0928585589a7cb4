"""The kit for bot authors."""
