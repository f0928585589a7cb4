"""The config file: bytes in, and out the words that its keys would be as flags."""

import difflib
import io
import re
import tomllib
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from marias.games.spelling import fold
from marias.wire.textfile import BadLine, read_lines

MAX_BYTES = 2**16
MAX_LINE_CHARACTERS = 4096
"""The parser's time grows with the square of a dotted key's length."""

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_HINTS = {
    "Invalid value": "not a value: put text in quotes, and write true and false in lower case",
    "Cannot overwrite a value": "this key is given twice",
}


class Shape(Enum):
    """What a key takes."""

    SWITCH = "true or false"
    ONE = "a number, or text in quotes"
    MANY = 'text in quotes, or a list such as ["a", "b"]'


class Entry(NamedTuple):
    line: int
    words: Sequence[str]
    """One for each time that the flag would be given. That of a switch is empty."""


def read_config(data: bytes, shapes: Mapping[str, Shape]) -> dict[str, Entry]:
    """The file's entries, by the names in `shapes`. Raises `BadLine`, and nothing else."""
    lines = _lines(data)
    names = {_plain(name): name for name in shapes}
    entries: dict[str, Entry] = {}
    for key, value in _parsed(lines).items():
        line = _line_of(key, lines)
        if (name := names.get(_plain(key))) is None:
            raise BadLine(line, _unknown(key, value, names))
        if name in entries:
            raise BadLine(line, f"{name} is given twice, first on line {entries[name].line}")
        if (words := _words(value, shapes[name])) is None:
            raise BadLine(line, f"{name} must be {shapes[name].value}")
        if not all(word.isprintable() for word in words):
            raise BadLine(line, f"{name} holds a control character")
        entries[name] = Entry(line, words)
    return entries


def _lines(data: bytes) -> list[str]:
    if len(data) > MAX_BYTES:
        raise BadLine(data.count(b"\n", 0, MAX_BYTES) + 1, f"longer than {MAX_BYTES} bytes in all")
    lines = read_lines(io.BufferedReader(io.BytesIO(data)), MAX_LINE_CHARACTERS)
    # What is pasted from a web page often has no-break spaces.
    return [line.removesuffix("\n").replace("\N{NO-BREAK SPACE}", " ") for _, line in lines]


def _parsed(lines: list[str]) -> dict[str, Any]:
    text = "\n".join(lines)
    try:
        return tomllib.loads(text + "\n")
    except RecursionError:
        raise BadLine(1, "the values are nested too deeply") from None
    except ValueError as error:
        position, cause = _POSITION.search(str(error)), _POSITION.sub("", str(error))
        line = int(position[1]) if position and position[1] else text.rstrip().count("\n") + 1
        raise BadLine(line, _HINTS.get(cause, f"not TOML: {cause}")) from None


def _plain(key: str) -> str:
    return fold(key).replace("_", "-").strip("- ")


def _line_of(key: str, lines: list[str]) -> int:
    """The parser keeps no positions."""
    start = re.compile(rf"""[\s\[]*(["']?){re.escape(key)}\1\s*[=.\]]""")
    return next((number for number, line in enumerate(lines, 1) if start.match(line)), 1)


def _unknown(key: str, value: object, names: Mapping[str, str]) -> str:
    if isinstance(value, dict):
        return f"unknown section {key[:60]!r}: the file has only keys, each named as its flag"
    nearest = difflib.get_close_matches(_plain(key), names, n=1, cutoff=0)
    hint = f" (the nearest is {names[nearest[0]]})" if nearest else ""
    return f"unknown key {key[:60]!r}{hint}"


def _words(value: object, shape: Shape) -> list[str] | None:
    if shape is Shape.SWITCH:
        return [""] * value if isinstance(value, bool) else None
    items = value if shape is Shape.MANY and isinstance(value, list) else [value]
    try:
        words = [str(item) for item in items if type(item) in (str, int, float)]
    except ValueError:
        # A hexadecimal number can have more digits than Python will write in decimal.
        return None
    return words if len(words) == len(items) else None
