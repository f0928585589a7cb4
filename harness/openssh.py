"""The real daemon with `--ssh`, and the real OpenSSH client with nothing of this machine's."""

import re
import shutil
import socket
import subprocess

from harness.daemon import PATIENCE, Daemon
from harness.needs import missing
from harness.terminal import Terminal

SSH, KEYGEN = shutil.which("ssh"), shutil.which("ssh-keygen")


def need_openssh():
    if not (SSH and KEYGEN):
        missing("the OpenSSH client (ssh and ssh-keygen) is not on the PATH")


def make_key(path, kind="ed25519", passphrase="", bits=2048):
    size = ["-b", str(bits)] if kind == "rsa" else []
    subprocess.run([KEYGEN, "-q", "-t", kind, *size, "-N", passphrase, "-f", path], check=True)
    return path


def fingerprint(path):
    return subprocess.check_output([KEYGEN, "-l", "-f", path], text=True).split()[1]


class SshTerminal(Terminal):
    program = SSH

    def drop(self):
        self.process.kill()
        self.process.wait()


class SshDaemon(Daemon):
    flag, service = "--ssh", "SshService"

    def __init__(self, folder, *flags, env=None):
        super().__init__(folder, *flags, self.flag, "tcp:0:interface=127.0.0.1", env=env)

    def start(self):
        super().start()
        self.ssh_port = int(re.search(rf"{self.service} starting on (\d+)", self.log)[1])
        self.flags[-1] = f"tcp:{self.ssh_port}:interface=127.0.0.1"
        return self

    def arguments(self, name, *flags, keys=()):
        options = [
            *(f"UserKnownHostsFile={self.folder}/known_hosts", "GlobalKnownHostsFile=/dev/null"),
            *("StrictHostKeyChecking=accept-new", "LogLevel=ERROR"),
            *("IdentityAgent=none", "IdentitiesOnly=yes"),
            *(f"IdentityFile={key}" for key in keys or [self.folder / "no-key"]),
        ]
        usual = ["-F", "/dev/null", *(f"-o{option}" for option in options)]
        return [*map(str, flags), *usual, "-p", str(self.ssh_port), "-l", name, "127.0.0.1"]

    def terminal(self, name, *flags, keys=(), **options):
        return SshTerminal(self.folder, *self.arguments(name, *flags, keys=keys), **options)

    def run(self, *flags, command=(), keys=(), piped=""):
        """`ssh` without a terminal."""
        return subprocess.run(
            [SSH, *self.arguments("visitor", *flags, keys=keys), *command],
            input=piped,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            env={},
        )

    def knock(self):
        """A connection that is greeted and says nothing."""
        caller = socket.create_connection(("127.0.0.1", self.ssh_port), PATIENCE)
        assert caller.recv(7) == b"SSH-2.0"
        return caller
