import pytest
from argon2 import PasswordHasher, profiles
from twisted.logger import LogLevel, formatEvent, globalLogPublisher

from harness.world import World
from marias.hall.login import passwords


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "HASHER", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture
def faults():
    """The tracebacks that the server logs. A test that expects one takes it off the list."""
    logged = []

    def observe(event):
        if event["log_level"] is LogLevel.critical:
            logged.append(f"{formatEvent(event)}\n{event['log_failure'].getTraceback()}")

    globalLogPublisher.addObserver(observe)
    yield logged
    globalLogPublisher.removeObserver(observe)
    assert not logged, logged[0]


@pytest.fixture
def new_world(tmp_path_factory, faults):
    worlds = []

    def make(**config):
        worlds.append(World(tmp_path_factory.mktemp("data"), **config))
        return worlds[-1]

    yield make
    for world in worlds:
        world.store.close()


@pytest.fixture
def world(new_world):
    return new_world(rules=["play=always"])
