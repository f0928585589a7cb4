import json
import stat

import pytest

from marias.client.connection.address import Address
from marias.client.settings.files import config_folder
from marias.client.settings.saved_sessions import SavedSession, SavedSessionFiles
from marias.client.settings.settings import SavedServer, Settings, SettingsFile

SAVED = SavedSession("club:3210", "club", "Ana", "../../token", "voleny")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "marias" / "settings.json"


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Club.Example ", ("club.example", 3210)),
        ("club : 99", ("club", 99)),
        ("::1", ("::1", 3210)),
        ("[::1]:99", ("::1", 99)),
        ("hospůdka.example:", ("hospůdka.example", 3210)),
        (" TLS://Club/ ", ("club", 3211, True)),
        ("tls://[::1]:99", ("::1", 99, True)),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, address):
    assert Address.parse(typed) == Address(*address)
    assert Address.parse(str(Address(*address))) == Address(*address)


@pytest.mark.parametrize(
    "typed", ["", ":1", "a b", "a..b", "a:0", "a:65536", "a:x", "http://a:1", "tls://", "tls://a/b"]
)
def test_a_bad_address_is_refused(typed):
    with pytest.raises(ValueError, match=r"address|port"):
        Address.parse(typed)


@pytest.mark.parametrize("typed", ["[fe80::1%\x1b]:7", "fe80::1%a b", "-" * 999, "a:" + "9" * 999])
def test_an_address_brings_nothing_odd_or_endless_to_the_screen(typed):
    with pytest.raises(ValueError, match=r"^[ -~]{,150}$"):
        Address.parse(typed)
    assert Address.parse("[fe80::1%eth0.2]:7").host == "fe80::1%eth0.2"


def test_a_saved_session_that_is_nested_too_deeply_is_not_on_offer(tmp_path):
    (tmp_path / "deep.json").write_text("[" * 100_000)
    assert SavedSessionFiles(tmp_path).unheld() == []


def test_only_this_machine_counts_as_loopback():
    hosts = "localhost", "127.0.0.2", "::1", "localhost.example", "127.0.0.1.example", "10.0.0.1"
    assert [Address(host).is_loopback for host in hosts] == [True] * 3 + [False] * 3


def test_a_relative_xdg_folder_is_ignored(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", "relative")
    assert config_folder() == tmp_path / ".config" / "marias"


def test_two_clients_keep_each_others_changes(path):
    one, other = SettingsFile(path), SettingsFile(path)
    server = SavedServer("U Černého vola", Address("::1", 99))
    one.set(deck="czech", servers=(server,))
    other.set(skin="light")
    assert SettingsFile(path).current == Settings(deck="czech", skin="light", servers=(server,))


def test_a_linked_file_with_a_bom_and_unknown_keys_stays_so(path, tmp_path):
    target = tmp_path / "dotfile"
    target.write_bytes(b'\xef\xbb\xbf{"future": 1,\r\n"name": "Ana"}\r\n')
    path.parent.mkdir()
    path.symlink_to(target)
    SettingsFile(path).set(bell=False)
    assert json.loads(target.read_text()).items() >= {"future": 1, "bell": False}.items()


@pytest.mark.parametrize("text", ["{", "[]", '{"bell": "no"}', '{"servers": [1]}', "[" * 99_999])
def test_a_damaged_file_is_named_and_left_alone(path, text):
    path.parent.mkdir()
    path.write_text(text)
    store = SettingsFile(path)
    assert str(path) in store.fault
    store.set(name="Ana")
    assert (store.current.name, path.read_text()) == ("Ana", text)


def test_a_saved_session_keeps_the_keys_of_its_file(tmp_path):
    stored = {"place": "p", "title": "t", "name": "n", "token": "k", "game": "g", "order": "o"}
    (tmp_path / "old.json").write_text(json.dumps(stored))
    [saved] = SavedSessionFiles(tmp_path).unheld()
    assert (saved.target, saved.setup) == ("p", "o")
    SavedSessionFiles(tmp_path / "new").hold(saved)
    assert [json.loads(file.read_text()) for file in tmp_path.glob("new/*.json")] == [stored]


def test_a_saved_session_is_private_and_held_by_one_client_at_a_time(tmp_path):
    one, other = SavedSessionFiles(tmp_path / "tickets"), SavedSessionFiles(tmp_path / "tickets")
    assert one.hold(SAVED)
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("tickets/*")} == {0o600}
    assert (other.unheld(), other.hold(SAVED)) == ([], False)
    one.put_aside(SAVED)
    assert other.unheld() == [SAVED]
    other.discard(SAVED)
    assert not list(tmp_path.glob("tickets/*"))
