"""`marias daily`, in a terminal and behind pipes."""

import re

import pytest

from harness.daemon import Daemon, run_marias
from harness.plain_client import environment_of, piped
from tests.daily import played_today

OFFLINE = ".local/share/marias/practice/daily"


def test_a_finished_day_leads_to_a_review_and_back_and_to_another_game(marias, tmp_path):
    env = played_today(tmp_path / OFFLINE, {"ana": 6, "Bob": 6})
    ana = marias("daily", env=env)
    ana.see("Streak: 1 day · 2 players have finished.", "Strong bot", "Bob", "Total")
    assert "[ Play ]" not in ana.text
    ana.press("enter")
    ana.see("Step 1 of", "q Back")
    ana.press("q")
    ana.see("Streak: 1 day")
    ana.press("shift tab", "right")
    ana.see("Licitovaný", "You have one try.", "[ Play ]")


def test_a_script_plays_the_last_deal_and_the_streak_is_there_the_next_time(tmp_path):
    env = played_today(tmp_path / OFFLINE, {"ana": 5})
    said = piped(tmp_path, "1\n1\nleave\n", "daily", "--bot-delay", "0", **env)
    assert said.count("You have played 5 of 6 deals.") == 2
    assert "Streak" not in said
    assert "invitation" not in said
    said = piped(tmp_path, "1\n" * 25, "daily", "VOLENÝ", "--bot-delay", "0", **env)
    assert "1. The day's result" in said
    assert " pays " not in said
    said = piped(tmp_path, "", "daily", **env)
    deals = re.findall(r"^Deal \d: you (\S+), the strong bot (\S+)\.$", said, re.MULTILINE)
    own, strong = (sum(map(int, column)) for column in zip(*deals, strict=True))
    total = re.search(r"Total: you (\S+), the strong bot (\S+)\.", said)
    assert (len(deals), own, strong) == (6, int(total[1]), int(total[2]))
    assert "Streak: 1 day" in said


def test_on_a_server_the_table_is_left_without_a_question_and_found_again(marias, tmp_path):
    env = played_today(tmp_path / "club" / "data", {"Bob": 6})
    with Daemon(tmp_path / "club", env=env) as club:
        ana = marias("daily", "--server", f"127.0.0.1:{club.port}")
        ana.see("You have one try.", "Finish too, to see their results.")
        ana.press("enter")
        ana.see("Deal 1 of 6")
        ana.press("q")
        ana.see("You have played 0 of 6 deals.")
        ana.press("esc")
        ana.miss("You have played")
        ana.press("d")
        ana.click("[ Continue ]")
        ana.see("Deal 1 of 6")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["Mau-Mau"], "maumau has no daily deals; choose from krizovy, licitovany, voleny"),
        (["--fingerprint", "ab" * 32], "--fingerprint needs --server"),
    ],
)
def test_impossible_arguments_name_the_cause(tmp_path, arguments, complaint):
    result = run_marias("daily", *arguments, env=environment_of(tmp_path))
    assert (result.returncode, result.stderr) == (1, f"marias: {complaint}\n")


def test_no_result_covers_the_table_to_which_a_tournament_has_taken_the_player(ana, server):
    report = "daily is voleny 2026-03-10 begun 0 0\ndaily end\n"
    server.say("lobby joined a voleny\ntable reserved daily:2026-03-10\nlobby left\n")
    server.say(f"lobby joined b voleny\n{report}serv notice Round one\n")
    ana.see("Round one")
    assert "daily show voleny 2026-03-10" in server.cable.sent
    assert "Daily deals ·" not in ana.text
    server.say(report)
    ana.see("Daily deals · 2026-03-10")
