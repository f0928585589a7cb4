import json
import os
import pty
import re
import select
import signal
import subprocess

import pytest

from harness.daemon import BIN, PATIENCE
from marias.cli import main


def test_the_json_and_the_text_tell_the_same_result(capsys):
    match = ["arena", "Normal", "random", "--deals", "6", "--seed", "7", "--rules", "preset=club"]
    assert main([*match, "--json"]) == 0
    out, errors = capsys.readouterr()
    result = json.loads(out)
    assert (result["deals"], result["seed"], errors) == (6, 7, "")
    assert "betl=15" in result["rules"]
    assert result["by_role"].keys() == {"declarer", "defender"}
    main(match)
    assert f"A gains {result['mean']:+.3f} ± {result['ci95']:.3f} a deal" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--game", "poker"], "there is no game 'poker'"), (["--rules", "betel=1"], "mean betl?")],
)
def test_a_bad_game_or_rule_is_one_line_of_error(capsys, flags, cause):
    assert main(["arena", "easy", "random", *flags]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("flags", [["--deals", "0"], ["--jobs", "-1"], ["--seed", "x"]])
def test_a_bad_number_is_refused_with_the_range(capsys, flags):
    with pytest.raises(SystemExit):
        main(["arena", "easy", "random", *flags])
    assert "is not a whole number from" in capsys.readouterr().err


def test_a_terminal_gets_a_bar_and_ctrl_c_gives_the_result_so_far():
    screen, terminal = pty.openpty()
    arena = subprocess.Popen(
        [BIN / "marias", "arena", "random", "random", "--deals=1000000", "--jobs=2", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        start_new_session=True,
        # A shell's background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    shown = b""

    def wait_for(pattern):
        nonlocal shown
        while not re.search(pattern, shown):
            assert select.select([screen], [], [], PATIENCE)[0], shown
            shown += os.read(screen, 4096)

    try:
        wait_for(rb"(?s)( [1-9][\d,]*/1,000,000 deals.*){2}")
        os.killpg(arena.pid, signal.SIGINT)
        result = json.loads(arena.communicate(timeout=PATIENCE)[0])
        wait_for(f"Stopped after {result['deals']:,} of".encode())
    finally:
        arena.kill()
        os.close(screen)
        os.close(terminal)
    assert arena.returncode == 130
    assert b"Traceback" not in shown
    with pytest.raises(ProcessLookupError):
        os.killpg(arena.pid, 0)
