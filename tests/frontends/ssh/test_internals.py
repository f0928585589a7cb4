"""A new Twisted or urwid that renames one of the private parts in use fails here."""

from pathlib import Path

from twisted.conch.ssh import channel, connection, transport
from twisted.internet.testing import StringTransport
from twisted.logger import Logger

from marias.frontends.ssh.internals import holds_packets_for_key_exchange
from marias.frontends.ssh.screen import RemoteScreen, Terminal


def test_conch_still_logs_through_the_attribute_that_is_overridden():
    for part in channel.SSHChannel, connection.SSHConnection, transport.SSHTransportBase:
        assert isinstance(part._log, Logger)


def test_packets_that_wait_for_a_key_exchange_are_noticed():
    link = transport.SSHTransportBase()
    link.makeConnection(StringTransport())
    assert not holds_packets_for_key_exchange(link)
    link.sendPacket(connection.MSG_CHANNEL_DATA, b"frame")
    assert holds_packets_for_key_exchange(link)


def test_a_closed_screen_holds_no_descriptor():
    before = len(list(Path("/dev/fd").iterdir()))
    screen = RemoteScreen(Terminal("xterm"), print)
    screen.close()
    assert len(list(Path("/dev/fd").iterdir())) <= before
