"""A player's answers in the earlier plays of one deal, so that it need not think twice."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class _Node(Generic[T]):
    note: T | None = None
    # A list, because a game's events need not be hashable.
    branches: list[tuple[object, "_Node[T]"]] = field(default_factory=list)


class Recall(Generic[T]):
    """A tree of all that one seat has been told, with a note wherever it has answered."""

    def __init__(self) -> None:
        self._seed = ""
        self._root = self._here = _Node[T]()

    def begin(self, seed: str) -> None:
        """Another seed is another deal, and forgets everything."""
        if seed != self._seed:
            self._seed, self._root = seed, _Node()
        self._here = self._root

    def follow(self, told: object) -> None:
        for known, node in self._here.branches:
            if known == told:
                self._here = node
                return
        node = _Node()
        self._here.branches.append((told, node))
        self._here = node

    @property
    def note(self) -> T | None:
        return self._here.note

    @note.setter
    def note(self, note: T) -> None:
        self._here.note = note
