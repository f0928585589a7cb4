"""What may stand in a line: its size, names, passwords and free text."""

import unicodedata
from urllib.parse import unquote

from marias.games import Refusal, Rule

DIALECT = 2
DEFAULT_PORT = 3210
DEFAULT_WEB_PORT = 3280
MAX_CLIENT_LINE = 1024
MAX_SERVER_LINE = 8192
MAX_NAME = 20

BAD_NAME = Rule("badName", "a name is 1 to 20 letters, digits, or the signs _ - and .")
RESERVED_NAME = Rule("reservedName", "that name is reserved")

_LONGEST_MESSAGE = 400
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_JOINERS = "\u200c\u200d"
# Unicode files these under letters and marks, but they show as nothing.
_INVISIBLE = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u3164\uffa0") | frozenset(
    map(chr, (*range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)))
)


def printable(text: str) -> str:
    """The text without anything that could steer a terminal or reorder a line."""
    if text.isprintable():
        return text
    return "".join(
        char for char in text if char in _JOINERS or unicodedata.category(char) not in _UNPRINTABLE
    )


def brief(message: str) -> str:
    """A message that quotes some input, made fit for one line of a terminal or a log."""
    half = _LONGEST_MESSAGE // 2
    fits = len(message) <= _LONGEST_MESSAGE
    return printable(message if fits else f"{message[:half]}...{message[-half:]}")


def checked_name(typed: str) -> str:
    """The name in its composed form, or a `Refusal` if nobody may have it."""
    name = unicodedata.normalize("NFC", typed)
    if not 1 <= len(name) <= MAX_NAME or _is_mark(name[0]) or not all(map(_fits_a_name, name)):
        raise Refusal(BAD_NAME)
    if name_key(name) == "server":
        raise Refusal(RESERVED_NAME, name)
    return name


def name_key(name: str) -> str:
    """Names with the same key are the same name."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def _is_mark(char: str) -> bool:
    return unicodedata.category(char) in ("Mn", "Mc")


def _fits_a_name(char: str) -> bool:
    fits = char.isalpha() or char.isdecimal() or char in "_-." or _is_mark(char)
    return fits and char not in _INVISIBLE


class Password:
    """One word on the wire, with spaces and `%` percent-encoded. It never shows in a log."""

    def __init__(self, plain: str) -> None:
        self.plain = unicodedata.normalize("NFC", plain)

    @classmethod
    def parse(cls, word: str) -> "Password":
        return cls(unquote(word))

    def __str__(self) -> str:
        return "".join(
            char
            if char.isprintable() and char not in " %"
            else "".join(f"%{byte:02X}" for byte in char.encode())
            for char in self.plain
        )

    def __repr__(self) -> str:
        return "Password(...)"
