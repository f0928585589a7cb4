import re
from pathlib import Path

from marias.arena import play_deals
from tests.arena.test_method import FIRST, RANDOM, duel
from tests.arena.test_outside import script

PAGE = (Path(__file__).parents[2] / "docs/bot-authors/arena.md").read_text("utf-8")


def block(language):
    return re.search(f"(?s)```{language}\n(.*?)```", PAGE)[1]


def test_the_shell_bot_of_the_manual_always_takes_the_first_option():
    outside = list(play_deals(duel(script(block("sh")), RANDOM), 3, 1))
    assert outside == list(play_deals(duel(FIRST, RANDOM), 3, 1))


def test_the_python_of_the_manual_prints_a_gain_and_its_interval(capsys):
    exec(block("python"), {})
    assert re.match(r"[+-][\d.]+ ± [\d.]+ ", capsys.readouterr().out)
