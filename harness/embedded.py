"""The whole client inside the test's process, on a clock that only the test moves."""

import select
import socket

import urwid
from twisted.internet import error
from twisted.internet.defer import fail, succeed
from twisted.internet.testing import MemoryReactorClock
from twisted.python.failure import Failure

from harness.terminal import Viewer
from marias.client.connection.target import ServerTarget
from marias.client.environment import ClientEnvironment
from marias.client.terminal.launch import launch
from marias.commands._setup import installed_games
from marias.protocol.terms import Terms

GAMES = installed_games()
_FRAME = 0.005
WELCOME = "serv connAccepted\nserv hello 2 x\nserv newClient Ana\nserv session t0ken\nserv pong\n"


class Cable:
    """An endpoint and its transport in one, over the socket that `plug` returns."""

    def __init__(self, plug):
        self._plug = plug
        self.socket = self._protocol = None
        self.sent = []
        self.attempts = 0

    def connect(self, factory):
        self.attempts += 1
        self.cut()
        try:
            self.socket = self._plug()
        except ConnectionRefusedError:
            return fail(error.ConnectionRefusedError())
        self._protocol = factory.buildProtocol(None)
        self._protocol.makeConnection(self)
        return succeed(self._protocol)

    def write(self, data):
        self.sent += data.decode(errors="replace").splitlines()
        if self.socket:
            self.socket.sendall(data)

    def pump(self, seconds=0):
        if self.socket and select.select([self.socket], [], [], seconds)[0]:
            try:
                data = self.socket.recv(1 << 16)
            except ConnectionResetError:
                data = b""
            self._protocol.dataReceived(data) if data else self.cut()

    def cut(self):
        if self.socket:
            self.socket.close()
            self.socket = None
            self._protocol.connectionLost(Failure(error.ConnectionLost()))

    def setTcpNoDelay(self, enabled):
        """TLS takes its transport for a TCP socket."""

    def abortConnection(self):
        """As on a real socket, the protocol hears of it later."""
        self.socket.shutdown(socket.SHUT_RD)

    loseConnection = cut


def cable_to(port):
    def plug():
        connection = socket.create_connection(("127.0.0.1", port))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    return Cable(plug)


class Script:
    """A server that says what the test has it say."""

    def __init__(self, greeting=WELCOME):
        self.greeting, self.up = greeting, True
        self.cable = Cable(self._accept)
        self._sockets = []

    def _accept(self):
        if not self.up:
            raise ConnectionRefusedError
        self._sockets += socket.socketpair()
        self.say(self.greeting)
        return self._sockets[-2]

    def say(self, text):
        data = text if isinstance(text, bytes) else text.encode()
        for at in range(0, len(data), 1 << 15):
            self._sockets[-1].sendall(data[at : at + (1 << 15)])
            self.cable.pump()

    def close(self):
        for end in self._sockets:
            end.close()


class _Screen(urwid.display.raw.Screen):
    def __init__(self, keyboard, viewer):
        super().__init__(keyboard, self, bracketed_paste_mode=True, install_signal_handlers=False)
        self._viewer = viewer

    def get_cols_rows(self):
        return self._viewer.screen.columns, self._viewer.screen.lines

    def write(self, text):
        self._viewer.unread.append(text)

    def flush(self):
        pass


class Embedded(Viewer):
    """Every address leads to `cable`. With a `name`, the client goes there at once."""

    def __init__(self, cable=None, name=None, confidential=True, **surroundings):
        super().__init__()
        self.clock, self.cable = MemoryReactorClock(), cable or Cable(None)
        self.unread, self.outcomes = [], []
        self._keys, self._keyboard = socket.socketpair()
        self._display = _Screen(self._keyboard, self)
        target = ServerTarget("club:3210", "club", self.cable, confidential)
        surroundings = {"reach": lambda _: target, "terms": Terms, **surroundings}
        self.environment = ClientEnvironment(self.clock, GAMES, **surroundings)
        opening = name and (lambda app: app.enter(lambda: target, name))
        self.app = launch(self._display, self.environment, opening)
        self.app.finished.addBoth(self.outcomes.append)

    def send(self, text):
        self._keys.sendall(text.encode())
        # A lone escape is a key only once nothing has followed it for a while.
        self.wait(0.2 if text == "\x1b" else 0)

    def hand_over(self, event):
        """Give the window a key or a click as urwid names it, without drawing."""
        size = self._display.get_cols_rows()
        if isinstance(event, str):
            self.app.window.keypress(size, event)
        else:
            self.app.window.mouse_event(size, *event, True)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._display.notify_resize()
        self.wait(0)

    def wait(self, seconds):
        self._read_keys()
        self.clock.advance(seconds)
        self.pump(0)

    def pump(self, seconds=0.005):
        self.cable.pump(seconds)
        self._read_keys()
        self.clock.advance(0)
        if any(call.getTime() <= self.clock.seconds() + _FRAME for call in self.clock.calls):
            self.clock.advance(_FRAME)
        if self.unread:
            self.feed("".join(self.unread).encode())
            self.unread.clear()
        for outcome in self.outcomes:
            if isinstance(outcome, Failure):
                outcome.raiseException()

    def _read_keys(self):
        while ready := select.select(self.clock.getReaders(), [], [], 0)[0]:
            ready[0].doRead()

    def close(self):
        self.app.quit()
        self.until(lambda: self.outcomes or self.cable.cut(), "the client to finish")
        self._keys.close()
        self._keyboard.close()
