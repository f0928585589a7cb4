"""The table in Czech, Slovak and German."""

import re
from pathlib import Path

import pytest

import marias.client
from marias.client.look import Look
from marias.client.look.cells import to_ascii
from marias.protocol import table
from marias.text.i18n import Locale, using_locale
from tests.client.table.croupier import GAMES, Croupier


@pytest.mark.parametrize("language", ["cs", "sk", "de"])
@pytest.mark.parametrize("name", GAMES)
def test_a_whole_deal_is_played_in_ascii_with_nothing_cut_off(name, language):
    def act():
        assert game.text.isascii()
        assert "~" not in game.text, game.text
        game.press("enter")

    with using_locale(Locale(language, ascii=True)):
        game = Croupier(name, seed=1, look=Look(ascii_terminal=True)).begin()
        game.play_out(act)
        game.tell(*(table.Ready(name) for name in game.names.values()))
        act()
    assert game.refused == []


def test_the_cards_follow_a_change_of_language():
    game = Croupier("maumau").begin()
    assert "jack wishes" in game.text
    with using_locale(Locale("de")):
        assert "Bube wünscht" in game.text
    with using_locale(Locale("cs")):
        assert "kluk mění" in game.text


def test_the_reason_for_a_pause_is_translated_and_its_detail_kept():
    with using_locale(Locale("cs")):
        game = Croupier().begin()
        game.tell(table.Paused("the server cannot save just now, so play is paused: disk"))
        assert "Server teď nemůže ukládat, a tak se nehraje: disk" in game.text


def test_every_sign_in_the_code_and_the_catalogues_has_an_ascii_stand_in():
    client = Path(marias.client.__file__).parent
    files = [*client.rglob("*.py"), *client.parent.glob("locale/*.po")]
    texts = (re.sub(r'(?s)""".*?"""', "", file.read_text("utf-8")) for file in files)
    assert {char for char in set("".join(texts)) if to_ascii(char) == "?"} == {"?"}


@pytest.mark.parametrize("language", ["en", "cs", "sk", "de"])
def test_the_side_shows_all_four_cards_of_the_last_trick(language):
    with using_locale(Locale(language)):
        game = Croupier("krizovy", "play=always", seed=1).begin()
        for count in range(1, 5):
            game.play_until(lambda count=count: len(game.model.view.tricks) == count)
            side = " ".join(row[55:] for row in game.rows[6:8])
            deck = Look().deck_or(game.screen.customary_deck)
            assert " ".join(map(deck.short, game.model.view.tricks[-1].cards)) in side


@pytest.mark.parametrize("ascii_terminal", [False, True])
def test_a_payment_stays_on_the_line_of_its_name(ascii_terminal):
    game = Croupier(look=Look(ascii_terminal=ascii_terminal)).begin()
    for name in ("x" * length for length in range(1, 19)):
        game.tell(table.Paid("d1", (("Ana", 12), (name, -345))))
        assert any(f"{name} -345" in row[55:] for row in game.rows)
    game.tell(table.Paid("d1", (("y" * 20, -6789),)))
    assert "-6789" in game.text
