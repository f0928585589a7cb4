"""Coverage-guided fuzzing of the parsers. docs/fuzzing.md says how to run it."""
