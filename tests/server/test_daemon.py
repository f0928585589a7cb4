"""`twistd marias` as an operator and a person with `nc` meet it."""

import contextlib
import json
import os
import re
import signal
import socket
import stat
import subprocess

import pytest

from harness.daemon import BIN, PATIENCE, Daemon, eventually, run_marias
from marias.bots.solver import IMPLEMENTATION


def twistd(folder, *flags, foreground=True):
    mode = ["--nodaemon", "--pidfile="] if foreground else []
    command = [BIN / "twistd", *mode, "marias", "--listen", "tcp:0:interface=127.0.0.1", *flags]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE)


def complaint(result):
    assert result.returncode != 0
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def play_like_nc(player, question):
    """Answer from the classic lines alone: try each card until one is taken."""
    if question not in ("put", "trumf", "talon"):
        answers = {"start": "", "rotate": "7", "barva": "dobra", "gameType": "normal", "vys": "no"}
        player.say(f"game {question} {answers[question]}")
        if question not in ("start", "rotate"):
            player.until(f"ginf {player.name} {question} .*")
        return
    player.say("info cards")
    hand = player.until("info cards .*").split()[2:]
    for cards in zip(hand, hand[1:] + hand[:1], strict=True):
        player.say(f"game {question} {' '.join(cards) if question == 'talon' else cards[0]}")
        if player.read() != "game badCard":
            return
        assert player.read() == f"game repeat {question}"


def test_three_people_play_a_deal_as_plain_nc_would(tmp_path):
    with Daemon(tmp_path, "--rules", "play=always") as daemon:
        f, m, d = players = [daemon.classic(name) for name in ("Anna", "Jiří", "Karel")]
        bidding = [(m, "rotate"), (f, "trumf"), (f, "talon"), (m, "barva"), (d, "barva")]
        bidding += [(f, "gameType"), (m, "vys"), (d, "vys")]
        for player, question in [(player, "start") for player in players] + bidding:
            player.until(f"game {question}")
            play_like_nc(player, question)
        for _ in range(30):
            play_like_nc(next_asked(players), "put")
        for player in players:
            player.until("game result (won|lost)")
            totals = [int(pair.split(":")[1]) for pair in player.read().split()[2:]]
            assert sum(totals) == 0 != totals[0]


def next_asked(players):
    """Everything told before a query's reply has arrived by then."""
    for player in players:
        start = len(player.heard)
        player.say("info hraci")
        player.until("info hraci .*")
        if "game put" in player.heard[start:]:
            return player
    raise AssertionError("nobody is asked")


def test_sigterm_tells_the_score_and_stops_cleanly(tmp_path):
    with Daemon(tmp_path) as daemon:
        players = [daemon.classic(name) for name in "ABC"]
        anna = daemon.player("Anna")
        anna.say("lobby create voleny")
        anna.until("table host Anna")
        for player in players:
            player.say("game start")
        players[1].until("game rotate")
        # twistd ends by raising the signal again, once everything has stopped.
        assert daemon.stop() == -signal.SIGTERM
        assert players[1].rest() == ["info skore A:0 B:0 C:0"]
        assert anna.rest()[-2:] == ["info skore Anna:0", "serv bye shutdown"]
        assert "Server Shut Down" in daemon.log
        assert f"use the solver in {IMPLEMENTATION}\n" in daemon.log
        assert sorted(path.name for path in daemon.data.iterdir()) == ["lock", "marias.sqlite3"]


def test_it_daemonises_and_keeps_its_data_to_its_owner(tmp_path):
    assert twistd(tmp_path, "--data", "a/b", foreground=False).returncode == 0
    pid = int((tmp_path / "twistd.pid").read_text())
    try:
        eventually(lambda: "serves" in (tmp_path / "twistd.log").read_text())
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "a/b").iterdir()}
        assert modes == {0o600}
        assert "another server is using" in complaint(twistd(tmp_path, "--data", "a/b"))
    finally:
        os.kill(pid, signal.SIGTERM)
    eventually(lambda: not (tmp_path / "twistd.pid").exists())


@pytest.mark.parametrize("foreground", [True, False])
def test_a_busy_port_is_one_line(tmp_path, foreground):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        endpoint = f"tcp:{taken.getsockname()[1]}:interface=127.0.0.1"
        result = twistd(tmp_path, "--listen", endpoint, foreground=foreground)
    assert complaint(result) == f"twistd marias: Address already in use: --listen {endpoint}"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--lisen", "x"], "--lisen not recognized"),
        (["--listen", "carrier:pigeon"], "--listen carrier:pigeon is not an endpoint"),
        (["--rules", "betl=lots"], "--rules: the option cannot have that value: betl=lots"),
        (["--deals", "missing"], "/missing: No such file or directory"),
        (
            ["--deals", "short"],
            "/short: line 2: the hands have (1,) cards, not (12, 10, 10)",
        ),
        (["--data", "short"], "not a folder"),
    ],
)
def test_a_bad_flag_is_one_line_that_names_the_cause(tmp_path, flags, cause):
    (tmp_path / "short").write_text('\n{"hands": [["kule:7"]]}\n')
    assert cause in complaint(twistd(tmp_path, *flags))


