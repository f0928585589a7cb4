"""Real multicast DNS on loopback. Other servers may be announced there too."""

import os
import socket
import threading
from ipaddress import IPv4Address

import pytest
from twisted.internet import reactor
from twisted.logger import capturedLogs, formatEvent
from zeroconf import DNSOutgoing, ServiceInfo, Zeroconf

from harness.daemon import Daemon, eventually, run_marias
from harness.reactor import finish, turn_until
from harness.world import World
from marias.cli import main
from marias.server.lan import browse
from marias.server.lan.announce import Announcer, Hosting, hosting_in, server_name
from marias.server.lan.browse import MAX_SERVERS, Browser, FoundServer
from marias.server.lan.interfaces import INTERFACES_VARIABLE

PORT = 20000 + os.getpid() % 20000
_RESPONSE = 0x8400


@pytest.fixture
def reports():
    """Every list that a running browser has reported."""
    lists = [[]]

    def note(servers):
        assert threading.current_thread() is threading.main_thread()
        lists.append(servers)

    browser = Browser(reactor, note)
    browser.start()
    yield lists
    finish(browser.stop())


@pytest.fixture
def announce():
    announcers = []

    def start(port, **options):
        announcers.append(Announcer(port, **options))
        announcers[-1].startService()
        return announcers[-1]

    yield start
    for stopped in [announcer.stopService() for announcer in announcers if announcer.running]:
        finish(stopped)


@pytest.fixture
def stranger(monkeypatch):
    """Sends announcements past zeroconf's checks, of a type that only later browsers here seek."""
    kind = f"_test{os.getpid()}._tcp.local."
    monkeypatch.setattr(browse, "SERVICE_TYPE", kind)
    with Zeroconf(["127.0.0.1"]) as zeroconf:

        def send(name, port, address="127.0.0.1", text=b"", whole=True):
            packed = [IPv4Address(address).packed]
            service = ServiceInfo(
                kind, f"x.{kind}", port, addresses=packed, properties=text, server=f"x{port}.local."
            )
            service.name = f"{name}.{kind}"
            packet = DNSOutgoing(_RESPONSE)
            records = service.dns_pointer(), service.dns_service(), service.dns_text()
            for record in (*records, *service.dns_addresses()) if whole else records[:1]:
                packet.add_answer_at_time(record, 0)
            zeroconf.send(packet)

        yield send


def on_ports(servers, *ports):
    return [server for server in servers if server.port in ports]


def test_servers_of_one_machine_are_found_apart_and_each_says_goodbye(reports, announce):
    first, second = (
        FoundServer(server_name(socket.gethostname(), port), "127.0.0.1", port)
        for port in (PORT, PORT + 1)
    )
    leaving = announce(PORT)
    announce(PORT + 1)
    turn_until(lambda: on_ports(reports[-1], PORT, PORT + 1) == [first, second])
    assert first.name != second.name

    finish(leaving.stopService())
    turn_until(lambda: on_ports(reports[-1], PORT, PORT + 1) == [second])


def test_discover_lists_a_daemon_only_if_it_was_asked_to_announce_itself(tmp_path):
    with Daemon(tmp_path / "quiet") as quiet, Daemon(tmp_path / "loud", "--announce") as loud:
        name = server_name(socket.gethostname(), loud.port)
        line = f"{f'127.0.0.1:{loud.port}':21}  {name}\n"
        listing = eventually(lambda: line in (found := run_marias("discover").stdout) and found)
        assert f":{quiet.port} " not in listing


def test_the_list_follows_who_hosts_which_game(reports, announce):
    hosting = [Hosting()]
    announce(PORT, hosting=lambda: hosting[-1])
    for news in (Hosting(), Hosting("Jiří", "voleny"), Hosting("Eva", "maumau")):
        hosting.append(news)
        turn_until(lambda now=news: [each[3:] for each in on_ports(reports[-1], PORT)] == [now])


def test_the_text_record_of_a_server_without_tables_is_not_empty(reports, announce):
    announce(PORT)
    turn_until(lambda: on_ports(reports[-1], PORT))
    kind, name = browse.SERVICE_TYPE, server_name(socket.gethostname(), PORT)
    with Zeroconf(["127.0.0.1"]) as zeroconf:
        assert zeroconf.get_service_info(kind, f"{name}.{kind}", 10_000).text == b"\x09txtvers=1"


