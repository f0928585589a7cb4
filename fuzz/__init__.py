"""Coverage-guided fuzzing of the parsers. docs/developers/fuzzing.md says how to run it."""
