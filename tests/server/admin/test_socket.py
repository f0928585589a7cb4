"""The manhole's socket, on the real reactor."""

import os
import shutil
import socket
import stat
import subprocess
import sys
from contextlib import suppress

import pytest
from twisted.internet import reactor
from twisted.logger import capturedLogs, formatEvent

from harness.reactor import finish, turn_until
from marias.server.admin import SOCKET_NAME
from marias.server.admin.address import short_address
from marias.server.admin.client import connected
from marias.server.admin.manhole import Manhole


@pytest.fixture
def open_manhole():
    opened = []

    def start(folder):
        opened.append(Manhole(folder / SOCKET_NAME, {"answer": 42}))
        opened[-1].startService()
        return opened[-1]

    yield start
    for manhole in opened:
        finish(manhole.stopService())


def reply_to(folder, request):
    """All that the manhole says until it hangs up."""
    chunks = []

    def hung_up():
        with suppress(BlockingIOError):
            chunks.append(server.recv(4096, socket.MSG_DONTWAIT))
        return b"" in chunks

    with connected(folder / SOCKET_NAME) as server:
        server.sendall(request)
        turn_until(hung_up)
    return b"".join(chunks)


def answers(folder):
    return b'"42"' in reply_to(folder, b'{"script": "answer"}\n')


def test_the_socket_is_private_from_its_first_moment(tmp_path, open_manhole, monkeypatch):
    monkeypatch.setattr(os, "chmod", lambda *arguments: None)
    umask = os.umask(0)
    try:
        open_manhole(tmp_path)
    finally:
        assert os.umask(umask) == 0
    assert stat.S_IMODE((tmp_path / SOCKET_NAME).stat().st_mode) == 0o600


def test_the_socket_exists_only_while_the_service_runs(tmp_path):
    manhole = Manhole(tmp_path / SOCKET_NAME, {})
    assert not list(tmp_path.iterdir())
    manhole.startService()
    assert list(tmp_path.iterdir()) == [tmp_path / SOCKET_NAME]
    finish(manhole.stopService())
    assert not list(tmp_path.iterdir())


def test_a_dead_servers_socket_is_replaced(tmp_path, open_manhole):
    with socket.socket(socket.AF_UNIX) as dead, short_address(tmp_path / SOCKET_NAME) as address:
        dead.bind(address)
    open_manhole(tmp_path)
    assert answers(tmp_path)


def test_a_folder_too_deep_for_a_socket_address_works(tmp_path, open_manhole):
    folder = tmp_path / ("ž" * 100) / ("a" * 200)
    folder.mkdir(parents=True)
    open_manhole(folder)
    assert stat.S_IMODE((folder / SOCKET_NAME).stat().st_mode) == 0o600
    assert answers(folder)


def test_a_file_in_the_way_is_kept_and_logged(tmp_path, open_manhole):
    (tmp_path / SOCKET_NAME).write_text("precious")
    with capturedLogs() as events:
        finish(open_manhole(tmp_path).stopService())
    assert formatEvent(events[-1]).startswith(f"No manhole at {tmp_path / SOCKET_NAME}: ")
    assert (tmp_path / SOCKET_NAME).read_text() == "precious"


def test_the_service_stops_though_its_folder_is_gone(tmp_path, open_manhole):
    readers = set(reactor.getReaders())
    manhole = open_manhole(tmp_path)
    shutil.rmtree(tmp_path)
    finish(manhole.stopService())
    assert set(reactor.getReaders()) <= readers


@pytest.mark.parametrize(
    "request_line",
    [b"answer\n", b"\xff\n", b"[]\n", b'{"script": 1}\n', b"[" * 2000 + b"\n"],
    ids=lambda line: repr(line[:20]),
)
def test_another_program_is_told_which_client_to_use(tmp_path, open_manhole, request_line):
    open_manhole(tmp_path)
    assert b"marias admin" in reply_to(tmp_path, request_line)


def test_conch_is_not_loaded_until_someone_connects(tmp_path):
    program = (
        "import pathlib, sys; from marias.server.admin.manhole import Manhole;"
        "Manhole(pathlib.Path('socket'), {}).startService(); print('twisted.conch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path) == b"False\n"
