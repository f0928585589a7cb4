"""The daemon as its unit starts it: with the example config, and a socket that outlives it."""

import re
import socket
from pathlib import Path
from threading import Thread

from harness.daemon import BIN, Daemon
from marias import kit

DEPLOY = Path(__file__).parents[1] / "deploy"

# Only the new process knows its pid, and systemd's first descriptor is number 3.
_ACTIVATE = 'LISTEN_PID=$$ LISTEN_FDS=1 exec "$@" 3<&0 </dev/null'


def unit(name):
    """Its text, with the paths of this checkout."""
    text = (DEPLOY / name).read_text()
    return text.replace("/opt/marias/bin", str(BIN)).replace("/etc/marias", str(DEPLOY))


def setting(name, key):
    return re.search(f"^{key}=(.*)", unit(name), re.MULTILINE)[1]


class ActivatedDaemon(Daemon):
    def __init__(self, folder, env=None):
        names = {"LISTEN_FDNAMES": setting("marias.socket", "FileDescriptorName")}
        super().__init__(folder, env=names | (env or {}))
        self.held = socket.create_server(("127.0.0.1", 0), backlog=4096)

    def command(self):
        start = setting("marias.service", "ExecStart").split()
        return ["sh", "-c", _ACTIVATE, "sh", *start, "--data", self.data, "--bot-delay", "0"]

    def start(self):
        return super().start(stdin=self.held)

    def play(self, choose, deals):
        """Three bots of the kit, which resume by themselves. Returns the first one's results."""
        for _ in range(2):
            other = (kit.Turn.suggestion, "127.0.0.1", self.port)
            Thread(target=kit.play, args=other, kwargs={"deals": deals}, daemon=True).start()
        return kit.play(choose, "127.0.0.1", self.port, name="Anna", deals=deals)

    def __exit__(self, *failure):
        with self.held:
            super().__exit__(*failure)