def test_a_private_table_is_never_announced(tmp_path):
    world = World(tmp_path)
    world.player("Anna").say("lobby create voleny private=yes")
    assert hosting_in(world.hall.lobby) == Hosting()
    world.player("Eva").say("lobby create maumau")
    assert hosting_in(world.hall.lobby) == Hosting("Eva", "maumau")
    world.store.close()


def test_a_strangers_text_record_is_cleaned(stranger, reports):
    def announced_and_found():
        stranger("odd", PORT, text={"PLAYER": b"a\x1b\xff" + b"b" * 200, "game": None})
        return on_ports(reports[-1], PORT)

    turn_until(announced_and_found)
    assert on_ports(reports[-1], PORT)[0][3:] == ("a\ufffd" + "b" * 61, "")


def test_unsound_announcements_are_cleaned_or_ignored(stranger, reports):
    def announced_and_found():
        stranger("bell\a", PORT)
        stranger("nowhere", PORT + 1, "0.0.0.0")
        stranger("no port", 0)
        stranger("U \x9b2J\u202eJiřího", PORT + 2)
        return on_ports(reports[-1], PORT + 2)

    turn_until(announced_and_found)
    assert reports[-1] == [FoundServer("U 2JJiřího", "127.0.0.1", PORT + 2)]


def test_a_server_that_never_answers_keeps_no_other_waiting(stranger, monkeypatch):
    monkeypatch.setattr(browse, "_LOOKUP_MILLISECONDS", 5000)
    asked, answered = [], []
    get_service_info = Zeroconf.get_service_info

    def noted(zeroconf, kind, name, timeout):
        asked.append(name.partition(".")[0])
        service = get_service_info(zeroconf, kind, name, timeout)
        answered.append(name.partition(".")[0])
        return service

    monkeypatch.setattr(Zeroconf, "get_service_info", noted)
    browser = Browser(reactor, lambda _: None)
    browser.start()
    turn_until(lambda: stranger("mute", PORT, whole=False) or asked)
    turn_until(lambda: stranger("sound", PORT + 1) or "sound" in answered)
    finish(browser.stop())
    assert answered[0] == "sound"


def test_a_flood_of_announcements_fills_the_list_and_no_more(stranger, reports):
    def flooded():
        for number in range(2 * MAX_SERVERS):
            stranger(f"flood {number}", PORT + 10 + number)
        return len(reports[-1]) >= MAX_SERVERS

    turn_until(flooded)
    # Packets are read in order, so once this move is seen, the whole flood has been.
    moved = reports[-1][0]
    turn_until(lambda: stranger(moved.name, PORT + 9) or on_ports(reports[-1], PORT + 9))
    assert max(map(len, reports)) == MAX_SERVERS


def test_an_announcer_starts_no_thread_early_and_leaves_none_behind():
    before = set(threading.enumerate())
    announcer = Announcer(PORT)
    assert set(threading.enumerate()) <= before
    announcer.startService()
    assert set(threading.enumerate()) - before
    finish(announcer.stopService())
    turn_until(lambda: set(threading.enumerate()) <= before)


def test_a_failure_to_announce_is_one_line_in_the_log(monkeypatch, announce):
    monkeypatch.setenv(INTERFACES_VARIABLE, "wifi")
    with capturedLogs() as events:
        announcer = announce(PORT)
        turn_until(lambda: events)
        finish(announcer.stopService())
    (line,) = map(formatEvent, events)
    assert line.startswith(f"Not announced on the LAN: {INTERFACES_VARIABLE} names 'wifi'")


def test_a_stopped_browser_reports_nothing_more(monkeypatch):
    monkeypatch.setenv(INTERFACES_VARIABLE, "wifi")
    heard = []
    browser = Browser(reactor, heard.append, heard.append)
    browser.start()
    finish(browser.stop())
    assert heard == []


def test_discover_says_at_once_why_it_cannot_search(monkeypatch):
    monkeypatch.setenv(INTERFACES_VARIABLE, "wifi")
    result = run_marias("discover", "--timeout", "3600")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert result.stderr.startswith("marias: cannot search the local network: ")


@pytest.mark.parametrize("timeout", ["0", "-1", "nan", "inf", "soon"])
def test_discover_refuses_a_senseless_timeout(timeout, capsys):
    with pytest.raises(SystemExit):
        main(["discover", "--timeout", timeout])
    assert f"'{timeout}' is not a number of seconds" in capsys.readouterr().err
