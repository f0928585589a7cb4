"""The rules of a table."""

import pytest
import urwid

from marias.client.connection.offers import OfferedGame
from marias.client.look import Look
from marias.client.look.writing import as_on_the_cards
from marias.client.terminal.dialogs.rules import rules_dialog
from marias.presenters.registry import presenter_for
from marias.protocol.table_model import Bots
from marias.protocol.terms import Terms
from tests.client.table.croupier import Croupier

DECK = Look().deck_or("czech")


def rules_text(game, *settings):
    sections = presenter_for(Croupier(game, *settings).model).rules()
    return as_on_the_cards(" ".join(" ".join([head, *said]) for head, said in sections), DECK)


@pytest.mark.parametrize(
    ("game", "setting", "gained", "lost"),
    [
        ("voleny", "preset=club", "a betl 15 and a durch 30", "a betl 5"),
        ("voleny", "play=always", "Every deal is played", "paid at once"),
        ("voleny", "hundred_scale=doubling", "double a sto's price", "once more"),
        ("krizovy", "limit=80", "more than 80", "500"),
        ("licitovany", "limit=none", "Dvě sedmy pay 40", "limit"),
        ("maumau", "preset=prsi", "eso (A) The next player misses", "cannot be your last"),
        ("maumau", "mau=manual", "Say MAU", "said for you"),
        ("17und4", "preset=oko", "svršek (Sv) 1, král (K) 2", "×1"),
    ],
)
def test_the_rules_follow_the_options(game, setting, gained, lost):
    assert gained in rules_text(game, setting)
    assert lost in rules_text(game)
    assert lost not in rules_text(game, setting)


def test_an_unknown_game_shows_its_options():
    game = Croupier("maumau", known=False)
    game.tell("table rules jokers=2", "table terms clock=30")
    dialog = rules_dialog(game.model, OfferedGame.of(game.game, Terms(), Bots()), Look())
    urwid.set_encoding("utf-8")
    words = " ".join(b" ".join(dialog.render((78,)).text).decode().replace("│", "").split())
    assert "Options of this table jokers 2 Seconds for a move, before a bot stands in 30" in words
