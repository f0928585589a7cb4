"""One connection on a fake clock, above the encryption: its limits, its proofs and its faults."""

import gc
import struct
import weakref

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from twisted.conch.ssh import connection, userauth
from twisted.conch.ssh import transport as ssh
from twisted.conch.ssh.common import NS
from twisted.conch.ssh.keys import Key
from twisted.internet.testing import StringTransport
from twisted.protocols.haproxy._wrapper import HAProxyProtocolWrapper
from twisted.protocols.policies import WrappingFactory

from harness.world import World
from marias.client.connection.session import ClientSession
from marias.client.terminal.table.drawing.surface import Surface
from marias.client.terminal.window import Window
from marias.frontends.gateway import HallGateway
from marias.frontends.ssh import keys, player, player_channel, transport
from marias.frontends.ssh.listener import CROWDED, FULL
from marias.frontends.ssh.login import MAX_REQUESTS, SshLogin
from marias.frontends.ssh.service import SshService

SESSION_ID = b"agreed in the key exchange"
CHANNEL = struct.pack(">L", 0)


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path)
    yield world
    world.store.close()


@pytest.fixture
def service(world, tmp_path):
    settings = {"ssh-max": 5, "ssh-max-per-address": 5}
    service = SshService(HallGateway(world.clock, tmp_path, world.front), settings)
    service.startService()
    return service


class Caller:
    def __init__(self, world, service, proxied_for=None):
        self.world, self.socket = world, StringTransport()
        self.server = outermost = service.buildProtocol(None)
        header = ""
        if proxied_for:
            outermost = HAProxyProtocolWrapper(WrappingFactory(service), self.server)
            header = f"PROXY TCP6 {proxied_for} ::1 5 6\r\n"
        outermost.makeConnection(self.socket)
        outermost.dataReceived(f"{header}SSH-2.0-test\r\n".encode())

    def skip_key_exchange(self):
        self.server.sessionID = SESSION_ID
        self.server._keyExchangeState = self.server._KEY_EXCHANGE_NONE
        self.server.setService(self.server.factory.new_login())
        return self

    def send(self, kind, payload):
        packet = bytes([4, kind]) + payload + bytes(4)
        padding = -(len(packet) + 4) % 8
        packet = bytes([4 + padding]) + packet[1:] + bytes(padding)
        self.server.dataReceived(NS(packet))
        self.world.wait(0)

    def ask(self, name, method):
        self.send(userauth.MSG_USERAUTH_REQUEST, NS(name) + NS("ssh-connection") + method)

    def sign_in(self, name, shown, signer):
        method = NS("publickey") + b"\1" + NS(keys.ED25519) + NS(shown.blob())
        request = bytes([userauth.MSG_USERAUTH_REQUEST]) + NS(name) + NS("ssh-connection") + method
        self.ask(name, method + NS(signer.sign(NS(SESSION_ID) + request)))
        return not isinstance(self.server.service, SshLogin)

    def play(self, name, window=2**30):
        self.skip_key_exchange().ask(name, NS("keyboard-interactive"))
        self.send(connection.MSG_CHANNEL_OPEN, NS("session") + struct.pack(">3L", 0, window, 2**15))
        self.request("pty-req", NS("xterm") + bytes(16) + NS(""))
        self.request("shell")
        self.pass_time(1)
        return self

    def request(self, kind, data=b""):
        self.send(connection.MSG_CHANNEL_REQUEST, CHANNEL + NS(kind) + b"\0" + data)

    def type(self, text):
        self.send(connection.MSG_CHANNEL_DATA, CHANNEL + NS(text))

    def pass_time(self, seconds, steps=50):
        for _ in range(steps):
            self.world.wait(seconds / steps)

    def saw(self, text):
        return text.encode() in self.socket.value()


@pytest.fixture
def call(world, service):
    return lambda **options: Caller(world, service, **options)


def test_a_tied_key_logs_in_only_with_its_own_signature(world, call):
    mine, other = (Key(Ed25519PrivateKey.generate()) for _ in range(2))
    tie = f"account tie {keys.fingerprint(mine)} four-aces"
    world.player("Anna").say("account register four-aces", tie)
    caller = call().skip_key_exchange()
    assert not caller.sign_in("Anna", mine, other)
    assert not caller.sign_in("Anna", other, other)
    assert caller.sign_in("Anna", mine, mine)


def test_nobody_logs_in_before_the_keys_are_agreed(call):
    caller = call()
    caller.send(ssh.MSG_SERVICE_REQUEST, NS("ssh-userauth"))
    assert caller.socket.disconnecting
    assert caller.server.service is None


def test_logging_in_has_a_limit_of_time_and_of_tries(world, call):
    slow, stubborn = call(), call().skip_key_exchange()
    for _ in range(MAX_REQUESTS + 1):
        assert not stubborn.socket.disconnecting
        stubborn.ask("Anna", NS("none"))
    assert stubborn.socket.disconnecting
    world.wait(transport.LOGIN_SECONDS - 1)
    assert not slow.socket.disconnecting
    world.wait(1)
    assert slow.socket.disconnecting


