"""Scripts behind `make translations` and `make pictures`."""
