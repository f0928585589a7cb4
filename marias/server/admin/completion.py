"""What the Tab key offers: names, attributes, and between quotes the players and the tables."""

import builtins
import keyword
import re
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NamedTuple

from marias.games.spelling import fold
from marias.hall.hall import Hall

_CLOSED_STRING = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_OPEN_STRING = re.compile(rf"""(?:{_CLOSED_STRING}|[^'"])*+(['"])(.*)""")
# Read backwards, so that a long line is searched only once.
_DOTTED_NAME = re.compile(r"[\w.]*")


class Completions(NamedTuple):
    typed: str
    """The end of the line, which a choice replaces."""
    choices: list[str]


def complete(line: str, variables: Mapping[str, object]) -> Completions:
    """Nothing that stands in the line is called."""
    if string := _OPEN_STRING.fullmatch(line):
        quote, typed = string.groups()
        words = (word for word in _in_the_hall(variables) if fold(word).startswith(fold(typed)))
        return Completions(typed, sorted(word + quote for word in words))
    dotted = _DOTTED_NAME.match(line[::-1])
    assert dotted
    *path, typed = dotted[0][::-1].split(".")
    known = {**vars(builtins), **variables}
    if not path:
        # With nothing to go by, Python's own names would bury the server's.
        names = _matching([*known, *keyword.kwlist] if typed else variables, typed)
        return Completions(typed, [name + "(" * callable(known.get(name)) for name in names])
    try:
        owner = reduce(getattr, path[1:], known[path[0]])
        names = _matching(dir(owner), typed)
    except Exception:  # A property may raise anything.
        return Completions(typed, [])
    methods = {name for name in names if callable(getattr(type(owner), name, None))}
    return Completions(typed, [name + "(" * (name in methods) for name in names])


def _matching(names: Iterable[str], typed: str) -> list[str]:
    return sorted({name for name in names if name.startswith(typed) and (typed or name[:1] != "_")})


def _in_the_hall(variables: Mapping[str, object]) -> set[str]:
    hall = variables.get("hall")
    if not isinstance(hall, Hall):
        return set()
    return {*(session.name for session in hall.sessions), *hall.lobby.tables}
