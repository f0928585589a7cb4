"""A deck or a skin in the user's folder: it is refused with its line, or it can be drawn."""

from collections.abc import Iterable
from pathlib import Path

import urwid

from fuzz.checks import check_message, saved
from marias.client.look import faces, library
from marias.client.look.cells import width
from marias.client.look.deck import Deck
from marias.client.look.skin import BASIC_COLOURS, Skin
from marias.games import PACK


def seeds() -> Iterable[bytes]:
    return [path.read_bytes() for path in sorted(Path(library.__file__).parent.glob("*/*.toml"))]


def words() -> Iterable[str]:
    return (*BASIC_COLOURS, "{rank}", "{suit}", "'''", '"""', "1979-05-27", "[[suits]]", "a.b")


def check(data: bytes) -> bool:
    saved("decks/mine.toml", data)
    found = library.load_library(saved("skins/mine.toml", data).parent.parent)
    for fault in found.faults:
        check_message(fault.cause)
        assert 1 <= fault.line <= data.count(b"\n") + data.count(b"\r") + 1, fault
    if deck := found.decks.get("mine"):
        _draw(deck)
    if skin := found.skins.get("mine"):
        _paint(skin)
    assert len(found.faults) == [deck, skin].count(None)
    return bool(deck or skin)


def _draw(deck: Deck) -> None:
    check_message(deck.title)
    # These have every suit and every rank among them.
    for card in (*PACK[:8], *PACK[8::8]):
        check_message(deck.spelled(card))
        for shape in faces.Shape:
            rows = faces.face(deck, card, shape)
            check_message("".join(rows))
            assert [*map(width, rows)] == [shape.width] * shape.height, rows
            assert {urwid.calc_width(row, 0, len(row)) for row in rows} == {shape.width}, rows


def _paint(skin: Skin) -> None:
    check_message(skin.title)
    for _, ink, ground, _, rich_ink, rich_ground in skin.palette():
        urwid.AttrSpec(ink, ground, 16)
        urwid.AttrSpec(rich_ink, rich_ground, 2**24)
