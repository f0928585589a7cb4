"""Decks and skins, the built-in ones and a user's."""

import re
from pathlib import Path

import pytest
import urwid

from marias.client.look import Look, load_library
from marias.client.look.cells import to_ascii, width
from marias.client.look.faces import Shape, face
from marias.client.look.skin import INKS
from marias.games import PACK, Rank, Suit

BUILT_IN = load_library()
each_deck = pytest.mark.parametrize("deck", BUILT_IN.decks.values(), ids=BUILT_IN.decks)
each_skin = pytest.mark.parametrize("skin", BUILT_IN.skins.values(), ids=BUILT_IN.skins)


def loaded(folder, name, content):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_library(folder)


@each_deck
@pytest.mark.parametrize("shape", Shape)
def test_all_cards_differ_without_colour_even_when_covered(deck, shape):
    faces = {tuple(face(deck, card, shape)) for card in PACK}
    edges = {tuple(row[:3] for row in face(deck, card, shape, covered=True)) for card in PACK}
    assert len(faces) == len(edges) == len(PACK)
    assert {(len(rows), width(row)) for rows in faces for row in rows} == {
        (shape.height, shape.width)
    }


@each_skin
@pytest.mark.parametrize("colours", [1, 16, 256, 2**24])
def test_urwid_takes_the_palette_at_every_depth(skin, colours):
    for name, ink, ground, mono, rich_ink, rich_ground in Look(skin=skin).palette():
        specs = {1: (mono or "default", "default"), 16: (ink, ground)}
        urwid.AttrSpec(*specs.get(colours, (rich_ink, rich_ground)), colours)
        assert ink != ground, name


def luminance(colour):
    parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@each_skin
def test_every_ink_stands_out_from_its_ground(skin):
    least = 4.5 if skin.name == "high-contrast" else 3
    for name, *_, ink, ground in skin.palette():
        dark, light = sorted(map(luminance, (ink, ground)))
        assert (light + 0.05) / (dark + 0.05) >= least, name


def test_a_terminal_without_unicode_gets_the_ascii_deck_whatever_was_chosen():
    look = Look(BUILT_IN.decks["czech"], ascii_terminal=True)
    assert look.deck_or("french").name == "ascii"
    assert look.text("Mariáš ×2 ─ Straße\x1b") == "Marias x2 - Strasse"
    assert to_ascii("花") == "?"


def test_the_examples_in_the_manual_load(tmp_path):
    manual = (Path(__file__).parents[3] / "docs/players/decks.md").read_text(encoding="utf-8")
    deck, skin = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    loaded(tmp_path, "decks/mine.toml", deck)
    library = loaded(tmp_path, "skins/mine.toml", skin)
    assert library.faults == ()
    assert library.decks["mine"].short(PACK[4]) == "U♥"
    assert library.skins["mine"].colours["felt.background"].rich == "#00005f"
    assert all(f"`{ink}`" in manual for ink in INKS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_is_read_as_people_write_it(tmp_path, encoding):
    text = 'Based-On = "Czech"\r\n[Suits."Červené"]\r\nINK = " Blue "\r\n[ranks.7]\r\nmark = 7\r\n'
    deck = loaded(tmp_path, "decks/My.TOML", text.encode(encoding)).decks["My"]
    assert deck.suits[Suit.CERVENE].ink == "blue"
    assert (deck.mark(Rank.SEVEN), deck.mark(Rank.SPODEK)) == ("7", "Sp")


def test_tables_that_differ_only_in_letter_case_are_one(tmp_path):
    text = '[ranks.eso]\nmark = "E"\n[Ranks.Eso]\nname = "Daus"\n[RANKS.kral]\nmark = "R"'
    deck = loaded(tmp_path, "decks/x.toml", text).decks["x"]
    assert (deck.ranks[Rank.ESO], deck.mark(Rank.KRAL)) == (("Daus", "E"), "R")


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("decks", 'title = "x"\ntitle = ', 2, "not valid TOML"),
        ("decks", '\n[suits.kule]\nsing = "o"', 3, "did you mean sign?"),
        ("decks", '[suits.cervene]\nink = "red"\n[suits.kule]\nink = "pink"', 4, "one of red,"),
        ("decks", '[suits.kule]\nsign = "🔔"', 2, "without emoji"),
        ("decks", '[suits.kule]\n\nsign = "♥"', 3, "the same as that of cervene"),
        ("decks", '[suits.kule]\nart = ["123456"]', 2, "at most 3 rows of 5"),
        ("decks", '[ranks]\neso = { mark = "Ace" }', 2, "ranks.eso.mark"),
        ("decks", "\nsuits = 3", 2, "must be a table"),
        ("decks", '\nbased_on = "tarot"', 2, "one of french, czech"),
        ("decks", 'card_name = "{rank.x}"', 1, "must contain {rank} and {suit}"),
        ("decks", '\n\ntitle = "č"'.encode("cp1250"), 3, "UTF-8"),
        ("decks", "#" * 70_000, 1, "at most 64 KiB"),
        ("decks", "a = " + "[" * 4000, 1, "nested too deeply"),
        ("decks", "\n" + "a." * 8000 + "a = 1", 2, "longer than 4096 characters"),
        ("decks", "title = 0x" + "f" * 4000, 1, "must be some text"),
        ("decks", "\ntitle = Bavarian", 2, "put text in quotes"),
        ("decks", '[ranks.eso]\nmark = "A"\nMark = "E"', 2, "ranks.eso.mark is given twice"),
        ("decks", f"[{'x' * 3000}]\n" * 2, 2, "x...x"),
        ("decks", f'card_name = "{{rank}} {{suit}}{"!" * 40}"', 1, "at most 40 characters"),
        ("skins", '[screen]\ntext = "white"\n[felt]\ntext = "#fff"', 4, "felt.text must be like"),
        ("skins", f'title = "{"x" * 25}"', 1, "at most 24 characters"),
        ("skins", "[flet]", 1, "did you mean felt?"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_file_is_named_with_its_line_and_cause(tmp_path, name, content, line, cause):
    library = loaded(tmp_path, f"{name}/bad.toml", content)
    (fault,) = library.faults
    assert (fault.file.name, fault.line) == ("bad.toml", line)
    assert cause in fault.cause
    assert (library.decks, library.skins) == (BUILT_IN.decks, BUILT_IN.skins)


def test_a_title_is_any_text_but_cannot_steer_the_terminal(tmp_path):
    library = loaded(tmp_path, "decks/x.toml", 'title = "花\\u001b[2Jb"')
    assert library.decks["x"].title == "花[2Jb"


def test_a_missing_folder_is_no_fault_and_a_broken_link_is_one(tmp_path):
    assert load_library(tmp_path / "nowhere").faults == ()
    (tmp_path / "skins").mkdir()
    (tmp_path / "skins" / "gone.toml").symlink_to("nowhere")
    assert "cannot be read" in str(load_library(tmp_path).faults[0])
