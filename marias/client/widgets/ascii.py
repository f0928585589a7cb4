"""The whole screen in ASCII, for terminals and decks that have nothing else."""

import functools

import urwid

from marias.client.look.cells import to_ascii


def in_ascii(canvas: urwid.Canvas) -> urwid.Canvas:
    """Every character keeps its width, so nothing moves."""
    texts, styles = [], []
    for row in canvas.content():
        runs = [(style, _plain(text)) for style, _charset, text in row]
        texts.append(b"".join(text for _style, text in runs))
        styles.append([(style, len(text)) for style, text in runs if text])
    return urwid.TextCanvas(texts, styles, cursor=canvas.cursor, maxcol=canvas.cols())


def _plain(text: bytes) -> bytes:
    if text.isascii():
        return text
    return "".join(map(_stand_in, text.decode(errors="replace"))).encode()


@functools.lru_cache(1024)
def _stand_in(char: str) -> str:
    cells = urwid.calc_width(char, 0, 1)
    return to_ascii("." if char == "…" else char)[:cells].ljust(cells, "?")
