"""The sets of rules that a player has saved under names of their own."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from marias.games.spelling import fold
from marias.protocol.content import printable
from marias.text.i18n import _
from marias.text.jsonlines import with_plain_keys

MAX_SETS = 50
LONGEST_NAME = 30
_LONGEST_RULES = 2000
_NEXT_SETTING = re.compile(r"\s(?=[\w.-]+\s*=)")


class SavedRules(NamedTuple):
    name: str
    game: str
    settings: tuple[str, ...]

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "SavedRules":
        """Raises `ValueError` beyond the limits, and others for data of the wrong shape."""
        data = with_plain_keys(data)
        rules = printable(" ".join(data["rules"].split()))
        if len(rules) > _LONGEST_RULES:
            text = _("A set of rules has at most {count} characters.")
            raise ValueError(text.format(count=_LONGEST_RULES))
        # A word without an equals sign, such as a currency, belongs to the setting before it.
        words = ["".join(word.split()) for word in _NEXT_SETTING.split(rules) if word.strip()]
        return cls(checked_set_name(data["name"]), fold(data["game"]).strip(), tuple(words))

    def as_data(self) -> dict[str, str]:
        return {"name": self.name, "game": self.game, "rules": " ".join(self.settings)}

    def is_called(self, name: str) -> bool:
        return fold(self.name).split() == fold(name).split()


def checked_set_name(typed: str) -> str:
    name = printable(" ".join(typed.split()))
    if not 0 < len(name) <= LONGEST_NAME:
        text = _("The name of a set of rules has 1 to {count} characters.")
        raise ValueError(text.format(count=LONGEST_NAME))
    return name


def within_limit(sets: Sequence[SavedRules]) -> tuple[SavedRules, ...]:
    if len(sets) > MAX_SETS:
        text = _("At most {count} sets of rules can be saved. Delete one first.")
        raise ValueError(text.format(count=MAX_SETS))
    return tuple(sets)


def without(sets: Sequence[SavedRules], game: str, name: str) -> tuple[SavedRules, ...]:
    return tuple(one for one in sets if not (one.game == game and one.is_called(name)))
