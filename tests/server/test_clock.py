"""Steps of the wall clock, which libfaketime makes for one process alone."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from harness.daemon import PATIENCE, Daemon, run_marias
from harness.needs import missing

DAY = 86400


class WallClock:
    def __init__(self, folder):
        libraries = list(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
        if not libraries:
            missing("faketime is not installed")
        self.file = folder / "offset"
        self.set(0)
        self.env = {
            "LD_PRELOAD": str(libraries[0]),
            "FAKETIME_TIMESTAMP_FILE": str(self.file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
        }

    def set(self, offset):
        new = self.file.with_suffix(".new")
        new.write_text(f"{offset:+d}\n")
        new.replace(self.file)


@pytest.fixture
def wall(tmp_path):
    return WallClock(tmp_path)


def test_timers_ignore_steps_both_ways_and_dates_follow_them(tmp_path, wall):
    with Daemon(tmp_path, env=wall.env) as daemon:
        nameless, anna = daemon.connect(), daemon.player("Anna")
        anna.say("serv ping", "lobby create voleny", "lobby bot", "lobby bot")
        anna.until("game options .*")
        wall.set(DAY)
        nameless.say("serv hello 2")
        nameless.until("serv hello .*")
        karel = daemon.player("Karel")
        # Anna's 90 seconds of silence are not over, nor are the five minutes for a name.
        anna.say("serv ping")
        anna.until("serv pong")
        nameless.say("serv newClient Late")
        nameless.until("serv session .*")

        wall.set(-DAY)
        karel.play_against_bots()
        record = json.loads(run_marias("export", "--data", daemon.data).stdout)
        assert record["ended"] == pytest.approx(time.time() - DAY, abs=600)


CLIENT = """
import pathlib, sys
from marias.commands._terminal import reactor
reactor.callLater(0.05, reactor.stop)
reactor.callLater(3600, print, "an hour has passed")
pathlib.Path(sys.argv[1]).write_text(sys.argv[2])
reactor.run()
"""


@pytest.mark.parametrize("step", ["-1d", "+1d"])
def test_the_terminal_clients_timers_ignore_a_step(wall, step):
    command = [sys.executable, "-c", CLIENT, wall.file, step]
    result = subprocess.run(command, env=wall.env, capture_output=True, timeout=PATIENCE)
    assert (result.returncode, result.stdout) == (0, b"")
