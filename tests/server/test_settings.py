"""Flags and the config file together."""

import re
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from twisted.python.usage import UsageError

from harness.certificates import make_certificate
from tests.server.test_options import LINE, parse


@pytest.fixture
def configured(tmp_path):
    def configured(text, *flags):
        (tmp_path / "marias.toml").write_text(text)
        return parse("--config", tmp_path / "marias.toml", *flags)

    return configured


def endpoints(config):
    return {each.front_end.name: list(map(str, each.endpoints)) for each in config.front_ends}


def test_keys_do_what_their_flags_do(configured):
    text = 'web = 80\nweb_prefix = "a"\nrules = ["betl=9"]\nannounce = true\nkeep-days = 3'
    flags = "--web=80", "--web-prefix=a", "--rules=betl=9", "--announce", "--keep-days=3"
    by_flags = parse(*flags)
    assert configured(text).by_flag == by_flags.by_flag != parse().by_flag
    assert (by_flags.hall.keep_days, by_flags.announce) == (3, True)


def test_a_flag_replaces_the_whole_value_of_its_key(configured):
    config = configured(
        "listen = [1, 2]\nbot-delay = 2\nmax-players = 5", "--listen=3", "--bot-delay=0"
    )
    assert endpoints(config) == {"listen": ["tcp:3"]}
    assert (config.hall.bot_delay, config.max_players) == (0, 5)


@pytest.mark.parametrize("key", ["web-proxy", "rules", "deals", "bot-delay"])
def test_a_complaint_does_not_quote_a_whole_long_value(configured, key):
    with pytest.raises(UsageError, match=rf"line 1: {key}.{{,500}}$"):
        configured(f'{key} = "{"x" * 3000}"')


def test_an_empty_list_turns_the_default_port_off(configured):
    assert endpoints(configured("listen = []\nweb = 80")) == {"web": ["tcp:80"]}


def test_paths_start_at_the_file_and_those_of_flags_at_the_working_directory(configured, tmp_path):
    (tmp_path / "deals").write_text(LINE)
    text = 'data = "d"\ndeals = "deals"\nlisten = ["unix:a:mode=600", "unix:/b"]'
    config = configured(text)
    assert (config.data, len(config.hall.prepared_deals["voleny"])) == (tmp_path / "d", 1)
    assert endpoints(config) == {"listen": [f"unix:{tmp_path}/a:mode=600", "unix:/b"]}
    assert configured(text, "--data", "d").data == Path.cwd() / "d"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("web-prefx = 1", "unknown key 'web-prefx' (the nearest is web-prefix)"),
        ("bot-delay = 61", "bot-delay: it must be a number of seconds from 0 to 60, not '61'"),
        ('rules = "betl=lots"', "rules: the option cannot have that value"),
        ('deals = "/missing"', "deals /missing: No such file or directory"),
        ("ssh-max = 3", "ssh-max needs --ssh"),
        ('listen = "TLS+3211"', "listen needs --tls-cert for its tls+ endpoint"),
        ('tls-cert = "a"', "tls-cert needs an endpoint such as tls+tcp:3211"),
    ],
)
def test_a_bad_value_is_named_with_file_and_line(configured, line, complaint):
    with pytest.raises(UsageError, match=re.escape(f"marias.toml: line 2: {complaint}")):
        configured(f"# Ours\n{line}")


@pytest.mark.parametrize(
    ("file", "complaint"), [("/missing", "No such file"), ("/dev/zero", "line 1: longer than")]
)
def test_a_file_that_cannot_be_read_is_named(file, complaint):
    with pytest.raises(UsageError, match=f"^{file}: {complaint}"):
        parse("--config", file)


@pytest.mark.parametrize(
    ("certificate", "key", "complaint"),
    [
        ("server.crt", "missing", "--tls-key .*/missing: No such file or directory"),
        ("server.crt", ".", "--tls-key .*: Is a directory"),
        ("server.crt", "other.key", "--tls-key .*/other.key: the key does not belong"),
        ("server.crt", "locked.key", "--tls-key .*/locked.key: the key has a passphrase"),
        ("server.crt", "server.crt", "--tls-key .*/server.crt: not a private key in PEM format"),
        ("server.key", "server.key", "--tls-cert .*/server.key: not a certificate in PEM format"),
        ("/dev/zero", "server.key", "--tls-cert /dev/zero: longer than"),
    ],
)
def test_a_bad_certificate_or_key_is_named(tmp_path, certificate, key, complaint):
    make_certificate(tmp_path, "other")
    locked = make_certificate(tmp_path).key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(b"secret"),
    )
    (tmp_path / "locked.key").write_bytes(locked)
    with pytest.raises(UsageError, match=f"^{complaint}"):
        parse("--listen=tls+0", "--tls-cert", tmp_path / certificate, "--tls-key", tmp_path / key)


def test_the_check_finds_a_bad_endpoint_and_takes_nothing(configured, tmp_path, capsys):
    with pytest.raises(UsageError, match="line 1: web carrier:pigeon is not an endpoint"):
        configured('web = "carrier:pigeon"', "--check")
    with pytest.raises(SystemExit) as stop:
        configured('data = "d"\nlisten = ["unix:a", "systemd:name=plain"]', "--check")
    assert (stop.value.code, capsys.readouterr().out) == (None, "The settings are in order.\n")
    assert [path.name for path in tmp_path.iterdir()] == ["marias.toml"]


def test_the_check_finds_a_file_in_the_data_folders_place(configured):
    with pytest.raises(UsageError, match=r"not a folder: .*marias\.toml"):
        configured('data = "marias.toml"', "--check")
