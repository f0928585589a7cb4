"""How much one address may do. docs/limits.md lists the figures."""
