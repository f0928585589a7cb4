"""Reading a JSON Lines file as people really save one."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import Any

MAX_LINE_CHARACTERS = 2**22


class BadLine(ValueError):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


def read_objects(file: io.BufferedReader) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object, with its own keys in lower case. Blank lines are skipped."""
    is_utf16 = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(file, "utf-16" if is_utf16 else "utf-8", errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_LINE_CHARACTERS:
            raise BadLine(number, f"longer than {MAX_LINE_CHARACTERS} characters")
        if "\ufffd" in line or "\0" in line:
            raise BadLine(number, "not UTF-8 text")
        # Joined files have a byte-order mark at the start of each.
        if line := line.lstrip("\ufeff").strip():
            yield number, _object(number, line)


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
    return {key.strip().lower(): item for key, item in value.items()}
