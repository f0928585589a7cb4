"""A match in plain mode."""

import re

import pytest

from harness.daemon import run_marias
from harness.plain_client import environment_of, piped
from tests.client.plain.test_conversation import sit_with_bots

PLAY = ("play", "--bot-delay", "0", "--level", "easy")


def test_a_match_is_played_settled_and_found_again(ana, names):
    sit_with_bots(ana, "voleny", "match.deals=1", "match.stake=0,50 Kč", "match.pace=brisk")
    ana.play_until("Deal 1 of 1")
    ana.play_until("The match is over:")
    transfer = ana.hear(" pays ")
    assert re.fullmatch(r"\S+ pays \S+ \d+\.[05]0 Kč\.", transfer)
    ana.hear("1. Rematch")
    ana.type("sheet")
    row = ana.hear("Deal 1: ")
    ana.type("replay 1")
    ana.hear(f"To {names[0]} only: You get")
    ana.type("2")
    ana.hear("You are in the lobby")
    ana.type("matches")
    ana.hear("Which match?")
    ana.type("1")
    assert ana.hear("Deal 1: ").partition("Paid")[0] == row.partition("Paid")[0]
    assert ana.hear(" pays ") == transfer


def test_an_adjourned_match_is_in_the_lobbys_menu(ana):
    sit_with_bots(ana, "voleny", "match.open=yes", "match.pace=brisk")
    ana.play_until("Paid:")
    ana.hear("Ready for the next deal?")
    ana.type("adjourn")
    ana.choose("Adjourn")
    ana.choose("Continue Volený Mariáš with")
    ana.play_until("Deal 2")


def test_a_saved_set_starts_a_match_that_a_bare_play_goes_on_with(tmp_path):
    script = "1\n7\n17 und 4\nMatch\n1\n5\nSave the set\nPátek\nquit\n"
    assert "The set is saved." in piped(tmp_path, script)
    first = piped(tmp_path, "adjourn\n2\n", *PLAY, "17und4", "--set", "patek")
    assert "Deal 1 of 5" in first
    assert "Deal 1 of 5" in piped(tmp_path, "table\n", *PLAY, "17und4")
    assert "Deal 1 of" not in piped(tmp_path, "table\n", *PLAY, "17und4", "--new")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--deals", "0"), "1..500"),
        (("--deals", "3", "--open"), "a match has one length"),
        (("--stake", "much"), "0.01..1000"),
        (("--set", "nothing"), "you have no set 'nothing'"),
    ],
)
def test_bad_terms_are_refused_with_the_cause(tmp_path, flags, cause):
    result = run_marias("play", *flags, env=environment_of(tmp_path))
    assert result.returncode
    assert cause in result.stderr
