"""`--web` as programs meet it: requests, WebSockets and flags."""

import gzip
import json
import re

import pytest
from twisted.python.usage import UsageError
from wsproto import events

from harness.daemon import Client
from harness.web import WebDaemon
from marias import tap
from marias.frontends.web.files import page_files

PATH = "/cards/ws"


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    flags = ("--web-prefix", "cards", "--web-origin", "https://club.example")
    with WebDaemon(tmp_path_factory.mktemp("daemon"), *flags) as running:
        yield running


def named(client, name):
    client.say("serv hello 2", f"serv newClient {name}")
    client.until("serv session .*")
    return client


def test_the_page_comes_with_a_strict_policy(daemon):
    page = daemon.fetch("/cards/")
    policy = page.headers["Content-Security-Policy"]
    assert b"<!doctype html>" in page.body
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_file_is_compressed_if_wanted_and_not_sent_twice(daemon):
    plain = daemon.fetch("/cards/main.js", Accept_Encoding="gzip;q=0")
    packed = daemon.fetch("/cards/main.js", Accept_Encoding="br, gzip;q=0.5")
    again = daemon.fetch("/cards/main.js", If_None_Match=plain.headers["ETag"])
    assert gzip.decompress(packed.body) == plain.body
    assert (again.status, again.body) == (304, b"")


def test_the_terminal_clients_catalogues_are_served(daemon):
    czech = json.loads(daemon.fetch("/cards/locale/cs.json").body)
    assert czech["messages"]["Your name"] != ["Your name"]
    assert czech["plurals"][:6] == [2, 0, 1, 1, 1, 2]


def test_the_page_names_no_other_host():
    files = (file for path, file in page_files().items() if not re.search("locale|png$", path))
    texts = (file.plain.decode() for file in files)
    urls = {url for text in texts for url in re.findall(r"\w+://[\w./]+", text)}
    assert urls == {"http://www.w3.org/2000/svg"}


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("HEAD", "/cards/?from=mail", 200),
        ("GET", "/cards", 302),
        ("GET", "/", 404),
        ("GET", "/cards/../site.py", 404),
        ("GET", "/cards/table/", 404),
        ("GET", PATH, 400),
        ("DELETE", "/cards/", 405),
    ],
)
def test_each_request_gets_its_status(daemon, method, path, status):
    assert daemon.fetch(path, method).status == status


@pytest.mark.parametrize("header", ["Content-Length: 9999999999", "Transfer-Encoding: chunked"])
def test_a_request_with_a_body_is_refused_before_the_body_is_read(daemon, header):
    client = Client(daemon.web_port)
    client.say("POST /cards/ HTTP/1.1\r", f"{header}\r", "\r")
    assert " 413 " in client.rest()[0]
    client.close()


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://127.0.0.1:{port}", 101),
        ("https://club.example", 101),
        ("http://club.example", 403),
        ("http://127.0.0.1:1", 403),
        ("null", 403),
    ],
)
def test_only_our_own_and_the_named_origins_may_connect(daemon, origin, status):
    assert daemon.websocket(PATH, Origin=origin.format(port=daemon.web_port)).status == status


def test_a_websocket_player_meets_a_tcp_player(daemon):
    web, tcp = named(daemon.websocket(PATH), "Žofie"), daemon.player("Ben")
    web.send(
        events.TextMessage("chat to Ben příliš ", message_finished=False),
        events.TextMessage("žluťoučký\r\n"),
    )
    assert tcp.until("chat from .*") == "chat from Žofie příliš žluťoučký"


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (events.TextMessage("ž" * 513, message_finished=False), 1009),
        (events.TextMessage("serv hello 2\nserv ping"), 1008),
        (events.BytesMessage(b"serv hello 2"), 1003),
        (events.CloseConnection(1001), 1001),
    ],
)
def test_anything_but_a_line_closes_the_websocket(daemon, message, code):
    client = daemon.websocket(PATH)
    client.read()
    client.send(message)
    assert (client.rest(), client.close_code) == ([], code)


def test_a_line_of_the_greatest_length_is_taken(daemon):
    client = daemon.websocket(PATH)
    client.say("serv hello 2".ljust(1024))
    client.until("serv hello 2 .*")


@pytest.mark.parametrize(("headers", "limited"), [({}, False), ({"Via": "1.1 proxy"}, True)])
def test_loopback_has_rate_limits_unless_it_is_direct(daemon, headers, limited):
    client = daemon.websocket(PATH, **headers)
    client.say("serv hello 2", *["serv ping"] * 300, "the end")
    replies = list(iter(lambda: (client.read() or "").split()[1:3], ["badCmd", "unknown"]))
    assert (["why", "tooFast"] in replies) == limited


def test_websockets_count_as_players_and_hear_the_goodbye(tmp_path):
    with WebDaemon(tmp_path, "--max-players", "1") as daemon:
        player = named(daemon.websocket(), "Anna")
        assert daemon.connect().read() == "serv connRefused"
        daemon.stop()
        assert (player.rest(), player.close_code) == (["serv bye shutdown"], 1000)


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        ("--web 0 --web-prefix /a/../b", "--web-prefix: '/a/../b' is not a path"),
        ("--web 0 --web-proxy nginx", "--web-proxy: 'nginx' is not an IP address"),
        ("--web 0 --web-origin example.org", "--web-origin: 'example.org' is not an origin"),
        ("--web-proxy ::1", "--web-proxy needs --web"),
    ],
)
def test_a_bad_flag_names_its_fault(flags, error):
    with pytest.raises(UsageError, match=re.escape(error)):
        tap.Options().parseOptions(flags.split())


def test_every_ping_of_a_burst_gets_its_pong(daemon):
    client = daemon.websocket(PATH)
    payloads = [b"%0125d" % number for number in range(600)]
    client.send(*map(events.Ping, payloads), events.TextMessage("serv hello 2"))
    pongs = []
    while "serv hello" not in getattr(event := client.next_event(), "data", ""):
        pongs += [event.payload] if isinstance(event, events.Pong) else []
    assert pongs == payloads


UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec_WebSocket_Key": "A" * 22 + "=="}


def test_only_get_upgrades(daemon):
    assert daemon.fetch(PATH, **UPGRADE, Sec_WebSocket_Version="13").status == 101
    response = daemon.fetch(PATH, "HEAD", **UPGRADE, Sec_WebSocket_Version="13")
    assert (response.status, response.getheader("Allow")) == (405, "GET")


def test_a_wrong_websocket_version_is_told_the_right_one(daemon):
    response = daemon.fetch(PATH, **UPGRADE, Sec_WebSocket_Version="8")
    assert (response.status, response.getheader("Sec-WebSocket-Version")) == (426, "13")
