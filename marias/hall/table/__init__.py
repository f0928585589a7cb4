"""One table, from a request to the lines that tell of it."""
