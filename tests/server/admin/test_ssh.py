"""`--manhole`, with the real daemon and the real OpenSSH client."""

import signal
import stat
import subprocess

import pytest

from harness.daemon import BIN, PATIENCE, eventually
from harness.openssh import SshDaemon, SshTerminal, fingerprint, make_key, need_openssh
from marias.server.admin import MAX_SCRIPT


class ManholeDaemon(SshDaemon):
    flag, service = "--manhole", "SshManhole"

    def __init__(self, folder):
        self.key = make_key(folder / "key")
        public = " ".join((folder / "key.pub").read_text().split()[:2])
        (folder / "admins").write_text(f"{public} eva@home\n")
        super().__init__(folder, "--manhole-keys", "admins")

    def ask(self, *command, flags=(), piped=""):
        outcome = self.run(*flags, command=command, keys=[self.key], piped=piped)
        return outcome.returncode, outcome.stdout, outcome.stderr


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    need_openssh()
    with ManholeDaemon(tmp_path_factory.mktemp("manhole")) as running:
        yield running


@pytest.fixture
def terminal(daemon):
    with daemon.terminal("anyone", keys=[daemon.key]) as opened:
        opened.see(">>>")
        yield opened


def test_a_command_prints_its_value_and_is_logged_with_the_key(daemon):
    jiri, ji = daemon.player("Jiří"), daemon.player("Ji")
    assert daemon.ask("kick('Jiří'); players()[0]['name']") == (0, "Ji\n", "")
    assert jiri.rest()[-1] == "serv bye kicked"
    who = f"Manhole ({fingerprint(daemon.key)} eva@home, from 127.0.0.1)"
    assert f"{who} >>> kick('Jiří'); players()[0]['name']\n" in daemon.log

    ji.say("account register four-aces")
    ji.until("account registered")
    password = daemon.ask("reset_password('Ji')")[1].strip()
    assert password in daemon.ask(f"raise KeyError('{password}')")[2]
    assert not any(secret in daemon.log for secret in (password, ji.token, "four-aces"))


@pytest.mark.parametrize(
    ("piped", "outcome"),
    [
        ("\ufeffdef f():\r\n\r\n  return 'ž'\r\nf()", (0, "ž\n", "")),
        ("1\nkick('Nikdo')\n2", (1, "1\n", "Refused: nobody of that name is here: Nikdo\n")),
        ("exit(3)", (3, "", "")),
        ("exit(-1)", (255, "", "")),
        ("", (0, "", "")),
    ],
)
def test_a_piped_script_gives_its_output_errors_and_status(daemon, piped, outcome):
    assert daemon.ask(piped=piped) == outcome


def test_a_piped_script_has_a_limit(daemon):
    refusal = "marias: a script may have at most 100,000 characters\n"
    assert daemon.ask(piped="#" * (MAX_SCRIPT + 1)) == (1, "", refusal)


def test_a_result_larger_than_the_peers_window_arrives_whole(daemon):
    status, output, errors = daemon.ask("'x' * 5_000_000; exit('late')")
    assert (status, len(output), errors) == (1, 5_000_001, "late\n")


def test_the_prompt_completes_follows_the_window_and_remembers(daemon, terminal):
    daemon.player("Žofie")
    terminal.press("mute('zo", "tab", ")", "enter")
    terminal.see("name    žofie")
    terminal.press("abcdefghijklmnopqrstuvwxyz")
    terminal.see(">>> abcdefghijklmnopqrstuvwxyz")
    terminal.resize(20, 24)
    terminal.see(">>> lmnopqrstuvwxyz")
    terminal.press("ctrl c", "\x04")
    assert terminal.exit_status() == 0
    with daemon.terminal("another", keys=[daemon.key]) as later:
        later.see(">>>")
        later.press("up")
        later.see(">>> mute('Žofie')")


def test_ctrl_c_stops_the_waiting(terminal):
    terminal.press("from twisted.internet.defer import Deferred; 6 * 7; Deferred()", "enter")
    terminal.see("42")
    terminal.press("ctrl c", "6 * 9", "enter")
    terminal.see("Interrupted", "54")


def test_ctrl_c_ends_a_command_that_has_a_terminal(daemon):
    command = "from twisted.internet.defer import Deferred; 6 * 7; Deferred()"
    arguments = daemon.arguments("anyone", "-t", keys=[daemon.key])
    with SshTerminal(daemon.folder, *arguments, command) as terminal:
        terminal.see("42")
        terminal.press("ctrl c")
        assert terminal.exit_status() == 130


def test_the_end_of_input_ends_the_prompt_after_what_was_typed(daemon):
    script = "from twisted.internet.task import deferLater\ndeferLater(hall.clock, 0)\n6 * 7\n"
    status, output, _ = daemon.ask(flags=["-tt"], piped=script)
    assert (status, "\n42\n" in output) == (0, True)


def test_a_stranger_is_offered_no_password_and_is_logged(daemon, tmp_path):
    stranger = make_key(tmp_path / "stranger")
    outcome = daemon.run(command=["6 * 7"], keys=[stranger])
    assert (outcome.returncode, outcome.stdout) == (255, "")
    assert "Permission denied (publickey)." in outcome.stderr
    refusal = f"did not let in 127.0.0.1, which offered {fingerprint(stranger)}"
    eventually(lambda: refusal in daemon.log, refusal)


def test_subsystems_forwarding_and_old_algorithms_are_refused(daemon):
    own_port = f"127.0.0.1:{daemon.port}"
    listen = ["-N", "-oExitOnForwardFailure=yes", "-R", f"0:{own_port}"]
    assert "subsystem request failed" in daemon.ask("sftp", flags=["-s"])[2]
    assert "forwarding failed" in daemon.ask(flags=["-W", own_port])[2]
    assert "forwarding failed" in daemon.ask(flags=listen)[2]
    assert "no matching" in daemon.ask(flags=["-oLogLevel=INFO", "-oMACs=hmac-sha1"])[2]


def test_a_stop_ends_the_prompt_and_the_host_key_outlasts_it(daemon, terminal):
    host_key = daemon.data / "manhole_host_ed25519_key"
    assert stat.S_IMODE(host_key.stat().st_mode) == 0o600
    assert f"The manhole's host key is {fingerprint(host_key)}" in daemon.log
    assert daemon.ask("drain(); shutdown()") == (0, "0\n", "")
    assert terminal.exit_status() == 0
    assert daemon.process.wait(PATIENCE) in (0, -signal.SIGTERM)
    assert "Traceback" not in daemon.log
    assert daemon.start().ask("6 * 7", flags=["-oStrictHostKeyChecking=yes"]) == (0, "42\n", "")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "it needs --manhole-keys FILE"),
        (["--manhole-keys", "gone"], "No such file or directory: --manhole-keys /"),
    ],
)
def test_without_keys_the_server_does_not_start(tmp_path, flags, cause):
    local = "tcp:0:interface=127.0.0.1"
    command = [BIN / "twistd", "-n", "--pidfile=", "marias", "--listen", local, "--manhole", local]
    outcome = subprocess.run(
        [*command, *flags], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE
    )
    assert outcome.returncode == 1
    assert outcome.stderr.startswith(f"twistd marias: --manhole: {cause}")
