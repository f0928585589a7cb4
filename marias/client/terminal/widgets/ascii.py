"""The whole screen in the characters that a terminal can lay out. Nothing moves for it."""

import functools
from collections.abc import Callable

import urwid

from marias.client.look.cells import glyphs, simplified, to_ascii, width


def in_ascii(canvas: urwid.Canvas) -> urwid.Canvas:
    """For terminals and decks that have nothing else."""
    return _respelled(canvas, _plain)


def with_simple_emoji(canvas: urwid.Canvas) -> urwid.Canvas:
    texts = (text for row in canvas.content() for _style, _charset, text in row)
    is_simple = all(text.isascii() or _simple(text) == text for text in texts)
    return canvas if is_simple else _respelled(canvas, _simple)


def _respelled(canvas: urwid.Canvas, spell: Callable[[bytes], bytes]) -> urwid.Canvas:
    texts, styles = [], []
    for row in canvas.content():
        runs = [(style, text if text.isascii() else spell(text)) for style, _charset, text in row]
        texts.append(b"".join(text for _style, text in runs))
        styles.append([(style, len(text)) for style, text in runs if text])
    return urwid.TextCanvas(
        texts, styles, cursor=canvas.cursor, maxcol=canvas.cols(), check_width=False
    )


@functools.lru_cache(1024)
def _simple(text: bytes) -> bytes:
    return simplified(text.decode(errors="replace")).encode()


@functools.lru_cache(1024)
def _plain(text: bytes) -> bytes:
    return "".join(map(_stand_in, glyphs(text.decode(errors="replace")))).encode()


def _stand_in(glyph: str) -> str:
    cells = width(glyph)
    return to_ascii("." if glyph == "…" else glyph)[:cells].ljust(cells, "?")
