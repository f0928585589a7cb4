"""Everything that the client shows at a table."""
