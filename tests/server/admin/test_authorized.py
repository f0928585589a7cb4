"""The file of authorised keys, and the log-in that goes by it."""

import pytest
from cryptography.hazmat.primitives.asymmetric import ed25519, rsa
from twisted.conch.ssh.common import NS
from twisted.conch.ssh.keys import Key
from twisted.logger import capturedLogs, formatEvent

from harness.world import World
from marias.frontends.gateway import HallGateway
from marias.frontends.ssh.keys import fingerprint
from marias.frontends.ssh.login import SshLogin
from marias.server.admin.ssh.authorized import HAS_OPTIONS, MAX_FILE_BYTES, NO_KEY, read_authorized
from marias.server.admin.ssh.service import SshManhole
from tests.frontends.ssh.test_limits import Caller

pytestmark = pytest.mark.filterwarnings("ignore:DSA is deprecated")

MINE, OTHER = (Key(ed25519.Ed25519PrivateKey.generate()) for _ in range(2))


def line_of(key):
    return key.public().toString("openssh").decode()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "keys"


@pytest.fixture
def call(tmp_path, file):
    world = World(tmp_path)
    file.write_text(line_of(MINE))
    manhole = SshManhole(HallGateway(world.clock, tmp_path, world.front), {"manhole-keys": file})
    manhole.startService()
    yield lambda: Caller(world, manhole).skip_key_exchange()
    world.store.close()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_is_read_however_it_was_saved(file, encoding):
    text = f"{line_of(MINE)}\tJiří at home \r\n\r\n  # {line_of(OTHER)}\r\n"
    file.write_bytes(text.encode(encoding))
    assert read_authorized(file) == ({fingerprint(MINE): "Jiří at home"}, [])


@pytest.mark.parametrize("options", ["restrict", 'from="10.0.0.1",command="a b"', "cert-authority"])
def test_a_line_with_options_grants_nothing_and_says_so(file, options):
    file.write_text(f"{line_of(MINE)}\n{options} {line_of(OTHER)} eva")
    assert read_authorized(file) == ({fingerprint(MINE): ""}, [f"line 2: {HAS_OPTIONS}"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file holds no key"),
        ("# later\n", "the file holds no key"),
        ("#" * (MAX_FILE_BYTES + 1), "the file is larger than 1 MiB"),
    ],
    ids=["empty", "comment", "huge"],
)
def test_a_file_that_lets_nobody_in_is_an_error(file, text, cause):
    file.write_text(text)
    with pytest.raises(ValueError, match=f"^{cause}$"):
        read_authorized(file)


def test_a_cut_weak_or_private_key_is_named_by_its_line_and_not_quoted(file):
    weak = Key(rsa.generate_private_key(65537, 1024))
    for text in line_of(MINE)[:-8], line_of(weak), MINE.toString("openssh").decode():
        file.write_text(text)
        with pytest.raises(ValueError, match=f"^line 1: {NO_KEY}$"):
            read_authorized(file)


def test_a_file_that_anyone_could_add_to_is_refused(file):
    file.write_text(line_of(MINE))
    file.chmod(0o666)
    with pytest.raises(ValueError, match="anyone may write"):
        read_authorized(file)


def test_only_the_signature_of_an_authorised_key_gets_in(call):
    caller = call()
    caller.ask("root", NS("none"))
    caller.ask("root", NS("keyboard-interactive"))
    caller.ask("root", NS("password") + b"\0" + NS("admin"))
    caller.ask("root", NS("publickey") + b"\0" + NS("ssh-ed25519") + NS(MINE.blob()))
    assert isinstance(caller.server.service, SshLogin)
    assert not caller.sign_in("root", MINE, OTHER)
    assert not caller.sign_in("root", OTHER, OTHER)
    assert caller.sign_in("root", MINE, MINE)


def test_each_log_in_goes_by_the_file_as_it_then_is(call, file):
    file.write_text(f"{line_of(OTHER)}\nno-pty {line_of(MINE)}")
    with capturedLogs() as events:
        assert not call().sign_in("root", MINE, MINE)
        assert call().sign_in("root", OTHER, OTHER)
        file.unlink()
        assert not call().sign_in("root", OTHER, OTHER)
    assert list(map(formatEvent, events)) == [
        f"{file}: line 2: {HAS_OPTIONS}",
        f"{file}: nobody can log in: No such file or directory",
    ]
