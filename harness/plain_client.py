"""The plain client inside the test's process, and the real one behind pipes."""

import os
import subprocess
import time

from twisted.internet.task import Clock

from harness.daemon import BIN, PATIENCE
from marias.client.connection.target import ServerTarget
from marias.client.environment import ClientEnvironment
from marias.client.plain.client import PlainClient
from marias.client.plain.console import READING_TIME
from marias.commands._setup import installed_games

GAMES = installed_games()


class Conversation:
    """A person at the keyboard, on a clock that only the test moves."""

    typed = True

    def __init__(self, cable, name, games=GAMES, confidential=True, target=None, clock=None):
        self.cable, self.clock = cable, clock or Clock()
        self.lines, self.hidden = [], False
        self._seen = 0
        self.client = PlainClient(self, ClientEnvironment(self.clock, games, default_name=name))
        target = target or ServerTarget("club:3210", "club", cable, confidential)
        self.client.start(lambda client: client.enter(lambda: target, name))

    def write(self, line):
        self.lines.append(line)

    def read(self, deliver):
        self._deliver = deliver

    def hide_typing(self, hidden):
        self.hidden = hidden

    def type(self, line, after=READING_TIME):
        self.clock.advance(after)
        self._deliver(line)

    def until(self, check):
        deadline = time.monotonic() + PATIENCE
        while not check():
            assert time.monotonic() < deadline, "\n".join(self.lines[-30:])
            self.clock.advance(0)
            self.cable.pump(0.005)

    def hear(self, text):
        """The next line with this text in it."""
        self.until(lambda: any(text in line for line in self.lines[self._seen :]))
        self._seen += 1 + [text in line for line in self.lines[self._seen :]].index(True)
        return self.lines[self._seen - 1]

    def choose(self, label):
        self.type(self.hear(f". {label}").partition(".")[0])

    def play_until(self, text):
        """Take the first choice of every question."""

        def step():
            if any(text in line for line in self.lines[self._seen :]):
                return True
            if menu := self.client.console.prompt:
                self.type(str(min(menu.amounts or [1])))
            return False

        self.until(step)

    def close(self):
        self.client.quit()
        self.cable.cut()


def environment_of(home, **more):
    inherited = {key: value for key, value in os.environ.items() if key.startswith("PYTHON")}
    return {**inherited, "HOME": str(home), "LOGNAME": "ana", "LANG": "C.UTF-8", **more}


def piped(home, script, *arguments, **env):
    """All that the real program says to a script."""
    result = subprocess.run(
        [BIN / "marias", *map(str, arguments)],
        input=script.encode(),
        capture_output=True,
        env=environment_of(home, **env),
        timeout=PATIENCE,
    )
    assert (result.returncode, result.stderr) == (0, b"")
    return result.stdout.decode()
