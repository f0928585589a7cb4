"""One piece of the guide's advice."""

from typing import NamedTuple

from marias.games import Answer


class Tip(NamedTuple):
    text: str
    answer: Answer | None = None
    """One that follows the advice."""
