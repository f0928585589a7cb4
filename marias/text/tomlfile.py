"""Parsing TOML that a person wrote, so that every complaint names its line."""

import re
import tomllib
from typing import Any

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
