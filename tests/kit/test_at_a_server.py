import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness.daemon import BIN, PATIENCE, Daemon, run_marias
from marias.kit import BotError, play

HOST = "127.0.0.1"


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("kit")) as running:
        yield running


@contextmanager
def started(*command):
    with subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def marias_bot(daemon, *flags):
    return started(BIN / "marias", "bot", "--connect", f"{HOST}:{daemon.port}", *flags)


def open_table(daemon, name, game, bots):
    host = daemon.player(name)
    host.say(f"lobby create {game}", *["lobby bot easy"] * bots)
    host.table = host.until("lobby joined .*").split()[2]
    return host


def play_a_deal(host):
    """Returns the payments."""
    while (line := host.until("game options .*|table paid .*")).startswith("game"):
        host.say("game " + line.removeprefix("game options ").split(" | ")[0])
    assert not any(heard.startswith("table standIn") for heard in host.heard)
    return {name: int(paid) for name, paid in (word.split(":") for word in line.split()[3:])}


def test_the_example_finds_a_match_plays_it_and_leaves_on_ctrl_c(daemon):
    host = open_table(daemon, "Anna", "voleny play=always", bots=1)
    example = Path(__file__).parents[2] / "examples/bot.py"
    with started(sys.executable, example, HOST, daemon.port) as bot:
        assert all("bot" in play_a_deal(host) for _ in range(3))
        bot.send_signal(signal.SIGINT)
        host.until("serv discClient bot")
    assert len(example.read_text().splitlines()) <= 30


@pytest.mark.parametrize("game", ["licitovany", "maumau seats=3"])
def test_marias_bot_joins_a_private_table_and_leaves_after_its_deals(daemon, game):
    host = open_table(daemon, f"host-{game[:3]}", f"{game} private=yes", bots=1)
    with marias_bot(daemon, "--table", host.table, "--name", "Žofie", "--deals", 2) as bot:
        results = [play_a_deal(host)["Žofie"] for _ in range(2)]
        host.until("serv discClient Žofie")
        out, errors = bot.communicate(timeout=PATIENCE)
    assert (bot.returncode, errors) == (0, "")
    assert [int(line.split()[-1]) for line in out.splitlines()[1:]] == results


def test_a_bot_resumes_in_mid_deal_after_the_server_was_killed(tmp_path):
    with Daemon(tmp_path) as daemon:
        host = open_table(daemon, "Anna", "voleny play=always", bots=1)
        with marias_bot(daemon, "--level", "Easy") as bot:
            while (line := host.until("game options .*")).split()[2] != "put":
                host.say("game " + line.removeprefix("game options ").split(" | ")[0])
            daemon.kill()
            back = daemon.start().connect()
            back.say("serv hello 2", f"serv resume {host.token}")
            assert "bot" in play_a_deal(back)
            bot.terminate()
            back.until("serv discClient bot")
            assert bot.wait(PATIENCE) == 0


def test_a_bot_that_fails_gives_its_seat_up_and_its_own_error_gets_out(daemon):
    host = open_table(daemon, "Cyril", "voleny private=yes", bots=1)
    call = f"play(lambda _: open(''), '{HOST}', {daemon.port}, name='Emil', table='{host.table}')"
    with started(sys.executable, "-c", f"from marias.kit import play; {call}") as bot:
        play_a_deal(host)
        assert "table abandoned Emil" in host.heard
        assert "FileNotFoundError" in bot.communicate(timeout=PATIENCE)[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"table": "999"}, "the server refuses: there is no such table"),
        ({"game": "poker"}, "the server refuses: this server has no such game"),
        ({"table": "1\nserv quit"}, "one word"),
        ({"name": "two words"}, "a name is 1 to 20 letters"),
        ({"deals": 0}, "at least 1"),
    ],
)
def test_a_plan_that_cannot_work_is_an_error(daemon, options, cause):
    with pytest.raises(BotError, match=cause):
        play(None, HOST, daemon.port, **options)


def test_an_absent_server_is_one_line_of_error():
    with socket.socket() as unused:
        unused.bind((HOST, 0))
        address = f"{HOST}:{unused.getsockname()[1]}"
        done = run_marias("bot", "--connect", address)
    assert done.returncode == 1
    assert done.stderr == f"marias: cannot reach {address}: Connection refused\n"