def test_a_banned_address_is_told_so_before_any_key_exchange(world, call):
    world.hall.moderation.ban_address("192.168.1.0/24", "spam")
    banned = call()
    banned.send(ssh.MSG_KEXINIT, b"")
    assert banned.saw("you are banned from this server: spam")
    assert banned.socket.disconnecting
    world.hall.moderation.unban("192.168.1.0/24")
    assert call().play("Anna").saw("New table")


def test_a_ban_during_the_log_in_leaves_the_owners_token_alone(world, call):
    key, anna = Key(Ed25519PrivateKey.generate()), world.player("Anna")
    anna.say("account register four-aces", f"account tie {keys.fingerprint(key)} four-aces")
    caller = call().skip_key_exchange()
    world.hall.moderation.ban_address(caller.server.address)
    assert not caller.sign_in("Anna", key, key)
    assert world.resume(anna).heard[-1] == "serv resumed"


def test_bans_and_caps_meet_the_household_behind_a_proxy(world, service, call):
    service.reload({"ssh-max": 5, "ssh-max-per-address": 1})
    world.hall.moderation.ban_address("2001:db8:b::1")
    hosts = ("2001:db8:1::1", "2001:db8:2::1", "2001:db8:1::2", "2001:db8:b::2")
    first, stranger, neighbour, banned = (call(proxied_for=host) for host in hosts)
    for refused, words in ((neighbour, CROWDED), (banned, "you are banned")):
        refused.send(ssh.MSG_KEXINIT, b"")
        assert refused.saw(words)
    assert first.play("Anna").saw("New table")
    assert stranger.play("Ben").saw("New table")


def test_a_reload_changes_the_caps(service, call):
    call()
    service.reload({"ssh-max": 1, "ssh-max-per-address": 1})
    late = call()
    late.send(ssh.MSG_KEXINIT, b"")
    assert late.saw(FULL)


def test_a_malformed_packet_ends_its_connection(call):
    caller = call().play("Anna")
    caller.send(connection.MSG_CHANNEL_DATA, b"?")
    assert caller.socket.disconnected


def test_a_long_time_without_a_key_ends_the_session(call, monkeypatch):
    monkeypatch.setattr(transport, "IDLE_SECONDS", 30)
    caller = call().play("Anna")
    caller.pass_time(25)
    caller.type("x")
    caller.pass_time(25)
    assert not caller.socket.disconnecting
    caller.pass_time(10)
    assert caller.socket.disconnecting


def test_a_flood_is_read_slowly_and_cut_once_too_much_waits(world, call):
    caller = call().play("Anna")
    for _ in range(5):
        caller.send(ssh.MSG_IGNORE, bytes(transport.BYTES_A_SECOND))
    assert caller.socket.producerState == "paused"
    world.wait(2)
    assert caller.socket.producerState == "producing"
    for _ in range(3):
        assert not caller.socket.disconnected
        caller.type(bytes(player_channel.MAX_UNREAD_BYTES // 2))
        world.wait(2)
    assert caller.socket.disconnected


@pytest.mark.parametrize("window", [0, 2**30], ids=["its window", "its socket"])
def test_a_peer_that_does_not_read_is_cut_off(call, monkeypatch, window):
    monkeypatch.setattr(SshService, "max_unsent_bytes", 2**15)
    caller = call().play("Anna", window)
    assert not caller.socket.disconnected
    if window:
        caller.socket.producer.pauseProducing()
    for _ in range(20):
        caller.type("\f")
        caller.pass_time(0.2, steps=5)
    assert caller.socket.disconnected


@pytest.mark.parametrize(
    "broken", [(Window, "keypress"), (Window, "render"), (ClientSession, "_hear")]
)
def test_a_fault_ends_only_its_own_session(world, call, monkeypatch, broken):
    def fail(*_):
        raise RuntimeError("a fault")

    sound = call().play("Karel")
    with monkeypatch.context() as patch:
        patch.setattr(*broken, fail)
        faulty = call().play("Anna")
        faulty.type("x")
        faulty.pass_time(1)
    assert faulty.saw(player.FAULT)
    assert faulty.saw("\x1b[?1049l")
    assert [session.name for session in world.hall.sessions if session.connection] == ["Karel"]
    sound.type("tstill here\r")
    sound.pass_time(1)
    assert sound.saw("still here")
    assert not sound.saw(player.FAULT)


def test_nothing_of_a_closed_session_stays_behind(world, call):
    timers, windows = len(world.clock.getDelayedCalls()), []
    for name in "Anna", "Karel":
        caller = call().play(name)
        windows.append(weakref.ref(caller.server.service.session.player._app.window))
        caller.server.connectionLost()
        caller.pass_time(2)
    gc.collect()
    assert windows[0]() is None
    assert len(world.clock.getDelayedCalls()) == timers
    assert not world.front.connections


def test_old_frames_are_not_kept(call):
    def surfaces():
        gc.collect()
        return sum(type(each) is Surface for each in gc.get_objects())

    caller = call().play("Anna")
    caller.type("\x1bOQlobby create voleny\r\x1bOQ")
    caller.pass_time(1)
    assert caller.saw("Waiting")
    before = surfaces()
    for _ in range(10):
        caller.type("\f")
        caller.pass_time(0.2, steps=5)
    assert surfaces() <= before
