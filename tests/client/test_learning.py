"""The rules of a table, and the guided deal."""

import pytest
import urwid

from marias.client.connection.offers import OfferedGame
from marias.client.learning.advice import advice
from marias.client.learning.lesson import FIRST_DEAL, RULES, explanations
from marias.client.look import Look
from marias.client.look.writing import as_on_the_cards
from marias.client.terminal.dialogs.rules import rules_dialog
from marias.presenters.registry import presenter_for
from marias.protocol.table_model import Bots
from marias.protocol.terms import Terms
from marias.text.i18n import LANGUAGES, Locale, using_locale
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


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_the_learner_chooses_is_explained_in_words_that_fit(language):
    def rows(text, width):
        return urwid.Text(as_on_the_cards(text, DECK)).rows((width,))

    asked = set()
    for seed in range(24):
        game = Croupier("voleny", *RULES, seed=seed, seat=seed % 3).begin(*FIRST_DEAL)
        while game.deal.result is None:
            if game.asked:
                asked.add(game.asked)
                with using_locale(Locale(language)):
                    sections = explanations(game.model.view, game.model.question)
                    tip = advice(game.model.view, game.model.question)
                assert sections
                assert tip or game.asked == "rotate"
                assert rows(tip, 78) <= 2
                assert all(sum(rows(text, 74) for text in said) <= 9 for _, said in sections)
            game.move()
    assert asked == {"rotate", "trumf", "talon", "barva", "gameType", "betlType", "vys", "put"}


def test_the_advice_follows_the_cards():
    game = Croupier("voleny", *RULES).begin(*FIRST_DEAL).until_asked("trumf")

    def after(*answers):
        game.say(*answers)
        return as_on_the_cards(advice(game.model.view, game.model.question), DECK)

    assert "zelené" in after()
    assert "8♣ and 9♣" in after("trumf zelene:9")
    assert "dare a sedma" in after("talon zaludy:8 zaludy:9", "barva dobra", "barva dobra")
    assert "Nothing beats A♠" in after("gameType normal", "vys no", "vys no")
    assert "for 40 points" in after("put zelene:eso", "put zelene:10", "put zelene:8")
    lost = "put cervene:7", "put cervene:10", "put cervene:eso"
    assert "must play a trump" in after(*lost, "put zaludy:7")


def test_the_lesson_starts_from_the_first_screen_and_leaves_nothing_behind(marias, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    client = marias(env={"TMPDIR": str(scratch)})
    client.click("Learn Mariáš")
    client.see("Choosing trumps", "your longest suit", "╭Sv♠")
    client.press("enter")
    client.miss("Choosing trumps")
    client.press("e")
    client.see("Choosing trumps")
    assert any(scratch.iterdir())
    client.press("ctrl c")
    assert client.exit_status() == 0
    assert b"is saved" not in client.output
    assert not any(scratch.iterdir())
    assert not list(tmp_path.rglob("tickets/*"))
