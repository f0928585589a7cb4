"""Parsing TOML that a person wrote, so that every complaint names its line."""

import difflib
import re
import tomllib
from collections.abc import Iterable, Sequence
from typing import Any

from marias.games.spelling import fold
from marias.text.textfile import BadLine

MAX_LINE_CHARACTERS = 4096
"""The parser's time and memory grow with the square of a dotted key's length."""

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_HINTS = {
    "Invalid value": "put text in quotes, and write true and false in lower case",
    "Cannot overwrite a value": "this key is given twice",
}


def parse_toml(text: str) -> dict[str, Any]:
    """Raises `BadLine`."""
    # What is pasted from a web page often has no-break spaces.
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise BadLine(number, f"longer than {MAX_LINE_CHARACTERS} characters")
    try:
        return tomllib.loads(text + "\n")
    except RecursionError:
        raise BadLine(1, "the values are nested too deeply") from None
    except ValueError as error:
        position, cause = _POSITION.search(str(error)), _POSITION.sub("", str(error))
        number = int(position[1]) if position and position[1] else text.rstrip().count("\n") + 1
        raise BadLine(number, _HINTS.get(cause, cause)) from None


def plain_key(key: str) -> str:
    """Keys may be in any letter case, have diacritics, and part words by `-` or `_`."""
    return fold(key).replace("-", "_")


def nearest_key(key: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known key that was probably meant."""
    names = {plain_key(name): name for name in known}
    nearest = difflib.get_close_matches(plain_key(key), names, n=1, cutoff=likeness)
    return names[nearest[0]] if nearest else None


def line_of(lines: Sequence[str], path: Iterable[str], *, exactly: bool = False) -> int:
    """The parser keeps no positions, so look for each part of a key's path after the one before."""
    spelled = str if exactly else plain_key
    found = 0
    for part in path:
        key = re.compile(rf"""(^|[\[.{{,])\s*["']?{re.escape(spelled(part))}["']?\s*[\].=]""")
        later = (n for n in range(found, len(lines)) if not lines[n].lstrip().startswith("#"))
        found = next((n for n in later if key.search(spelled(lines[n]))), found)
    return found + 1
