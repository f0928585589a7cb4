"""Names that a reader would take for one another, by the skeletons of Unicode TS 39."""

import unicodedata

from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

from marias.games import Rule
from marias.hall.limits.groups import Groups
from marias.protocol.content import name_key, printable

LOOKALIKE = Rule("nameLookalike", "that name looks too much like another player's")


class Lookalikes:
    """A set of names, searched by how they look."""

    def __init__(self) -> None:
        self._keys: Groups[str] = Groups()

    def add(self, name: str) -> None:
        for skeleton in skeletons(name):
            self._keys.add(skeleton, name_key(name))

    def remove(self, name: str) -> None:
        for skeleton in skeletons(name):
            self._keys.remove(skeleton, name_key(name))

    def of(self, name: str) -> set[str]:
        """The keys of the other names that look like this one."""
        alike = {key for skeleton in skeletons(name) for key in self._keys.of(skeleton)}
        return alike - {name_key(name)}


def skeletons(name: str) -> set[str]:
    """Names look alike if they share one.

    Case does not tell names apart, and a letter may have a twin in only one of its cases.
    """
    key = name_key(name)
    foreign_capitals = "".join(char if char.isascii() else char.upper() for char in key)
    return {_skeleton(_skeleton(form).casefold()) for form in (name, key, foreign_capitals)}


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_PROTOTYPES))


def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways. A prototype is the end that others point to."""
    twins = {
        printable(text): [printable(twin["c"]) for twin in found]
        for text, found in confusables_data.items()
    }

    def rank(text: str) -> tuple[int, int, bool, str]:
        return len(text), len(twins[text]), text.isascii(), text

    return {
        ord(char): max(char, *found, key=rank) for char, found in twins.items() if len(char) == 1
    }


_PROTOTYPES = _prototypes()
