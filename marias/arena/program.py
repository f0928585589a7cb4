"""An outside command, as lines to and from it. Neither direction can block for ever."""

import os
import select
import shlex
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from marias.arena.player import ArenaError
from marias.protocol.content import MAX_CLIENT_LINE

_SECONDS_TO_EXIT = 1
_CHUNK = 65536


class Program:
    def __init__(self, command: Sequence[str], patience: float) -> None:
        self._title = shlex.join((Path(command[0]).name, *command[1:]))
        self._patience = patience
        self._deadline, self._is_at_work = 0.0, False
        self._unsent, self._unread = bytearray(), b""
        try:
            # In a session of its own it misses Ctrl-C, and its children can be ended with it.
            self._process = subprocess.Popen(
                command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise self.failure(f"cannot be started: {error.strerror}") from None
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._input, self._output = self._process.stdin, self._process.stdout
        os.set_blocking(self._input.fileno(), False)

    def failure(self, what: str) -> ArenaError:
        self._is_at_work = False
        return ArenaError(f"`{self._title}` {what}")

    def send(self, line: str) -> None:
        """The line goes out with the next `receive`."""
        self._unsent += f"{line}\n".encode()

    def start_clock(self) -> None:
        self._deadline = time.monotonic() + self._patience

    def receive(self, awaited: str) -> bytes:
        """The next line, once all is sent. `awaited` is for the error, should none come in time."""
        while self._unsent or b"\n" not in self._unread:
            if len(self._unread.partition(b"\n")[0]) > MAX_CLIENT_LINE + len(b"\r"):
                raise self.failure(f"sent a line of more than {MAX_CLIENT_LINE} bytes")
            if not self._is_ready():
                raise self.failure(
                    f"did not send {awaited} within {self._patience:g} s "
                    "(it must use standard input and output, and flush each line)"
                )
            if self._unsent:
                self._write()
            elif chunk := self._output.read(_CHUNK):
                self._unread += chunk
            else:
                raise self.failure(f"{self._ending()} before it sent {awaited}")
        line, _, self._unread = self._unread.partition(b"\n")
        self._is_at_work = True
        return line

    def part(self, seconds: float) -> None:
        """Send what is left, and give a program that is at work time to exit by itself."""
        if not self._is_at_work:
            return
        self._write()
        self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._input.close()
        self._output.close()

    def _is_ready(self) -> bool:
        poll = select.poll()
        if self._unsent:
            poll.register(self._input, select.POLLOUT)
        else:
            poll.register(self._output, select.POLLIN)
        seconds = self._deadline - time.monotonic()
        return seconds > 0 and bool(poll.poll(seconds * 1000))

    def _write(self) -> None:
        try:
            del self._unsent[: self._input.write(self._unsent) or 0]
        except BrokenPipeError:
            # Reading shows what has become of it.
            self._unsent.clear()

    def _ending(self) -> str:
        try:
            status = self._process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"died of signal {-status}" if status < 0 else f"exited with status {status}"
