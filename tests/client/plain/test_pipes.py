"""The real program behind pipes, and on a terminal that cannot move its cursor."""

import re
import subprocess

from harness.daemon import BIN, PATIENCE, run_marias
from harness.plain_client import environment_of, piped

PLAY = ("play", "--bot-delay", "0")


def test_a_script_that_runs_ahead_plays_a_whole_deal_which_is_then_retold(tmp_path):
    said = piped(tmp_path, "\ufeff" + "1\r\n" * 30, *PLAY, "--rules", "play=always")
    deal = said[: said.index("Ready for the next deal?")]
    assert "\nana plays " in deal
    assert "not a choice" not in deal
    assert "\x1b" not in said
    assert said.endswith("Your game is saved. To go on, start marias and choose Continue.\n")

    export = run_marias("export", "--data", tmp_path / ".local/share/marias/practice/voleny-1")
    (tmp_path / "deal.jsonl").write_text(export.stdout.splitlines()[0])
    retold = piped(tmp_path, "", "replay", tmp_path / "deal.jsonl")
    moves = re.compile(r"^(?:\S+ plays |Paid: ).*", re.MULTILINE)
    assert moves.findall(retold) == moves.findall(deal)
    assert "To robot-1 only: You get " in retold


def test_the_start_menu_continues_a_game_in_ascii_and_without_urwid(tmp_path):
    (tmp_path / "urwid.py").write_text("raise ImportError")
    env = {"PYTHONPATH": str(tmp_path), "LC_ALL": "C"}
    first = piped(tmp_path, "1\nvoleny marias\neasy\nhand\nrules", **env)
    second = piped(tmp_path, "4\n", "--plain", **env)
    assert re.search("hints.*: yes", first)
    assert "Ready to play?" not in first
    assert "4. Continue: Voleny Marias, bots, ana" in second
    assert re.search("Your hand: .*", first)[0] in second
    assert (first + second).isascii()


def test_a_script_ends_with_an_error_if_its_name_is_taken(tmp_path, club, names):
    club.player(names[0])
    connect = ("connect", f"127.0.0.1:{club.port}", "--name", names[0])
    result = run_marias(*connect, input="who\n", env=environment_of(tmp_path))
    assert result.returncode == 1
    assert "taken" in result.stderr


def test_a_reader_that_stops_ends_the_program_quietly(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([BIN / "marias", *PLAY], env=environment_of(tmp_path), **pipes) as marias:
        marias.stdout.close()
        assert marias.wait(PATIENCE) == 0
        assert marias.stderr.read() == b""


def test_a_dumb_terminal_gets_lines_and_ctrl_d_ends_them(marias, club, names):
    ana = marias("connect", f"127.0.0.1:{club.port}", "--name", names[0], env={"TERM": "dumb"})
    ana.until(lambda: b"1. New table" in ana.output)
    ana.press("help", "enter")
    ana.see("say TEXT")
    ana.press("\x04")
    assert ana.exit_status() == 0
    assert b"\x1b" not in ana.output
