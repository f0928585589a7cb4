"""Text as a terminal shows it: so many cells wide, and in plain ASCII where that is all it has."""

import re
import unicodedata

import wcwidth

from marias.protocol.content import printable

# Joiners, variation selectors, the keycap, skin tones, and the letters and tags of flags.
_COMPOSER = re.compile(
    "[\u200c\u200d\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U0001f1e6-\U0001f1ff"
    "\U000e0020-\U000e007f]"
)
_JOINER = "\u200d"
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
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
    "E": "€",
    "ss": "ß",
    "OK": "✓",
}
_TO_ASCII = {ord(char): plain for plain, chars in _ASCII_STAND_INS.items() for char in chars}


def to_ascii(text: str) -> str:
    """The text without accents, with look-alikes for lines and signs, and `?` for the rest."""
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text.translate(_TO_ASCII))
    bare = "".join(char for char in decomposed if width(char))
    return bare.encode("ascii", "replace").decode()


def cleaned(text: str) -> str:
    """The text with its accents composed, and with nothing that could steer a terminal."""
    return unicodedata.normalize("NFC", printable(text))


def width(text: str) -> int:
    """As urwid measures it, so that both agree on where a border stands."""
    return len(text) if text.isascii() else wcwidth.width(text, control_codes="ignore")


def glyphs(text: str) -> list[str]:
    """What a reader takes for single characters, such as a letter with its accents."""
    return list(text if text.isascii() else wcwidth.iter_graphemes(text))


def fitted(text: str, cells: int, right: bool = False) -> str:
    """The text padded or cut to so many cells."""
    # wcwidth takes a stray joiner to swallow whatever follows it.
    text = "".join(glyph.rstrip(_JOINER) for glyph in glyphs(text)) if _JOINER in text else text
    if width(text) > cells:
        used = 0
        text = "".join(glyph for glyph in glyphs(text) if (used := used + width(glyph)) < cells)
        text += "…" if cells else ""
    padding = " " * (cells - width(text))
    return padding + text if right else text + padding


def simplified(text: str) -> str:
    """The text at its width, with each composed emoji cut down to its first part.

    One terminal draws a thumb and its skin tone as one picture, and another as two.
    """
    if not _COMPOSER.search(text):
        return text
    return fitted("".join(map(_first_part, glyphs(text))), width(text))


def _first_part(glyph: str) -> str:
    if not _COMPOSER.search(glyph) or _FLAG.fullmatch(glyph):
        return glyph
    part = _COMPOSER.sub("", glyph) if glyph[0].isalpha() else _COMPOSER.split(glyph)[0]
    return fitted(part or "?", width(glyph)) if width(glyph) else ""
