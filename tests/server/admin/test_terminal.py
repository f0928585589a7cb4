"""`marias admin` in a pseudo-terminal, against the real daemon."""

import os
import select
import signal
import subprocess
import termios
from contextlib import closing

import pyte
import pytest

from harness.daemon import BIN, PATIENCE, eventually, run_marias
from marias.server.admin import SOCKET_NAME


class Terminal:
    def __init__(self, *arguments):
        self.keyboard, self.device = os.openpty()
        termios.tcsetwinsize(self.device, (24, 80))
        self.settings = termios.tcgetattr(self.device)
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.process = subprocess.Popen(
            [BIN / "marias", *arguments],
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
        )

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def lines(self):
        while select.select([self.keyboard], [], [], 0)[0]:
            self.stream.feed(os.read(self.keyboard, 65536))
        return [line.rstrip() for line in self.screen.display]

    def shows(self, line):
        eventually(lambda: line in self.lines(), line)

    def exit_status(self):
        """Also checks that the terminal is as it was found."""
        eventually(lambda: self.lines() and self.process.poll() is not None, "the exit")
        assert termios.tcgetattr(self.device) == self.settings
        assert not any("Traceback" in line for line in self.lines())
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait(PATIENCE)
        os.close(self.keyboard)
        os.close(self.device)


@pytest.fixture
def terminal(daemon):
    with closing(Terminal("admin", "--data", daemon.data)) as opened:
        opened.shows(">>>")
        yield opened


def test_an_administrator_reads_the_help_kicks_a_player_and_leaves(daemon, terminal):
    jiri, ji = daemon.player("Jiří"), daemon.player("Ji")
    terminal.type("help()\r")
    terminal.shows(f"{'kick(name)':45}Disconnect and unseat a player.")
    terminal.shows(f"{'players()':45}List who is here or may resume.")
    terminal.shows(f"{'help(thing)':45}Describe it. help('all') has more.")
    terminal.type("help('all')\r")
    terminal.shows(f"{'cancel_tournament(tournament)':45}End it without a winner.")
    terminal.type('kic\t"jir\t)\r')
    assert jiri.rest()[-1] == "serv bye kicked"
    terminal.type("\x1b[A\r")
    terminal.shows("Refused: nobody of that name is here: Jiří")
    terminal.type("broadcast('Ještě tu jsi?')\r\x04")
    ji.until(r"serv notice Ještě tu jsi\?")
    assert terminal.exit_status() == 0


def test_a_resize_redraws_the_line_without_a_key(terminal):
    terminal.type("abcdefghijklmnopqrstuvwxyz")
    terminal.shows(">>> abcdefghijklmnopqrstuvwxyz")
    termios.tcsetwinsize(terminal.device, (5, 20))
    terminal.process.send_signal(signal.SIGWINCH)
    terminal.shows(">>> lmnopqrstuvwxyz")


def test_a_terminated_client_restores_the_terminal(terminal):
    terminal.process.terminate()
    assert terminal.exit_status() == 128 + signal.SIGTERM


def test_ctrl_backslash_gets_out_of_a_server_that_hangs(daemon, terminal):
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        terminal.type("\x1c")
        assert terminal.exit_status() == 0
    finally:
        daemon.process.send_signal(signal.SIGCONT)


def test_the_prompt_ends_when_the_server_stops(daemon, terminal):
    assert daemon.stop() in (0, -signal.SIGTERM)
    assert "Traceback" not in daemon.log
    daemon.start()
    assert terminal.exit_status() == 0


def test_shutting_down_the_server_inside_a_client_ends_that_client(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path))
    with closing(Terminal("play")) as player:
        eventually(lambda: any("robot-2" in line for line in player.lines()), "the table")
        (manhole,) = tmp_path.rglob(SOCKET_NAME)
        assert run_marias("admin", "--data", manhole.parent, "-c", "shutdown()").returncode == 0
        assert player.exit_status() == 0
