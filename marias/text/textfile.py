"""Reading a text file as people really save one: UTF-8 or UTF-16, with any line ending."""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from typing import cast

from marias.protocol.content import brief

# No text holds a NUL, whereas it may well hold the usual replacement character.
_AS_NUL = "marias.nul"
codecs.register_error(_AS_NUL, lambda error: ("\0", cast(UnicodeDecodeError, error).end))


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
    with io.TextIOWrapper(file, encoding, errors=_AS_NUL) as text:
        for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
            if len(line) > longest:
                raise BadLine(number, f"longer than {longest} characters")
            if "\0" in line:
                on_bad(BadLine(number, "not UTF-8 text"))
                continue
            # Joined files have a byte-order mark at the start of each.
            yield number, line.lstrip("\ufeff")


def decoded(data: bytes) -> str:
    """A small file's whole text, with line feeds for line endings. Raises `BadLine`."""
    lines = read_lines(io.BufferedReader(io.BytesIO(data)), len(data))
    return "".join(line for _, line in lines)
