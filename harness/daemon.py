"""The real daemon on loopback, and a blocking client that talks to it as any program would."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

BIN = Path(sys.executable).parent
PATIENCE = 60


def eventually(check, what="the condition"):
    """Poll until `check` returns something true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)
    return result


def run_marias(*arguments, **options):
    command = [BIN / "marias", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)


class Daemon:
    """`twistd marias` in the foreground. A second `start` reuses the port and the data folder.

    With a `seed`, each start draws the same tokens and shuffles, so it suits one start only.
    """

    host = "127.0.0.1"

    def __init__(self, folder, *flags, env=None, programs=BIN, seed=None):
        self.folder, self.seed = Path(folder), seed
        self.data = self.folder / "data"
        self.flags = [str(flag) for flag in flags]
        self.env = {**os.environ, "MARIAS_LAN_INTERFACES": "127.0.0.1", **(env or {})}
        self.programs, self.port = programs, 0
        self.process = None
        self._log = self.folder / "twistd.log"
        self._clients = []

    def command(self):
        seeded = (sys.executable, "-P", Path(__file__).with_name("seeded_twistd.py"), self.seed)
        return [
            *(seeded if self.seed else [self.programs / "twistd"]),
            *("--nodaemon", "--pidfile=", "marias", "--data", self.data),
            *("--listen", f"tcp:{self.port}:interface=127.0.0.1", "--bot-delay", "0", *self.flags),
        ]

    def launch(self, stdin=None):
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, env=self.env, stdin=stdin, stdout=log, stderr=log
            )

    def start(self, stdin=None):
        self.launch(stdin)
        eventually(lambda: " serves " in self.log or self.process.poll() is not None, "the daemon")
        assert self.process.poll() is None, self.log
        self.port = int(re.search(r"starting on (\d+)", self.log)[1])
        return self

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def reload(self):
        """Send SIGHUP, and return what is logged about it."""
        before = len(self.log)
        self.process.send_signal(signal.SIGHUP)
        eventually(
            lambda: re.search("(Reloaded|Not reloaded), .*\n", self.log[before:]), "a reload"
        )
        return self.log[before:]

    def kill(self):
        self.stop(signal.SIGKILL)

    def connect(self):
        self._clients.append(Client(self.port, host=self.host))
        return self._clients[-1]

    def classic(self, name):
        """A client of the classic dialect, seated."""
        client = self.connect()
        client.name = name
        client.say(f"serv newClient {name}")
        client.until(f"serv newClient {re.escape(name)}")
        return client

    def player(self, name):
        """A client of dialect 2, in the lobby."""
        client = self.connect()
        client.name = name
        client.say("serv hello 2", f"serv newClient {name}")
        client.token = client.until(r"serv session \S+").split()[2]
        return client

    def hang_up(self):
        while self._clients:
            self._clients.pop().close()

    def __enter__(self):
        return self.start()

    def __exit__(self, failure, *_):
        self.kill()
        self.hang_up()
        assert failure or "Traceback" not in self.log, self.log


class Client:
    def __init__(self, port, tls=None, host="127.0.0.1"):
        self.name = self.token = None
        self.heard = []
        self.socket = socket.create_connection((host, port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname="localhost")
        self._lines = self.socket.makefile("rb")

    def say(self, *lines):
        self.socket.sendall("".join(f"{line}\n" for line in lines).encode())

    def read(self):
        """The next line, or None once the connection is closed."""
        try:
            line = self._lines.readline()
        except ConnectionResetError:
            return None
        if not line.endswith(b"\n"):
            return None
        self.heard.append(line.decode()[:-1])
        return self.heard[-1]

    def until(self, pattern):
        """Read on to the first line that matches whole. A refusal on the way is a failure."""
        while (line := self.read()) is not None and not re.fullmatch(pattern, line):
            assert not line.startswith(("serv badCmd", "game badCard")), (pattern, self.heard[-5:])
        assert line is not None, f"closed before {pattern!r}, after {self.heard[-5:]}"
        return line

    def play_against_bots(self, game="voleny", bots=("", "")):
        """Give the first answer to every question of one deal, and return the deal's id."""
        self.say(f"lobby create {game}", *(f"lobby bot {level}" for level in bots))
        while not (line := self.until("(game options|info skore) .*")).startswith("info"):
            self.say("game " + line.removeprefix("game options ").split(" | ")[0])
        return next(line for line in self.heard[::-1] if line.startswith("table paid")).split()[2]

    def rest(self):
        """Every line until the server hangs up."""
        return list(iter(self.read, None))

    def close(self):
        self._lines.close()
        self.socket.close()
