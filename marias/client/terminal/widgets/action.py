"""Something that the player can do, whether by a menu, a button or a key."""

from collections.abc import Callable
from typing import NamedTuple

Keys = list[tuple[str, str]]
"""Keys as they are labelled, each with what it does."""

LEFT_BUTTON, WHEEL_UP, WHEEL_DOWN = 1, 4, 5


class UserAction(NamedTuple):
    label: str
    run: Callable[[], object] = lambda: None
    key: str = ""
    """As it is labelled, such as `q` or `F2`."""
    enabled: bool = True
    closes: bool = True
    """Whether the dialog or menu closes once the action has run."""
    mark: str = ""
    """Shows in a menu whether this is the current choice."""


def is_click(event: str, button: int) -> bool:
    return event == "mouse press" and button == LEFT_BUTTON


def wheel_step(event: str, button: int) -> int:
    return {WHEEL_UP: -1, WHEEL_DOWN: 1}.get(button, 0) if event == "mouse press" else 0
