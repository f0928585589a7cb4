"""The real daemon on a real PostgreSQL."""

import signal
import subprocess
from random import Random

from harness.crowd import Crowd, Player
from harness.daemon import PATIENCE, Daemon
from harness.postgres import PASSWORD, new_database, prepared_database, shared_cluster


def play_until(client, pattern):
    while (line := client.until(f"game options .*|{pattern}")).startswith("game options"):
        client.say("game " + line.removeprefix("game options ").split(" | ")[0])
    return line


def test_kill_9_loses_nothing_that_was_heard(tmp_path):
    with Daemon(tmp_path, "--database", new_database()) as daemon:
        crowd = Crowd(daemon, 3, Random(9))
        crowd.crash_after(150)
        crowd.finish_a_deal_everywhere()
    assert not list(daemon.data.glob("*.sqlite3"))


def test_a_deal_pauses_while_the_database_restarts_and_then_goes_on(tmp_path):
    cluster = shared_cluster()
    with Daemon(tmp_path, "--database", prepared_database()) as daemon:
        anna = daemon.player("Anna")
        anna.say("lobby create voleny play=always", "lobby bot", "lobby bot")
        anna.until("game options start")
        anna.say("game start")
        question = anna.until("game options .*")
        cluster.stop(signal.SIGQUIT)
        try:
            anna.say("game " + question.removeprefix("game options ").split(" | ")[0])
            paused = anna.until("table paused .*")
            assert paused.startswith("table paused the server cannot save just now")
            assert "the database cannot be reached" in paused
            anna.say("history deals")
            assert anna.read().startswith("serv why cannotRead")
            assert anna.read().startswith("serv badCmd")
        finally:
            cluster.start()
        assert anna.read() == "table continued"
        deal = play_until(anna, "table paid .*").split()[2]
        anna.say("history deals")
        anna.until(f"history .*{deal}.*")
        assert "Play is paused" in daemon.log
        assert PASSWORD not in daemon.log + daemon.reload()


def test_a_tournament_and_a_daily_outlast_a_kill(tmp_path):
    with Daemon(tmp_path, "--database", prepared_database()) as daemon:
        olga, anna = daemon.player("Olga"), daemon.player("Anna")
        olga.say("account register heslo-heslo")
        olga.until("account registered")
        olga.say("tournament create voleny event.rounds=1 match.deals=1")
        id_ = olga.until("tournament created .*").split()[2]
        entrants = [daemon.player(name) for name in ("Bára", "Cyril", "Dana")]
        for entrant in entrants:
            entrant.say(f"tournament join {id_}")
            entrant.until("tournament joined .*")
        olga.say(f"tournament start {id_}")
        olga.until(r"tournament is \S+ \S+ playing .*")
        anna.say("daily play")
        deal = play_until(anna, "table paid .*").split()[2]
        daemon.kill()
        daemon.start()
        crowd = Crowd(daemon, 0, Random(1))
        crowd.players = [Player(entrant) for entrant in entrants]
        crowd.resume()
        crowd.finish_a_deal_everywhere()
        olga, anna = (resumed(daemon, client) for client in (olga, anna))
        olga.say(f"tournament standings {id_}")
        olga.until("tournament end standings")
        rows = [line.split() for line in olga.heard[-4:-1]]
        assert {row[4] for row in rows} == {"Bára", "Cyril", "Dana"}
        assert any(float(row[5]) for row in rows)
        anna.say("daily show")
        anna.until(f"daily deal 1 {deal} .*")


def resumed(daemon, client):
    again = daemon.connect()
    again.say("serv hello 2", f"serv resume {client.token}")
    again.until("serv resumed")
    return again


def test_a_refused_log_in_ends_the_start_with_one_line(tmp_path):
    daemon = Daemon(tmp_path, "--database", shared_cluster().url("postgres", "mistyped"))
    ended = subprocess.run(daemon.command(), capture_output=True, text=True, timeout=PATIENCE)
    (line,) = (ended.stdout + ended.stderr).splitlines()
    assert line.startswith('twistd marias: password authentication failed for user "marias"')
    assert (ended.returncode, "mistyped" in line) == (1, False)
