"""A seeded daemon for each test. Forked from a process that has loaded it, it starts at once."""

import multiprocessing
import os
import random
import sys
import time

from twisted.scripts.twistd import run

from harness.web import WebDaemon

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "harness.preloaded"])
SEED = os.environ.get("MARIAS_SEED", "1")


class ForkedDaemon(WebDaemon):
    """`prepare` is called in the new process. Its `env` comes too late to affect an import."""

    def __init__(self, folder, *flags, env=None, prepare=None):
        super().__init__(folder, *flags, env=env)
        self._prepare = prepare

    def launch(self, stdin=None):
        self.folder.mkdir(parents=True, exist_ok=True)
        self._log.write_bytes(b"")
        self.process = _Fork(
            target=_serve, args=(self.command(), self._log, self.env, self._prepare), daemon=True
        )
        self.process.start()


class _Fork(_FORKS.Process):
    """With what `Daemon` needs of a `Popen`."""

    def poll(self):
        return self.exitcode

    def send_signal(self, number):
        if self.is_alive():
            os.kill(self.pid, number)

    def wait(self, timeout):
        self.join(timeout)
        return self.exitcode


def _serve(command, log, env, prepare):
    with log.open("ab") as file:
        for output in (1, 2):
            os.dup2(file.fileno(), output)
    os.chdir(log.parent)
    os.environ.update(env)
    time.tzset()
    sys.argv = list(map(str, command))
    random.SystemRandom = lambda: random.Random(SEED)
    if prepare:
        prepare()
    run()
