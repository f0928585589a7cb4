"""A terminal as a person uses it: by what it shows, with keys and clicks."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time
from pathlib import Path

import pyte

from harness.daemon import BIN, PATIENCE
from marias.client.terminal.table.controller import SETTLE

KEYS = {
    "enter": "\r",
    "tab": "\t",
    "shift tab": "\x1b[Z",
    "esc": "\x1b",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "page up": "\x1b[5~",
    "page down": "\x1b[6~",
    "f1": "\x1bOP",
    "f2": "\x1bOQ",
    "f10": "\x1b[21~",
    "ctrl c": "\x03",
    "ctrl u": "\x15",
}
# urwid asks the terminal what it can do, in ways that pyte would show as text.
_QUERIES = re.compile(rb"\x1bP.*?\x1b\\|\x1b\[[?>=][0-9;]*(\$p|[qcu])", re.DOTALL)


class Viewer:
    """A subclass has `send`, which types, and `pump`, which lets a moment pass."""

    def __init__(self, columns=80, rows=24):
        self.screen = pyte.Screen(columns, rows)
        self.output = bytearray()
        self._stream = pyte.ByteStream(self.screen)
        self._rows = None

    def feed(self, data):
        self.output += data
        self._stream.feed(_QUERIES.sub(b"", data))
        self._rows = None

    @property
    def rows(self):
        if self._rows is None:
            lines = (self.screen.buffer[y] for y in range(self.screen.lines))
            columns = range(self.screen.columns)
            self._rows = ["".join(line[x].data for x in columns) for line in lines]
        return self._rows

    @property
    def text(self):
        return "\n".join(self.rows)

    def until(self, check, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not (result := check()):
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{self.text}"
            self.pump()
        return result

    def see(self, *texts):
        self.until(lambda: all(text in self.text for text in texts), texts)

    def miss(self, text):
        self.until(lambda: text not in self.text, f"{text!r} to go")

    def press(self, *keys):
        """Each is the name of a key, or text to type."""
        for key in keys:
            self.send(KEYS.get(key, key))

    def paste(self, text):
        self.send(f"\x1b[200~{text}\x1b[201~")

    def click(self, text, which=-1):
        """On the lowest place that shows the text, unless `which` says otherwise."""
        self.see(text)
        y, row = [(y, row) for y, row in enumerate(self.rows) if text in row][which]
        self.click_at(row.index(text), y)

    def click_at(self, x, y, button=0):
        self.send(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def menu(self, title, entry):
        self.until(lambda: title in self.rows[0], f"the menu {title}")
        self.click_at(self.rows[0].index(title), 0)
        self.see("Other menus")
        self.click(entry, 0)


class Terminal(Viewer):
    """The real `marias` on a pseudo-terminal, with `home` as its user's home."""

    program = BIN / "marias"

    def __init__(self, home, *arguments, size=(80, 24), env=None):
        super().__init__(*size)
        self.master, self._slave = os.openpty()
        self._set_size(*size)
        self._modes = termios.tcgetattr(self._slave)
        inherited = {key: value for key, value in os.environ.items() if key.startswith("PYTHON")}
        usual = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "MARIAS_LAN_INTERFACES": "127.0.0.1"}
        self.process = subprocess.Popen(
            [self.program, *map(str, arguments)],
            env={**inherited, **usual, "HOME": str(home), "LOGNAME": "ana", **(env or {})},
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def send(self, text):
        os.write(self.master, text.encode())

    def pump(self, seconds=0.05):
        while select.select([self.master], [], [], seconds)[0]:
            self.feed(os.read(self.master, 1 << 16))
            seconds = 0.005

    def answer(self, *keys):
        """Press these once the question on the screen has stood long enough to be read."""
        read_at = time.monotonic() + SETTLE
        self.until(lambda: time.monotonic() > read_at)
        self.press(*keys)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.feed(b"\x1b[2J")
        self._set_size(columns, rows)

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None, "the program to end")
        self.pump(0)
        return self.process.returncode

    @property
    def restored(self):
        """Whether the tty's modes, the screen, the mouse and pasting are as they were."""
        switched_off = all(
            self.output.rfind(b"?%dl" % mode) > self.output.rfind(b"?%dh" % mode)
            for mode in (1049, 1000, 2004)
        )
        return switched_off and termios.tcgetattr(self._slave) == self._modes

    @property
    def wakeups(self):
        """How often the program has gone to sleep so far. Only Linux tells."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"^voluntary_ctxt_switches:\s*(\d+)", status, re.MULTILINE)[1])

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.process.send_signal(signal.SIGTERM)
        try:
            self.exit_status()
        finally:
            self.process.kill()
            os.close(self.master)
            os.close(self._slave)
        assert failure or b"Traceback" not in self.output, self.output[-3000:].decode()
