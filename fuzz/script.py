"""An input of several lines, of which those that start with `#` tell the harness what to do."""

from collections.abc import Iterable

MOST_LINES = 700


def lines_of(data: bytes) -> list[bytes]:
    return data.split(b"\n")[:MOST_LINES]


def script(lines: Iterable[str]) -> bytes:
    return "\n".join(lines).encode()


def directive(line: bytes) -> tuple[str, str] | None:
    if not line.startswith(b"#"):
        return None
    word, _, argument = line[1:].decode(errors="replace").partition(" ")
    return word, argument


def number(word: str, most: int) -> int:
    return min(int(word[:4]), most) if word.isdecimal() else 0
