import resource
import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest

from harness.crowd import Crowd
from harness.daemon import Daemon


def test_kill_9_loses_nothing_that_was_heard_at_50_tables(tmp_path):
    random = Random(9)
    with Daemon(tmp_path) as daemon:
        crowd = Crowd(daemon, 50, random)
        for _ in range(4):
            crowd.crash_after(random.randint(200, 1200))
        crowd.finish_a_deal_everywhere()
    with closing(sqlite3.connect(daemon.data / "marias.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.skipif(sys.platform != "linux", reason="prlimit is Linux's")
def test_a_full_disk_pauses_play_until_there_is_room(tmp_path):
    with Daemon(tmp_path) as daemon:
        anna = daemon.player("Anna")
        anna.say("lobby create voleny", "lobby bot", "lobby bot")
        anna.until("game start")
        unlimited = resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE)
        full = (daemon.data / "marias.sqlite3-wal").stat().st_size
        resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (full, unlimited[1]))
        anna.say("game start")
        assert anna.read().startswith("table paused the server cannot save just now")
        resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, unlimited)
        assert anna.read() == "table continued"
        anna.until("ginf server newGame")
        assert "Play is paused" in daemon.log
