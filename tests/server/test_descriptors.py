"""Few descriptors, and the systems that have limits of their own."""

import contextlib
import resource
import socket
from types import SimpleNamespace

import pytest
from twisted.internet.selectreactor import SelectReactor

from harness.daemon import run_marias
from harness.web import WebDaemon
from marias.frontends.net import sockets
from marias.server.descriptors import Descriptors

FILES = 256


class ShortDaemon(WebDaemon):
    def command(self):
        return ["sh", "-c", f'ulimit -n {FILES} && exec "$@"', "sh", *super().command()]


@contextlib.contextmanager
def idle(port):
    with contextlib.ExitStack() as held:
        for _ in range(FILES + 50):
            held.enter_context(socket.create_connection(("127.0.0.1", port)))
        yield


def test_idle_http_connections_shut_nobody_out(tmp_path):
    with ShortDaemon(tmp_path) as daemon, idle(daemon.web_port):
        # Connections are accepted in order, so this one follows all the idle ones.
        while daemon_refuses(daemon):
            pass
        anna = daemon.player("Anna")
        anna.say("account register long-enough")
        anna.until("account registered")
        anna.play_against_bots()
        assert "EMFILE" not in daemon.log


def daemon_refuses(daemon):
    try:
        return daemon.fetch("/").status != 200
    except ConnectionError:
        assert daemon.process.poll() is None
        return True


def test_no_crowd_takes_the_descriptors_that_the_server_itself_needs(tmp_path):
    with ShortDaemon(tmp_path) as daemon:
        anna = daemon.player("Anna")
        with idle(daemon.port):
            anna.play_against_bots()
            assert run_marias("admin", "--data", daemon.data, "-c", "6 * 7").stdout == "42\n"
        assert "EMFILE" not in daemon.log


def test_play_opens_no_file_and_imports_nothing(tmp_path):
    """Either would fail when descriptors are short, or after an upgrade in place."""

    def admin(code):
        return run_marias("admin", "--data", daemon.data, "-c", code).stdout

    with WebDaemon(tmp_path) as daemon:
        opened = tmp_path / "opened"
        admin(
            f"import sys; sys.addaudithook(lambda event, what, log=open({str(opened)!r}, 'w', 1): "
            "event in ('open', 'import') and what[0] != '/dev/null' and print(what[0], file=log))"
        )
        for game in ("voleny", "licitovany"):
            player = daemon.websocket()
            player.say("serv hello 2", f"serv newClient {game}", "account register long-enough")
            deal = player.play_against_bots(game, ("strong", "easy"))
            player.say(f"history show {deal}", f"history top {game}", "history stats")
            player.until("history end stats")
        assert daemon.fetch("/").status == 200
        assert opened.read_text() == ""


@pytest.fixture
def macos(monkeypatch):
    """As its setrlimit(2) says: the hard limit is infinite, and the soft one cannot be."""
    limits = [256, resource.RLIM_INFINITY]

    def setrlimit(_, wanted):
        if not 0 <= wanted[0] <= 10240:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    return limits


def test_an_infinite_hard_limit_still_raises_the_soft_one(macos):
    assert Descriptors.raised(object()).limit == macos[0] == 10240


def test_select_is_never_given_a_descriptor_that_it_cannot_take(macos):
    assert Descriptors.raised(SelectReactor.__new__(SelectReactor)).limit == 1024


def test_keep_alive_is_set_under_the_name_that_macos_has(monkeypatch):
    option = socket.TCP_KEEPIDLE if hasattr(socket, "TCP_KEEPIDLE") else socket.TCP_KEEPALIVE
    monkeypatch.delattr(socket, "TCP_KEEPIDLE", raising=False)
    monkeypatch.setattr(socket, "TCP_KEEPALIVE", option, raising=False)
    with socket.socket() as handle:
        sockets.tune(SimpleNamespace(getHandle=lambda: handle))
        assert handle.getsockopt(socket.IPPROTO_TCP, option) == 60