def test_a_client_that_never_reads_is_dropped_and_the_others_go_on(tmp_path):
    with Daemon(tmp_path) as daemon:
        deaf, anna = daemon.player("Deaf"), daemon.player("Anna")
        players = [daemon.classic(name) for name in "ABC"]
        deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        for _ in range(500):
            anna.say(*[f"chat to Deaf {'x' * 1000}"] * 50)
            replies = [anna.read() for _ in range(50)]
            if any(line.startswith("serv why notHere") for line in replies):
                break
        else:
            pytest.fail("25 MB were kept for a client that does not read")
        # The deaf one is hung up on, and never gets what the server was keeping.
        assert len(deaf.rest()) < sum(line.startswith("chat ") for line in anna.heard) - 500
        for player in players:
            player.say("game start")
        players[1].until("game rotate")


def test_exported_deals_are_verified_and_can_be_played_again(tmp_path):
    export = tmp_path / "deals.jsonl"
    with Daemon(tmp_path / "first") as daemon:
        first = play_against_bots(daemon)
        export.write_text(run_marias("export", "--data", daemon.data, "--player", "ANNA").stdout)
        assert run_marias("export", "--data", daemon.data, "--game", "maumau").stdout == ""
    assert run_marias("verify", export).stdout == "1 fair, 0 failed\n"
    with Daemon(tmp_path / "second", "--deals", export) as daemon:
        assert play_against_bots(daemon) == first

    record = json.loads(export.read_text())
    record["hands"].reverse()
    export.write_text(json.dumps(record))
    forged = run_marias("verify", export)
    assert (forged.returncode, forged.stdout.splitlines()[-1]) == (1, "0 fair, 1 failed")
    export.write_text('{"hands": []}')
    assert complaint(run_marias("verify", export)).endswith(
        "line 1: not an exported deal: the key 'format' is missing"
    )


def play_against_bots(daemon):
    """Returns the first cards dealt."""
    anna = daemon.player("Anna")
    anna.play_against_bots()
    return next(line for line in anna.heard if line.startswith("game cards"))


def test_a_script_that_stops_writing_still_gets_its_last_reply(tmp_path):
    with Daemon(tmp_path) as daemon:
        script = daemon.connect()
        script.say("serv hello 2", "serv newClient Anna", "history top voleny")
        script.socket.shutdown(socket.SHUT_WR)
        assert script.rest()[-1] == "history end top"


def test_a_player_behind_the_proxy_protocol_counts_under_their_own_address(tmp_path):
    with (
        Daemon(tmp_path, "--listen", "haproxy:unix:proxy.sock") as daemon,
        socket.socket(socket.AF_UNIX) as proxy,
        contextlib.chdir(tmp_path),
    ):
        proxy.connect("proxy.sock")
        proxy.sendall(b"PROXY TCP4 192.0.2.7 192.0.2.1 5 6\r\nserv newClient Anna\n")
        assert b"serv newClient Anna\n" in iter(proxy.makefile("rb").readline, b"")
        assert "192.0.2.7" in run_marias("admin", "--data", daemon.data, "-c", "players()").stdout


@pytest.mark.parametrize("proxied", [False, True])
def test_a_script_that_stops_writing_still_gets_its_review(tmp_path, proxied):
    with Daemon(tmp_path, "--listen", "haproxy:tcp:0:interface=127.0.0.1") as daemon:
        if proxied:
            daemon.port = int(re.findall(r"starting on (\d+)", daemon.log)[1])
        anna = daemon.connect()
        if proxied:
            anna.say("PROXY TCP4 192.0.2.7 192.0.2.1 5 6\r")
        anna.say("serv hello 2", "serv newClient Anna")
        deal = anna.play_against_bots()
        anna.say(f"coach review {deal}")
        anna.socket.shutdown(socket.SHUT_WR)
        assert f"coach end {deal}" in anna.rest()


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_the_server_survives_the_signals_that_do_not_ask_it_to_stop(tmp_path, log_format):
    with Daemon(tmp_path, "--log-format", log_format) as daemon:
        anna = daemon.player("Anna")
        for number in (signal.SIGUSR1, signal.SIGUSR2, signal.SIGCHLD, signal.SIGPIPE):
            daemon.process.send_signal(number)
            anna.say("serv ping")
            anna.until("serv pong")
        daemon.stop(signal.SIGINT)
        assert anna.rest()[-1] == "serv bye shutdown"
