"""The manual's example of a front end, installed as the separate package that it is."""

import json
import os
import re
import socket
import subprocess

import pytest

from harness.daemon import BIN, PATIENCE, Client, Daemon
from tests.examples import install, unmatched_quotes


class JsonClient(Client):
    def say(self, *lines):
        super().say(*(json.dumps(line.split()) for line in lines))

    def read(self):
        line = super().read()
        return line and " ".join(json.loads(line))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install("jsonline", tmp_path_factory.mktemp("example"))


@pytest.fixture(scope="module")
def daemon(installed, tmp_path_factory):
    flags = ("--json", "tcp:0:interface=127.0.0.1", "--json-motto", "ahoj", "--max-players", 3)
    with Daemon(tmp_path_factory.mktemp("daemon"), *flags, env=installed) as running:
        yield running


@pytest.fixture
def connect(daemon):
    clients = []

    def connect(name=None):
        client = JsonClient(int(re.findall(r"starting on (\d+)", daemon.log)[1]))
        clients.append(client)
        assert client.read() == "motto ahoj"
        if name:
            client.say("serv hello 2", f"serv newClient {name}")
            client.until("serv session .*")
        return client

    yield connect
    for client in clients:
        client.socket.shutdown(socket.SHUT_WR)
        client.rest()
        client.close()


def test_its_players_count_towards_the_most_players(connect):
    assert [connect().read() for _ in range(4)] == [*["serv connAccepted"] * 3, "serv connRefused"]


def test_its_players_have_rate_limits_even_from_loopback(connect):
    player = connect("Cyril")
    player.say(*["serv ping"] * 300)
    player.until("serv why tooFast .*")


def test_a_deal_is_played_through_it(connect):
    player = connect("Anna")
    player.say("lobby create maumau seats=2", "lobby bot")
    while not (line := player.until("game options .*|info skore .*")).startswith("info"):
        player.say(line.replace(" options", "").split(" | ")[0])
    assert any('"paid"' in line for line in player.heard)


def test_an_account_made_through_it_holds_on_the_line_protocol(connect, daemon):
    player = connect("Ben")
    player.say("account register correct-horse")
    player.until("account registered")
    other = daemon.connect()
    other.say("serv hello 2", "serv login Ben correct-horse")
    other.until("account registered")
    assert player.rest() == ["serv bye replaced"]
    other.close()


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        ("--json-motto hello", "--json-motto needs --json"),
        ("--json nowhere:1", "--json nowhere:1 is not an endpoint"),
        ("--json tcp:{taken}:interface=127.0.0.1", "Address already in use: --json tcp:"),
    ],
)
def test_a_bad_flag_stops_the_start_with_one_line(installed, daemon, tmp_path, flags, error):
    flags = f"--listen tcp:0:interface=127.0.0.1 {flags.format(taken=daemon.port)}"
    done = subprocess.run(
        [BIN / "twistd", "--nodaemon", "--pidfile=", "marias", *flags.split()],
        cwd=tmp_path,
        env=os.environ | installed,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.startswith(f"twistd marias: {error}")


def test_the_guide_quotes_the_example_word_for_word():
    assert unmatched_quotes("adding-a-front-end.md", "jsonline") == []
