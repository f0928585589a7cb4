"""The table in Czech and German."""

import pytest

from marias.client.i18n import Voice, speaking
from marias.client.look import Look
from marias.wire import table
from tests.client.table.croupier import GAMES, Croupier


@pytest.mark.parametrize("language", ["cs", "de"])
@pytest.mark.parametrize("name", GAMES)
def test_a_whole_deal_is_played_in_ascii_with_nothing_cut_off(name, language):
    def act():
        assert game.text.isascii()
        assert "~" not in game.text, game.text
        game.press("enter")

    with speaking(Voice(language, ascii=True)):
        game = Croupier(name, seed=1, look=Look(ascii_terminal=True)).begin()
        game.play_out(act)
        game.tell(*(table.Ready(name) for name in game.names.values()))
        act()
    assert game.refused == []


def test_the_cards_follow_a_change_of_language():
    game = Croupier("maumau").begin()
    assert "jack wishes" in game.text
    with speaking(Voice("de")):
        assert "Bube wünscht" in game.text
    with speaking(Voice("cs")):
        assert "kluk mění" in game.text


def test_the_reason_for_a_pause_is_translated_and_its_detail_kept():
    with speaking(Voice("cs")):
        game = Croupier().begin()
        game.tell(table.Paused("the server cannot save just now, so play is paused: disk"))
        assert "server teď nemůže ukládat, a tak se nehraje: disk" in game.text
