"""Text as a terminal shows it: so many cells wide, and in plain ASCII where that is all it has."""

import unicodedata

from marias.wire.text import printable

_ASCII_STAND_INS = {
    "-": "─━═–—−·",
    "|": "│┃║",
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝",
    "#": "█▀▄░▒▓▮",
    "<": "←◄‹",
    ">": "→►›",
    "^": "↑▲",
    "v": "↓▼",
    "*": "•●★",
    "o": "○",
    "x": "×",
    "~": "…",
    "'": "‘’‚",
    '"': "“”„",
    "ss": "ß",
    "OK": "✓",
}
_TO_ASCII = {ord(char): plain for plain, chars in _ASCII_STAND_INS.items() for char in chars}


def to_ascii(text: str) -> str:
    """The text without accents, with look-alikes for lines and signs, and `?` for the rest."""
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text.translate(_TO_ASCII))
    bare = "".join(char for char in decomposed if char_width(char))
    return bare.encode("ascii", "replace").decode()


def cleaned(text: str) -> str:
    """The text with its accents composed, and with nothing that could steer a terminal."""
    return unicodedata.normalize("NFC", printable(text))


def char_width(char: str) -> int:
    if char < "\u0300":
        return 1
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(char_width, text))
