"""How much one address may do. docs/operators/limits.md lists the figures."""
