"""The real program on a pseudo-terminal."""

import re
import signal
import socket
import sys

import pytest

from harness.company import deals_of, open_table, sit_with_bots
from harness.daemon import run_marias

FAST = ("--bot-delay", "0")


def connect(marias, club, name, **options):
    client = marias("connect", f"127.0.0.1:{club.port}", "--name", name, **options)
    client.see(f"as {name}.")
    return client


def hammer_enter(client, done):
    def step():
        client.press("enter")
        client.pump(0.1)
        return done()

    client.until(step, "the deal to get on")


def cards_on(client):
    return sorted(set(re.findall(r"╭(\w+[^\w\s─])", client.text)))


def test_a_whole_deal_is_played_across_resizes_then_exported_and_replayed(
    marias, club, names, tmp_path
):
    ana, observer = connect(marias, club, names[0]), club.player(names[1])
    sit_with_bots(ana, "play=always")
    hammer_enter(ana, lambda: "play a card" in ana.text)
    for size in (120, 40), (80, 24), (20, 5), (1, 1), (20, 5), (80, 24):
        ana.resize(*size)
        if size[0] >= 80:
            ana.until(lambda: ana.rows[-1].endswith("? Help "), "the key line in the corner")
        elif size[0] == 20:
            ana.see("Please enlarge")
    hammer_enter(ana, lambda: deals_of(observer, names[0]))
    ana.menu("Game", "Disconnect")
    ana.click("[ Disconnect ]")
    ana.see("Final score", names[0], "robot-")

    export = tmp_path / "deals.jsonl"
    export.write_text(run_marias("export", "--data", club.data, "--player", names[0]).stdout)
    replay = marias("replay", export)
    replay.see(names[0], "q Quit")
    replay.press("q")
    assert replay.exit_status() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_what_others_do_shows_without_a_key_and_an_idle_client_sleeps(marias, club, names):
    ana, bob = connect(marias, club, names[0]), club.player(names[1])
    table = open_table(bob, game="maumau")
    ana.press("i", table, "enter")
    ana.see("q Leave", "Mau-Mau", names[1])
    ana.miss("Invitation code")
    bob.say("lobby start", "chat table anybody there")
    ana.see("anybody there", "Your turn")
    assert "Your turn" in ana.screen.title

    def sleeps_for_a_second():
        before = ana.wakeups
        ana.pump(1)
        return ana.wakeups == before

    ana.until(sleeps_for_a_second, "a second without a wake-up")
    bob.say("serv quit")


def test_a_game_against_bots_is_continued_after_a_quit_and_after_a_kill(marias):
    first = marias("play", *FAST)
    first.see("Pick a card")
    first.until(lambda: len(cards_on(first)) == 7)
    hand = cards_on(first)
    first.press("q", "enter")
    assert first.exit_status() == 0
    assert first.restored
    assert b"Your game is saved" in first.output

    second = marias("play", *FAST)
    second.see("Your unfinished game goes on", "Pick a card")
    second.until(lambda: cards_on(second) == hand)
    beside = marias("play", *FAST)
    beside.see("Pick a card")
    assert "unfinished game" not in beside.text
    beside.menu("Game", "Disconnect")
    beside.click("[ Disconnect ]")
    beside.see("Play against bots")
    assert "Continue" not in beside.text

    second.process.kill()
    second.exit_status()
    beside.menu("Game", "Continue")
    beside.see("Forget")
    beside.press("enter")
    beside.until(lambda: cards_on(beside) == hand)
    beside.press("ctrl c")
    beside.exit_status()
    fresh = marias("play", "--new", *FAST)
    fresh.see("Pick a card")
    fresh.until(lambda: len(cards_on(fresh)) == 7 and cards_on(fresh) != hand)
    assert "unfinished game" not in fresh.text


def test_a_host_is_found_on_the_network_and_joined(marias):
    host = marias(
        "host", "maumau", "--interface", "127.0.0.1", "--port", 0, "--web-port", 0, "--name", "Jiří"
    )
    host.see("Invite a friend")
    host.press("enter")
    host.see("marias connect 127.0.0.1:")
    address = re.search(r"marias connect (\S+)", host.text)[1]
    guest = marias()
    guest.see("Connect")
    guest.press("c")
    guest.click(address)
    guest.press("enter")
    guest.see("Who is here", "Jiří", "Mau-Mau")
    guest.press("enter")
    host.see("2.  ana")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_a_signal_restores_the_terminal(marias, how):
    client = marias()
    client.see("Play against bots")
    assert not client.restored
    client.process.send_signal(how)
    assert client.exit_status() == 0
    assert client.restored


def test_a_crash_restores_the_terminal_before_its_traceback(marias, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import marias.client.terminal.dialogs.notices as n\nn.key_help = lambda *_: 1 / 0\n"
    )
    client = marias(env={"PYTHONPATH": str(tmp_path)})
    client.see("Play against bots")
    client.press("?")
    assert client.exit_status() == 1
    assert client.restored
    assert client.output.index(b"ZeroDivisionError") > client.output.rindex(b"?1049l")
    client.output.clear()


def test_a_refused_connection_gets_one_plain_line(marias):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        client = marias("connect", address, "--name", "Ana")
        assert client.exit_status() == 1
    assert client.restored
    assert f"marias: {address} refused the connection.".encode() in client.output


def test_a_plain_terminal_gets_ascii_and_no_colour(marias):
    client = marias("play", "--name", "Jiří", *FAST, env={"LC_ALL": "C", "NO_COLOR": "1"})
    client.see("Pick a card")
    client.press("f10")
    client.see("Jiri", "| Disconnect")
    assert client.output.isascii()
    assert not re.search(rb"\x1b\[(\d+;)*([349][0-8]|10[0-7])(;\d+)*m", client.output)


def test_a_paste_plays_no_card_and_sends_nothing_by_itself(marias, club, names):
    ana, bob = connect(marias, club, names[0]), club.player(names[1])
    ana.paste("n\r\rq\r")
    ana.press("t", f"/msg {names[1]} ")
    ana.paste("one\r\ntwo\n")
    ana.press("!")
    ana.see("one two!")
    ana.press("enter")
    assert bob.until("chat from .*") == f"chat from {names[0]} one two!"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "poker"], "there is no game 'poker'; choose from"),
        (["play", "--rules", "betll=3"], "did you mean betl?"),
        (["play", "--players", "9"], "seats=9 (allowed: 3..4)"),
        (["host", "--rules", "Clock = 0"], "clock=0 (allowed: 1..3600, none)"),
        (["play", "--name", "a b"], "a name is 1 to 20 letters"),
        (["play", "--bot-delay", "nan"], "not a number from 0 to 60"),
        (["connect", "club:http"], "The port is a number"),
        (["host", "--port", "70000"], "not a whole number from 0 to 65535"),
        (["replay", "missing.jsonl"], "No such file"),
    ],
)
def test_a_bad_command_line_is_explained(arguments, cause):
    result = run_marias(*arguments)
    assert result.returncode != 0
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
