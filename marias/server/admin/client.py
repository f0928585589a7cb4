"""The administrator's end of the manhole."""

import json
import os
import select
import signal
import socket
import sys
import termios
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from marias.server.admin.address import short_address

_CHUNK = 65536
# Handled at this end, so that it gets the administrator out even when the server hangs.
_CTRL_BACKSLASH = b"\x1c"


@contextmanager
def connected(socket_path: Path) -> Iterator[socket.socket]:
    with socket.socket(socket.AF_UNIX) as server:
        with short_address(socket_path) as address:
            server.connect(address)
        yield server


def run_script(server: socket.socket, source: str) -> int:
    """Print what the source prints, and return its exit status."""
    window = os.get_terminal_size(sys.stdout.fileno()) if sys.stdout.isatty() else None
    _request(server, script=source, window=window)
    with server.makefile("rb") as lines:
        for line in lines:
            if not line.endswith(b"\n"):
                break
            reply = json.loads(line)
            if "status" in reply:
                print(reply["error"], end="", file=sys.stderr)
                return int(reply["status"])
            print(reply["out"], end="", flush=True)
    raise ConnectionResetError


def run_terminal(server: socket.socket) -> None:
    """Join this terminal to the server's prompt until either side leaves."""
    keyboard = sys.stdin.fileno()

    def report_size() -> None:
        with suppress(OSError):
            columns, lines = os.get_terminal_size(keyboard)
            server.sendall(b"\x1b[8;%d;%dt" % (lines, columns))

    with _raw_mode(keyboard):
        _request(server)
        _on_signal(signal.SIGWINCH, report_size)
        report_size()
        while True:
            ready, _, _ = select.select([server.fileno(), keyboard], [], [])
            if server.fileno() in ready:
                if not _show(server):
                    return
            elif (keys := os.read(keyboard, _CHUNK)) and _CTRL_BACKSLASH not in keys:
                _send(server, keys)
            else:
                return


def _request(server: socket.socket, **request: object) -> None:
    _send(server, json.dumps(request).encode() + b"\n")


def _send(server: socket.socket, data: bytes) -> None:
    with suppress(ConnectionError):  # The next read finds the connection closed.
        server.sendall(data)


def _show(server: socket.socket) -> bool:
    """Copy what the server sent to the screen. False if it has hung up."""
    try:
        received = server.recv(_CHUNK)
    except ConnectionResetError:
        return False
    sys.stdout.buffer.write(received)
    sys.stdout.buffer.flush()
    return bool(received)


def _on_signal(number: signal.Signals, action: Callable[[], object]) -> None:
    signal.signal(number, lambda *_: action())


@contextmanager
def _raw_mode(terminal: int) -> Iterator[None]:
    for fatal in (signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM):
        _on_signal(fatal, partial(sys.exit, 128 + fatal))
    before = termios.tcgetattr(terminal)
    try:
        tty.setraw(terminal, termios.TCSADRAIN)
        yield
    finally:
        with suppress(termios.error, OSError):  # The terminal itself may be gone.
            termios.tcsetattr(terminal, termios.TCSADRAIN, before)
            print("\r\x1b[K", end="", flush=True)
