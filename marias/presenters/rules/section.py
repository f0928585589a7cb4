"""A piece of an explanation."""

from collections.abc import Sequence
from typing import NamedTuple


class RulesSection(NamedTuple):
    heading: str
    sentences: Sequence[str]
    """They hold the signs of cards, suits and ranks. An empty one does not apply."""
