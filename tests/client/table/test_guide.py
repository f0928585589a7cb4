"""The guide at a real table."""

import re

import pytest

from marias.learning.guide import guidance
from marias.text.i18n import LANGUAGES, Locale, using_locale
from tests.client.table.croupier import Croupier


def guided(game="voleny", terms="hints=yes", **more):
    table = Croupier(game, **more)
    table.size, table.preferences.guide = (80, 20), True
    table.tell(f"table terms {terms}")
    return table.begin()


@pytest.mark.parametrize(("seed", "language"), list(enumerate(LANGUAGES)))
def test_the_advice_is_shown_whole_and_enter_gives_no_other_answer(seed, language):
    def press_enter():
        advice, sent = guidance(table.model), len(table.sent)
        text = table.text
        assert all(word in text for word in re.findall(r"[^\W\d]{2,}", advice.text))
        paths = table.screen._controller.controls.choice.choices.paths
        for _pick in advice.picks or [None]:
            table.press("enter")
            table.wait()
        if advice.picks:
            advised.append(next(path.answer for path in paths if path.picks == advice.picks))
            assert table.sent[sent:] == [f"game {advised[-1]}"]
        elif table.asked != "rotate":
            assert table.sent[sent:] == []
            table.move()

    advised = []
    with using_locale(Locale(language)):
        table = guided(seed=seed, seat=seed % 3)
        table.play_out(press_enter)
    assert advised


def test_there_is_no_guide_where_hints_are_not_allowed():
    assert "The guide" in guided().until_asked("trumf").text
    assert "The guide" not in guided(terms="hints=no").until_asked("trumf").text
