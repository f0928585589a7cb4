"""Small groups by key, such as the sessions of one address."""

from collections.abc import Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Groups(Generic[T]):
    """An empty group takes no memory, and the key `None` belongs to no group."""

    def __init__(self) -> None:
        self._members: dict[str | None, list[T]] = {}

    def of(self, key: str | None) -> Sequence[T]:
        """The oldest member comes first."""
        return self._members.get(key, ())

    def add(self, key: str | None, member: T) -> None:
        if key is not None:
            self._members.setdefault(key, []).append(member)

    def remove(self, key: str | None, member: T) -> None:
        if member in (members := self._members.get(key, [])):
            members.remove(member)
            if not members:
                del self._members[key]
