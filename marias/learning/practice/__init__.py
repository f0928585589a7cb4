"""Practice: positions with one clearly best answer, of which the missed ones come back."""

from marias.learning.practice.drill import Drill, NothingToPractise
from marias.learning.practice.own_mistakes import (
    LOOK_FOR_MISTAKES,
    LOOKING,
    found_text,
    lines_of_review,
)
from marias.learning.practice.schedule import MAX_LINES, Schedule
from marias.learning.practice.stock import shipped

__all__ = [
    "LOOKING",
    "LOOK_FOR_MISTAKES",
    "MAX_LINES",
    "Drill",
    "NothingToPractise",
    "Schedule",
    "found_text",
    "lines_of_review",
    "shipped",
]
