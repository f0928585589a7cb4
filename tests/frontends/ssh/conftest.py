import contextlib

import pytest

from harness.openssh import SshDaemon, make_key, need_openssh


@pytest.fixture(scope="package")
def club(tmp_path_factory):
    """One daemon for all, so each test uses names of its own. Its own terminal is a poor one."""
    need_openssh()
    surroundings = {"TERM": "vt100", "NO_COLOR": "1", "LC_ALL": "C", "LANGUAGE": "de"}
    with SshDaemon(tmp_path_factory.mktemp("club"), env=surroundings) as daemon:
        yield daemon


@pytest.fixture
def ssh(club):
    with contextlib.ExitStack() as stack:
        yield lambda *a, at=club, **k: stack.enter_context(at.terminal(*a, **k))


@pytest.fixture
def key(club, tmp_path):
    return lambda name="key", **options: make_key(tmp_path / name, **options)
