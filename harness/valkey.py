"""A real Valkey, or Redis in its place, on loopback, and real workers beside it."""

import contextlib
import re
import shutil
import signal
import socket
import subprocess
from http.client import HTTPConnection
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from harness.daemon import BIN, PATIENCE, Daemon, eventually

PASSWORD = "sesame-9x"


def find_valkey():
    return shutil.which("valkey-server") or shutil.which("redis-server")


class Process:
    """A program whose output is kept. It can be started again."""

    def __init__(self, command, log, ready, env=None):
        self._command, self._log, self._ready, self._env = command, Path(log), ready, env
        self.process = None

    def start(self):
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._log.parent, env=self._env, stdout=log, stderr=log
            )
        eventually(lambda: self._ready in self.log or self.process.poll() is not None, self._ready)
        assert self.process.poll() is None, self.log
        return self

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    def stop(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    @contextlib.contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def __enter__(self):
        return self.start()

    def __exit__(self, failure, *_):
        self.stop()
        assert failure or "Traceback" not in self.log, self.log


class ValkeyServer(Process):
    def __init__(self, folder, *settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"valkey://:{PASSWORD}@127.0.0.1:{self.port}"
        command = [find_valkey(), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        command += ["--requirepass", PASSWORD, *settings]
        super().__init__(command, Path(folder) / "valkey.log", "Ready to accept")


class WorkerProcess(Process):
    def __init__(self, url, log, env=None):
        super().__init__([BIN / "marias", "worker", "--valkey", url], log, "takes jobs", env)


class WatchedDaemon(Daemon):
    def __init__(self, folder, *flags, **options):
        super().__init__(folder, "--metrics", "tcp:0:interface=127.0.0.1", *flags, **options)

    def scrape(self):
        """Values by name and label values, such as `marias_workers same`. They may be 1 s old."""
        port = int(re.search(r"Monitor starting on (\d+)", self.log)[1])
        with contextlib.closing(HTTPConnection("127.0.0.1", port, PATIENCE)) as connection:
            connection.request("GET", "/metrics")
            self.last_scrape = connection.getresponse().read().decode()
        families = text_string_to_metric_families(self.last_scrape)
        samples = (sample for family in families for sample in family.samples)
        return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}
