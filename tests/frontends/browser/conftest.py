"""One Chromium and one server for all of these tests."""

import json
import os

import pytest

from harness.needs import find_chromium, missing
from harness.web import WebDaemon
from marias.games import Suit
from tests.frontends.browser.inspector import Inspector
from tests.frontends.browser.visitor import Visitor

QUIET = ["--disable-gpu", "--disable-quic", "--disable-sync"]
# Under this name the server is not on localhost to the browser, which withholds much on plain HTTP.
LAN_NAME = "--host-resolver-rules=MAP club.test 127.0.0.1"
# For volený. Neither defender can take the game over, and the forhont cannot keep the lead.
HANDS = [
    [f"{suit}:{rank}" for suit, ranks in zip(Suit, hand, strict=True) for rank in ranks.split()]
    for hand in (
        ("7 8 kral svrsek", "7 8 spodek", "7 8 spodek", "7 8"),
        ("eso 9", "10 kral 9", "eso svrsek", "10 kral spodek"),
        ("10 spodek", "eso svrsek", "10 kral 9", "eso svrsek 9"),
    )
]


@pytest.fixture(scope="package")
def browser():
    chromium = find_chromium()
    if chromium is None:
        missing("no Chromium on the PATH or in MARIAS_CHROMIUM")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("Playwright is not installed; make test-browser installs it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, LAN_NAME])


def _daemon_in(folder, seed=None):
    (deals := folder / "deals.jsonl").write_text(json.dumps({"hands": HANDS}))
    return WebDaemon(folder, "--deals", deals, seed=seed)


@pytest.fixture(scope="package")
def daemon(browser, tmp_path_factory):
    with _daemon_in(tmp_path_factory.mktemp("daemon")) as running:
        yield running


@pytest.fixture
def seeded_daemon(browser, tmp_path):
    """A server of the test's own, which deals the same in every run. MARIAS_SEED varies it."""
    with _daemon_in(tmp_path, os.environ.get("MARIAS_SEED", "1")) as running:
        yield running


@pytest.fixture
def visit(browser, daemon):
    """Opens the page in a fresh profile. Any error on its console fails the test."""
    visitors = []

    def visit(name=None, url=daemon.url, **context):
        visitors.append(Visitor(browser, url, **context))
        return visitors[-1].enter(name) if name else visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def inspect(visit, daemon):
    inspectors = []

    def inspect(name=None, table=None, locale="de-DE", url=daemon.url):
        url = f"{url}#join={table}" if table else url
        inspectors.append(Inspector(visit(name, url, locale=locale)))
        return inspectors[-1]

    yield inspect
    faults = [fault for inspector in inspectors for fault in inspector.faults]
    assert not faults, "\n".join(faults)
