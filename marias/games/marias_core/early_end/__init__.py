"""Laying down and giving up, in every variant of Mariáš. docs/rules/laying-down.md defines both."""
