"""Reading a JSON Lines file."""

import io
import json
from collections.abc import Callable, Iterator
from typing import Any

from marias.text.textfile import BadLine, read_lines, refuse

MAX_LINE_CHARACTERS = 2**22


def read_objects(
    file: io.BufferedReader, on_bad: Callable[[BadLine], None] = refuse
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object, with its own keys in lower case. Blank lines are skipped."""
    for number, line in read_lines(file, MAX_LINE_CHARACTERS, on_bad):
        if line := line.strip():
            try:
                yield number, _object(number, line)
            except BadLine as error:
                on_bad(error)


def with_plain_keys(data: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in data.items()}


def _object(number: int, line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except json.JSONDecodeError as error:
        cause = f"not JSON at column {error.colno}: {error.msg}"
        raise BadLine(number, f"{cause} (each line must be one whole object)") from None
    except (ValueError, RecursionError):
        raise BadLine(number, "a value is too large or too deeply nested") from None
    if not isinstance(value, dict):
        raise BadLine(number, "not a JSON object")
    return with_plain_keys(value)
