"""One daemon with a config file, TLS and a JSON log, which is sent SIGHUP again and again."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
from contextlib import closing

import pytest

from harness.certificates import make_certificate
from harness.daemon import PATIENCE, Client, Daemon
from harness.web import WebSocketClient

pytestmark = pytest.mark.xdist_group("reload")

BASE = """
web = "tls+tcp:0:interface=127.0.0.1"
tls-cert = "server.crt"
tls-key = "server.key"
log-format = "json"
"""


class SecureDaemon(Daemon):
    def __init__(self, folder):
        self.file = folder / "marias.toml"
        super().__init__(folder, "--config", self.file, "--listen", "tls+tcp:0:interface=127.0.0.1")
        self.file.write_text(BASE)
        self.root = make_certificate(folder, "root")
        self.tls = self.root.client_context()
        self.renew()

    def renew(self):
        issued = make_certificate(self.folder, issuer=self.root)
        issued.path.write_bytes(issued.path.read_bytes() + self.root.path.read_bytes())
        return issued

    def configure(self, text):
        self.file.write_text(text + BASE)
        return self.reload()

    def port_of(self, factory):
        return int(re.search(rf"{factory} \(TLS\) starting on (\d+)", self.log)[1])

    def connect(self):
        self._clients.append(Client(self.port_of("LineFactory"), self.tls))
        return self._clients[-1]

    def fetch(self, path):
        place = "127.0.0.1", self.port_of("Site")
        with closing(http.client.HTTPSConnection(*place, context=self.tls)) as connection:
            connection.request("GET", path)
            return connection.getresponse().status


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with SecureDaemon(tmp_path_factory.mktemp("daemon")) as daemon:
        yield daemon


@pytest.fixture
def daemon(running):
    yield running
    running.hang_up()
    running.renew()
    running.configure("")


def rules_of_a_new_table(player):
    player.say("lobby create voleny", "lobby leave")
    return player.until("table rules .*").split()


def test_a_reload_applies_what_it_can_and_names_the_rest(daemon):
    anna = daemon.player("Anna")
    logged = daemon.configure('rules = "betl=77"\nweb-prefix = "cards"\nssh = "unix:ssh"')
    assert "Reloaded, with changes to: rules, web-prefix" in logged
    assert "A restart is needed to change: ssh" in logged
    assert "betl=77" in rules_of_a_new_table(anna)
    assert (daemon.fetch("/"), daemon.fetch("/cards/")) == (404, 200)
    again = daemon.reload()
    assert "changes to: nothing" in again
    assert "A restart is needed to change: ssh" in again


@pytest.mark.parametrize(
    ("name", "line", "complaint"),
    [
        ("Ben", "max-playrs = 1", "unknown key 'max-playrs' (the nearest is max-players)"),
        ("Bára", 'ssh = "carrier:pigeon"', "ssh carrier:pigeon is not an endpoint"),
    ],
)
def test_a_bad_file_changes_nothing(daemon, name, line, complaint):
    assert f"marias.toml: line 2: {complaint}" in daemon.configure(f'rules = "betl=77"\n{line}')
    assert "betl=77" not in rules_of_a_new_table(daemon.player(name))


def test_a_lower_limit_refuses_newcomers_and_drops_nobody(daemon):
    players = [daemon.player(name) for name in ("Cyril", "Dana")]
    daemon.configure("max-players = 1")
    newcomer = daemon.connect()
    newcomer.say("serv newClient Emil")
    assert newcomer.rest()[-1] == "serv connRefused"
    for player in players:
        player.say("serv ping")
        player.until("serv pong")


def test_a_new_certificate_is_for_new_connections_and_the_old_ones_go_on(daemon):
    with closing(WebSocketClient(daemon.port_of("Site"), "/ws", {}, daemon.tls)) as browser:
        browser.say("serv hello 2", "serv newClient Filip")
        players, renewed = [browser, daemon.player("Gita")], daemon.renew()
        logged = daemon.reload()
        assert "changes to: tls-cert" in logged
        assert f"SHA-256 fingerprint {renewed.fingerprint}" in logged
        assert (
            daemon.connect()
            .socket.getpeercert()["serialNumber"]
            .endswith(f"{renewed.x509.serial_number:X}")
        )
        for player in players:
            player.say("serv ping")
            player.until("serv pong")


def test_a_half_renewed_certificate_leaves_the_old_one_in_use(daemon):
    (daemon.folder / "server.key").write_bytes(daemon.root.key_path.read_bytes())
    assert "the key does not belong" in daemon.reload()
    assert daemon.connect().read() == "serv connAccepted"


def test_a_browser_that_never_reads_is_dropped(daemon):
    with closing(WebSocketClient(daemon.port_of("Site"), "/ws", {}, daemon.tls)) as deaf:
        deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.say("serv hello 2", "serv newClient Deaf")
        deaf.until("serv session .*")
        ivan = daemon.player("Ivan")
        for _ in range(500):
            ivan.say(*[f"chat to Deaf {'x' * 1000}"] * 50)
            replies = [ivan.read() for _ in range(50)]
            if any(line.startswith("serv why notHere") for line in replies):
                return
        pytest.fail("25 MB were kept for a browser that does not read")


def test_every_line_of_the_log_is_an_object_without_secrets(daemon):
    hana = daemon.player("Hana")
    hana.say("account register correct-horse")
    hana.until("account registered")
    records = [json.loads(line) for line in daemon.log.splitlines()]
    assert {tuple(record) for record in records} == {("time", "level", "message", "fields")}
    (start,) = (record for record in records if " serves " in record["message"])
    assert (start["level"], start["fields"]["tables"]) == ("info", 0)
    assert hana.token not in daemon.log
    assert "correct-horse" not in daemon.log


def test_a_server_whose_terminal_is_closed_stops(tmp_path):
    window, terminal = os.openpty()
    server = subprocess.Popen(Daemon(tmp_path).command(), stdout=terminal, stderr=terminal)
    os.close(terminal)
    try:
        with os.fdopen(window, "rb") as shown:
            assert any(b" serves " in line for line in shown)
            server.send_signal(signal.SIGHUP)
            assert any(b"Reloaded" in line for line in shown)
        server.send_signal(signal.SIGHUP)
        assert server.wait(PATIENCE) == -signal.SIGTERM
    finally:
        server.kill()
