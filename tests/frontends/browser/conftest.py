"""One Chromium for all of these tests, and a server for each."""

import contextlib
import json

import pytest

from harness.forked import ForkedDaemon
from marias.games import Suit
from tests.frontends.browser.chromium import launching
from tests.frontends.browser.inspector import Inspector
from tests.frontends.browser.visitor import Visitor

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
def launch():
    with launching() as launch:
        yield launch


@pytest.fixture
def browser(launch, request):
    return launch(whole=request.node.get_closest_marker("whole_browser") is not None)


@pytest.fixture
def serve(browser, tmp_path_factory):
    """Starts a server that deals the same in every run. It outlasts the test's pages."""
    with contextlib.ExitStack() as stack:

        def serve(*flags, deals=(), folder=None, kind=ForkedDaemon, **options):
            folder = folder or tmp_path_factory.mktemp("daemon")
            if deals:
                hands = ([list(map(str, hand)) for hand in deal] for deal in deals)
                file = folder / "deals.jsonl"
                file.write_text("\n".join(json.dumps({"hands": each}) for each in hands))
                flags += ("--deals", file)
            return stack.enter_context(kind(folder, *flags, **options))

        yield serve


@pytest.fixture
def daemon(serve):
    return serve(deals=[HANDS])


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
