"""The units, socket activation and an upgrade."""

import os
import re
import shutil
import socket
import subprocess

import pytest
from twisted.internet.testing import MemoryReactorClock

from harness.activated import DEPLOY, ActivatedDaemon, setting, unit
from harness.certificates import make_certificate
from harness.daemon import PATIENCE
from harness.needs import missing
from marias.server.config import StartError
from marias.server.service import ServerService
from tests.server.test_options import parse

SOCKETS = [path.name for path in DEPLOY.glob("*.socket")]
WORKER = "marias-worker@.service"


@pytest.fixture
def analyze(tmp_path):
    if shutil.which("systemd-analyze") is None:
        missing("systemd-analyze is not installed")

    def analyze(*arguments):
        command = ["systemd-analyze", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    for name in ("marias.service", WORKER, *SOCKETS):
        (tmp_path / name).write_text(unit(name))
    return analyze


def test_the_units_are_valid(analyze):
    result = analyze(
        "verify", "./marias.service", f"./{WORKER}", *(f"./{name}" for name in SOCKETS)
    )
    # An unknown key is only a warning, and the machine's own units may draw some too.
    assert "marias" not in result.stdout + result.stderr
    assert result.returncode == 0


@pytest.mark.parametrize("name", SOCKETS)
def test_starting_the_service_starts_every_enabled_socket(name):
    required = name in setting("marias.service", "Requires").split()
    assert required or "marias.service" in setting(name, "WantedBy").split()


@pytest.mark.parametrize("name", ["marias.service", WORKER])
def test_the_service_is_hardened(analyze, name):
    result = analyze("security", "--offline=true", "--threshold=15", f"./{name}")
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_example_with_every_key_uncommented_names_the_sockets_of_the_units(tmp_path):
    text = re.sub("^listen.*", "", (DEPLOY / "marias.toml").read_text(), flags=re.MULTILINE)
    (file := tmp_path / "marias.toml").write_text(re.sub(r"# (?=[\w.-]+ = |\[)", "", text))
    certificate = make_certificate(tmp_path)
    certificate.path.rename(tmp_path / "fullchain.pem")
    certificate.key_path.rename(tmp_path / "privkey.pem")
    endpoints = [str(end) for each in parse("--config", file).front_ends for end in each.endpoints]
    named = set(re.findall(r"systemd:name=(\w+)", " ".join(endpoints)))
    assert named == {setting(name, "FileDescriptorName") for name in SOCKETS}


def test_a_socket_that_was_not_passed_is_named(monkeypatch):
    monkeypatch.setenv("LISTEN_FDNAMES", "plain:tls")
    server = ServerService(MemoryReactorClock(), parse("--listen", "systemd:name=plane"))
    with pytest.raises(StartError, match=r"no such socket \(passed: plain, tls\)"):
        server.claim()


def test_an_upgrade_refuses_nobody_and_the_deal_goes_on(tmp_path):
    manager = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    manager.bind(address := f"\0{tmp_path.name}-{os.getpid()}")
    manager.settimeout(PATIENCE)
    daemon = ActivatedDaemon(tmp_path, {"NOTIFY_SOCKET": address.replace("\0", "@")})
    turns, early = [], []

    def choose(turn):
        turns.append(turn)
        if len(turns) == 3:
            daemon.stop()
            early.append(daemon.connect())
            daemon.start()
        return turn.suggestion()

    with manager, daemon:
        assert manager.recv(99) == b"READY=1"
        assert len(daemon.play(choose, deals=1)) == 1
        assert early[0].read() == "serv connAccepted"
        assert "with 1 tables restored" in daemon.log
        assert [manager.recv(99), manager.recv(99)] == [b"STOPPING=1", b"READY=1"]
