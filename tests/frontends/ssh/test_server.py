"""What the server offers over SSH, what it refuses, and what it keeps."""

import stat
import subprocess
from pathlib import Path

import pytest

from harness.company import sit_with_bots
from harness.daemon import BIN, eventually
from harness.openssh import SshDaemon, fingerprint
from marias.frontends.ssh.listener import CROWDED, FULL
from marias.frontends.ssh.player_channel import NEEDS_TERMINAL, ONLY_THE_GAME

HOST_KEY_NAME = "ssh_host_ed25519_key"


def test_a_session_without_a_terminal_gets_one_line(club):
    outcome = club.run()
    assert (outcome.returncode, outcome.stdout) == (1, NEEDS_TERMINAL + "\n")


def test_a_command_gets_one_line_and_is_not_run(club, tmp_path):
    outcome = club.run(command=["touch", tmp_path / "trace"])
    assert (outcome.returncode, outcome.stdout) == (1, ONLY_THE_GAME + "\n")
    assert not (tmp_path / "trace").exists()


def test_subsystems_and_forwarding_are_refused(club, tmp_path):
    own_port = f"127.0.0.1:{club.port}"
    listen = ("-N", "-oExitOnForwardFailure=yes", "-R")
    assert "subsystem request failed" in club.run("-s", command=["sftp"]).stderr
    assert "forwarding failed" in club.run("-W", own_port).stderr
    assert "forwarding failed" in club.run(*listen, f"0:{own_port}").stderr
    assert "forwarding failed" in club.run(*listen, f"{tmp_path}/socket:{own_port}").stderr
    assert "Traceback" not in club.log


@pytest.mark.parametrize(
    "option",
    ["Ciphers=aes256-cbc,3des-cbc", "MACs=hmac-sha1", "KexAlgorithms=diffie-hellman-group14-sha1"],
)
def test_old_algorithms_are_not_offered(club, option):
    assert "no matching" in club.run("-oLogLevel=INFO", f"-o{option}").stderr


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="only Linux lists descriptors")
def test_a_closed_session_frees_its_descriptors_at_once(ssh, club):
    def descriptors():
        return len(list(Path(f"/proc/{club.process.pid}/fd").iterdir()))

    def visit(name):
        guest = ssh(name)
        guest.see("New table")
        return guest

    visit("Earlier").drop()
    before = descriptors()
    for guest in [visit(f"Passer{number}") for number in range(4)]:
        guest.drop()
    eventually(lambda: descriptors() <= before, "the descriptors to close")


def test_the_caps_hold_and_a_restart_keeps_the_host_key_and_a_guests_seat(ssh, key, tmp_path):
    mine = key()
    with SshDaemon(tmp_path / "own", "--ssh-max-per-address", 1) as daemon:
        host_key = daemon.data / HOST_KEY_NAME
        assert stat.S_IMODE(host_key.stat().st_mode) == 0o600
        assert fingerprint(host_key) in daemon.log
        guest = ssh("Stayer", keys=[mine], at=daemon)
        guest.see("New table")
        assert CROWDED in daemon.run().stderr
        sit_with_bots(guest)
        daemon.stop()
        assert guest.exit_status() == 0
        assert guest.restored
        assert "Traceback" not in daemon.log

        daemon.flags[:2] = ["--ssh-max", "1"]
        daemon.start()
        ssh("Stayer", "-oStrictHostKeyChecking=yes", keys=[mine], at=daemon).see("Ready to play?")
        assert FULL in daemon.run().stderr


def test_a_damaged_host_key_stops_the_start_with_one_line(tmp_path):
    (tmp_path / HOST_KEY_NAME).write_text("half a key")
    local = "tcp:0:interface=127.0.0.1"
    flags = ["--data", tmp_path, "--listen", local, "--ssh", local]
    command = [BIN / "twistd", "--nodaemon", "--pidfile=", "marias", *flags]
    outcome = subprocess.run(command, capture_output=True, text=True)
    assert outcome.returncode == 1
    assert outcome.stderr.startswith("twistd marias: --ssh: not a private ed25519 key")
