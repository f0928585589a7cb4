"""A match at the real daemon."""

import time

from harness.daemon import Daemon


def play_until(client, start):
    while not (line := client.until(f"game options .*|{start} .*")).startswith(start):
        client.say("game " + line.removeprefix("game options ").split(" | ")[0])
    return line


def killed_and_resumed(daemon, token):
    daemon.kill()
    client = daemon.start().connect()
    client.say("serv hello 2", f"serv resume {token}")
    return client


def test_a_match_survives_a_kill_with_its_count_and_its_time_and_ends_once(tmp_path):
    with Daemon(tmp_path) as daemon:
        anna = daemon.player("Anna")
        token = anna.token
        anna.say("lobby create voleny match.minutes=5", "lobby bot easy", "lobby bot easy")
        play_until(anna, "info skore")
        # The daemon's clock is real, and some of its time has to pass.
        time.sleep(1.1)
        play_until(anna, "info skore")
        told = next(line for line in anna.heard[::-1] if line.startswith("table match"))
        left = int(told.split()[-1])
        assert left < 300

        anna = killed_and_resumed(daemon, token)
        *progress, seconds = anna.until("table match .*").split()[2:]
        assert progress == ["playing", "2", "0"]
        assert 0 < int(seconds) <= left
        anna.say("table lastRound")
        over = play_until(anna, "table over")
        assert anna.until("table match .*").startswith("table match over 3 3")

        anna = killed_and_resumed(daemon, token)
        assert anna.until("table over .*") == over
        anna.say("history matches")
        anna.until("history end matches")
        assert sum(line.startswith("history match ") for line in anna.heard) == 1
