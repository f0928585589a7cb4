"""The operator's named rule sets: words of `lobby create` that `ruleset=<name>` stands for."""

import re
from collections.abc import Mapping, Sequence

from marias.games import Refusal
from marias.games.options import BAD_VALUE
from marias.games.spelling import fold
from marias.protocol.terms import MATCH_PREFIX

_LENGTHS = frozenset(MATCH_PREFIX + key for key in ("deals", "minutes", "open"))


def set_key(name: str) -> str:
    """Names that differ only in case, accents or the sign between their words are one name."""
    return fold(name).replace("-", "_")


def with_rule_set(sets: Mapping[str, Sequence[str]], typed: Sequence[str]) -> list[str]:
    """The typed words, after those of the set that they name, which they thus override."""
    words, chosen = [], None
    for word in re.sub(r" ?= ?", "=", " ".join(typed)).split():
        if _key_of(word) == "ruleset":
            chosen = word.partition("=")[2]
        else:
            words.append(word)
    if chosen is None:
        return words
    settings = {set_key(name): each for name, each in sets.items()}.get(set_key(chosen))
    if settings is None:
        allowed = f"allowed: {', '.join(sets)}" if sets else "this game has no rule sets here"
        raise Refusal(BAD_VALUE, f"ruleset={chosen} ({allowed})")
    # A match has one length, so a typed one replaces the set's, of whichever kind.
    replaced = _LENGTHS if _LENGTHS.intersection(map(_key_of, words)) else frozenset()
    return [*(setting for setting in settings if _key_of(setting) not in replaced), *words]


def _key_of(word: str) -> str:
    return fold(word.partition("=")[0])
