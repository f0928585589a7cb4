import contextlib
import itertools

import pytest
from twisted.logger import LogLevel, eventAsText, globalLogPublisher

from harness.daemon import Daemon
from harness.embedded import Embedded, Script, cable_to
from harness.terminal import Terminal
from marias.text.i18n import Locale, using_locale

_numbers = itertools.count(1)


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """One daemon for all, so each test uses names of its own."""
    with Daemon(tmp_path_factory.mktemp("club")) as daemon:
        yield daemon


@pytest.fixture
def names():
    number = next(_numbers)
    return [f"{name}{number}" for name in ("Ana", "Bob", "Cyril")]


@pytest.fixture
def logged_errors():
    errors = []

    def observe(event):
        if event["log_level"] >= LogLevel.error:
            errors.append(eventAsText(event))

    globalLogPublisher.addObserver(observe)
    yield errors
    globalLogPublisher.removeObserver(observe)


@pytest.fixture
def embed(logged_errors):
    with using_locale(Locale()), contextlib.ExitStack() as stack:
        yield lambda *a, **k: stack.enter_context(contextlib.closing(Embedded(*a, **k)))
    assert not logged_errors


@pytest.fixture
def enter(embed, club):
    """A client in the club's lobby."""

    def enter(name, **surroundings):
        client = embed(cable_to(club.port), name, **surroundings)
        client.see(f"Connected to club as {name}.", "New table")
        return client

    return enter


@pytest.fixture
def marias(tmp_path):
    with contextlib.ExitStack() as stack:
        yield lambda *a, **k: stack.enter_context(Terminal(tmp_path, *a, **k))


@pytest.fixture
def server():
    script = Script()
    yield script
    script.close()


@pytest.fixture
def ana(server, embed):
    client = embed(server.cable, "Ana")
    client.see("Connected to club as Ana.")
    return client
