"""A card as people call it, which is seldom just as the client spells it."""

import re
from collections.abc import Iterable

from marias.games.spelling import fold

_WORD = re.compile(r"[^\W_]{3,}")
"""Shorter ones, such as `of`, only join the rank and the suit."""


def named_card(typed: str, names: Iterable[str]) -> str | None:
    """The only name that has the typed words, in any order and with any endings.

    So `guľový kráľ` is `kráľ (guľa)`, and `červená sedma` is `sedma (červené)`.
    """
    words = _WORD.findall(fold(typed))
    found = [name for name in names if _fits(words, name)]
    return found[0] if len(found) == 1 else None


def _fits(words: list[str], name: str) -> bool:
    stems = [re.sub(r"(?<=...)[aeiouys]$", "", word) for word in _WORD.findall(fold(name))]
    return len(words) == len(stems) > 0 and all(
        any(word.startswith(stem) for word in words) for stem in stems
    )
