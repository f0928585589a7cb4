import shutil
from typing import NamedTuple

import pytest

from harness.world import World, play_deal, step
from marias.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def marias(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def crashed_folder(tmp_path_factory):
    """As `kill -9` leaves it, with all in the log: one deal finished, and one in progress."""
    world = World(tmp_path_factory.mktemp("running"), rules=["play=always"])
    players = world.table()
    play_deal(players)
    for _ in range(8):
        step(players)
    (world.folder / "ssh_host_ed25519_key").write_text("for players")
    (world.folder / "manhole_host_ed25519_key").write_text("for the operator")
    crashed = shutil.copytree(world.folder, tmp_path_factory.mktemp("crashed") / "data")
    world.store.close()
    return crashed


@pytest.fixture
def data(crashed_folder, tmp_path):
    return shutil.copytree(crashed_folder, tmp_path / "data")


@pytest.fixture
def backup(marias, data, tmp_path):
    assert marias("backup", "--data", data, tmp_path / "backup").status == 0
    return tmp_path / "backup"
