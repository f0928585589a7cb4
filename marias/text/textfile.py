"""Reading a text file as people really save one: UTF-8 or UTF-16, with any line ending."""

import io
import json
import re
from collections.abc import Callable, Iterator

from marias.protocol.content import brief

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
"""Undecodable bytes become surrogates, for a text may well hold the replacement character."""


class BadLine(ValueError):
    def __init__(self, number: int, cause: str) -> None:
        self.number, self.cause = number, brief(cause)
        super().__init__(f"line {number}: {self.cause}")


def refuse(error: BadLine) -> None:
    raise error


def read_lines(
    file: io.BufferedReader, longest: int, on_bad: Callable[[BadLine], None] = refuse
) -> Iterator[tuple[int, str]]:
    """Each line's number and text, which ends in a line feed if it ends. Raises `BadLine`."""
    # It goes by the byte-order mark or by the zero bytes of a first ASCII character, not by JSON.
    encoding = json.detect_encoding(file.peek(4)[:4])
    errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
    number = 0
    with io.TextIOWrapper(file, encoding, errors) as text:
        try:
            for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
                if len(line) > longest:
                    raise BadLine(number, f"longer than {longest} characters")
                if _NOT_TEXT.search(line):
                    on_bad(BadLine(number, "not UTF-8 text"))
                else:
                    # Joined files have a byte-order mark at the start of each.
                    yield number, line.lstrip("\ufeff")
        except UnicodeDecodeError:
            on_bad(BadLine(number + 1, "not UTF-8 text"))


def decoded(data: bytes) -> str:
    """A small file's whole text, with line feeds for line endings. Raises `BadLine`."""
    lines = read_lines(io.BufferedReader(io.BytesIO(data)), len(data))
    return "".join(line for _, line in lines)
