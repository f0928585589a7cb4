"""Outside commands. Most are shell scripts, which know nothing of the kit."""

import itertools
import shlex
import sys
from pathlib import Path

import pytest

from harness.daemon import BIN, eventually
from marias.arena import ArenaError, entrant_named, play_deals
from marias.plugin import find_games
from tests.arena.test_method import FIRST, RANDOM, duel

VOLENY = find_games()["voleny"]
ENTER = "echo serv hello 2; echo serv newClient rival-1; echo lobby create voleny; echo lobby bot;"
FIRST_OPTION = """
while read -r line; do
  case $line in "game options "*) line=${line#game options }; echo "game ${line%% | *}";; esac
done
"""


def script(text, patience=60):
    return entrant_named(shlex.join(["sh", "-c", text]), VOLENY, patience)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_a_script_plays_as_the_same_rule_does_inside_whether_it_is_a_or_b():
    outside = script(ENTER + FIRST_OPTION)
    assert list(play_deals(duel(outside, RANDOM), 4, 2)) == list(play_deals(duel(FIRST, RANDOM), 4))
    assert list(play_deals(duel(RANDOM, outside), 4, 1)) == list(play_deals(duel(RANDOM, FIRST), 4))


def test_marias_bot_through_the_protocol_makes_the_very_moves_of_its_level():
    command = shlex.join([str(BIN / "marias"), "bot", "--stdio", "--level", "easy"])
    deals = play_deals(duel(entrant_named(command, VOLENY), entrant_named("easy", VOLENY)), 15, 1)
    assert {trial.gain for trials in deals for trial in trials} == {0}


def test_the_example_bot_plays_and_its_own_rule_makes_a_difference():
    command = shlex.join([sys.executable, str(Path(__file__).parents[2] / "examples/bot.py")])
    a, b = entrant_named(command, VOLENY), entrant_named("normal", VOLENY)
    deals = play_deals(duel(a, b, rules=["play=always"]), 6, 1)
    assert any(trial.gain for trials in deals for trial in trials)


def test_a_process_hears_one_seats_cards_and_has_its_questions_answered(tmp_path):
    asking = "echo serv ping; echo info hraci; echo info stych;"
    logged = f"{ENTER} {asking} tee {shlex.quote(str(tmp_path))}/$$ | {FIRST_OPTION.strip()}"
    list(play_deals(duel(script(logged), FIRST), 1))
    logs = [log.read_text().splitlines() for log in tmp_path.iterdir()]
    hands = [[c for x in log if x.startswith("game cards") for c in x.split()[2:]] for log in logs]
    assert sorted(map(len, hands)) == [10, 10, 12]
    for log in logs:
        assert {"serv pong", "serv badCmd there is no such information now"} <= set(log)
        assert len(set(next(x for x in log if x.startswith("info hraci")).split()[2:])) == 3
        assert log[-1].startswith("info skore")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("exit 3", "exited with status 3 before it sent serv hello 2"),
        (ENTER + "kill -9 $$", "died of signal 9 before it sent an answer to game start"),
        ("echo debugging", "sent 'debugging' in place of serv hello 2"),
        ("echo serv newClient Anna", "in place of serv hello 2"),
        ("echo serv hello 2; echo serv newClient server", "gave a bad name"),
        (ENTER + "echo game start; echo game put kule:7", "not an option: trumf .* | trumf lid"),
        (ENTER + "echo game nonsense", "answered 'nonsense', which is not an option: start"),
        ("printf %02000d 0; cat >/dev/null", "a line of more than 1024 bytes"),
    ],
)
def test_a_command_that_misbehaves_is_named_with_what_it_did(text, cause):
    with pytest.raises(ArenaError, match=f"(?s)^deal 1: `sh -c .*{cause}"):
        list(play_deals(duel(script(text), FIRST), 1))


@pytest.mark.parametrize("text", ["cat >/dev/null", "yes serv ping"])
def test_a_command_that_never_answers_runs_out_of_time(text):
    with pytest.raises(ArenaError, match=r"did not send serv hello 2 within 0\.2 s"):
        list(play_deals(duel(script(text, patience=0.2), FIRST), 1))


def test_no_command_and_no_child_of_one_outlives_the_match(tmp_path):
    pids = tmp_path / "pids"
    spawn = f"sleep 600 >/dev/null & echo $$ $! >>{shlex.quote(str(pids))};"
    deals = play_deals(duel(script(spawn + ENTER + FIRST_OPTION), FIRST), 100_000, 2)
    next(deals), next(deals)
    started = pids.read_text().split()
    assert sum(map(is_running, started)) == 12
    deals.close()
    eventually(lambda: not any(map(is_running, started)), "the commands to end")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("strnog", "'strnog' is neither a bot"), ("", "neither a bot"), ("a 'b", "no closing quot")],
)
def test_a_name_that_is_no_bot_and_no_program_is_refused(name, cause):
    with pytest.raises(ArenaError, match=cause):
        entrant_named(name, VOLENY)


def test_a_stateless_command_is_asked_less_and_gains_the_same(tmp_path):
    def match(stateless):
        log = tmp_path / str(stateless)
        text = f"{ENTER} tee -a {shlex.quote(str(log))} | {FIRST_OPTION.strip()}"
        b = entrant_named(shlex.join(["sh", "-c", text]), VOLENY, stateless=stateless)
        deals = list(play_deals(duel(FIRST, b, rules=["play=always"]), 2, 1))
        return deals, log.read_text().count("game options put")

    (all_asked, many), (spared, few) = match(False), match(True)
    assert spared == all_asked
    assert 0 < few < many / 3


@pytest.mark.parametrize(("deals", "jobs"), [(1, 1), (100_000, 2)], ids=["finished", "stopped"])
def test_a_command_has_time_to_save(tmp_path, deals, jobs):
    saved = tmp_path / "saved"
    # Only the first to get there is slow, or the test would wait for each seat.
    slow = f"mkdir {shlex.quote(str(tmp_path))}/first 2>/dev/null && sleep 1.3"
    saving = script(f"{ENTER}{FIRST_OPTION}{slow}; echo >>{shlex.quote(str(saved))}")
    match = play_deals(duel(saving, FIRST), deals, jobs)
    list(itertools.islice(match, 2))
    match.close()
    assert len(saved.read_text()) == 3 * jobs


def test_a_kit_bot_hears_of_the_end_of_every_play(tmp_path):
    bot = f"""
from marias.kit import play
ends = []
play(lambda turn: turn.options[0], on_deal=ends.append)
print(*(end.paid for end in ends), file=open({str(tmp_path / "paid")!r}, "a"))
"""
    b = entrant_named(shlex.join([sys.executable, "-c", bot]), VOLENY)
    list(play_deals(duel(FIRST, b), 2, 1))
    assert [len(line.split()) for line in (tmp_path / "paid").read_text().splitlines()] == [6, 6, 6]
