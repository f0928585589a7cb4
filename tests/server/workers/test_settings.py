"""The URL and the build, which need no Valkey."""

import subprocess
import sys
from dataclasses import replace

import pytest

from harness.needs import missing
from harness.world import CATALOG
from marias.plugin import GamePlugin
from marias.server.workers.build import build_of
from marias.server.workers.url import ValkeyUrl


@pytest.fixture
def has_client():
    try:
        import valkey  # noqa: F401
    except ImportError:
        missing("the valkey client is not installed")


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        (" Valkey://:s3cret@db.example:7000/2\n", "db.example:7000"),
        ("rediss://me:s3cret%2F@[::1]?ssl_ca_certs=ca.pem", "[::1]"),
        ("redis://:s3@cret@db.example", "db.example"),
        ("unix://:s3cret@/run/valkey.sock?db=1", "/run/valkey.sock"),
    ],
)
def test_a_url_shows_only_its_place(has_client, typed, place):
    url = ValkeyUrl.parse(typed)
    assert str(url) == place
    assert "s3" not in repr(url)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "must begin with valkey://"),
        (":s3cret@db.example:6379", "must begin with valkey://"),
        ("https://:s3cret@db.example", "must begin with valkey://"),
        ("valkey://:s3cret@", "no host"),
        ("valkey://:s3cret@db.example:99999", "bad host or port"),
        ("valkey://:s3cret/x@db.example", "escape"),
        ("valkey://me:123/s3cret@db.example", "escape"),
        ("valkey://me:123#s3cret@db.example", "escape"),
        ("valkey://db.example/s3cret", "must be a number"),
        ("valkey://db.example?password=s3cret", "options can be: db"),
        ("unix://:/s3cret@/run/valkey.sock", "a socket's URL"),
    ],
)
def test_a_bad_url_is_explained_and_never_quoted(has_client, typed, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        ValkeyUrl.parse(typed)
    assert "s3cret" not in str(raised.value)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "valkey", None)
    with pytest.raises(ValueError, match=r"the extra marias\[valkey\]"):
        ValkeyUrl.parse("valkey://db.example")


def test_a_plain_server_does_not_import_the_client():
    code = "import sys, marias.tap, marias.server.monitor.service; print('valkey' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_other_games_or_slightly_other_values_are_another_build():
    voleny = CATALOG["voleny"]

    def valuing(money):
        expert = replace(voleny.expert, advise=lambda _, asked, *__: {asked.answers[0]: money})
        return {"voleny": GamePlugin(voleny.game, voleny.bots, lambda: expert)}

    catalogs = [valuing(1), valuing(1 + 1e-9), {**valuing(1), "maumau": CATALOG["maumau"]}]
    assert len({build_of(catalog) for catalog in [*catalogs, valuing(1)]}) == 3
