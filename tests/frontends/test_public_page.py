"""A tournament's public page and its standings as CSV, from the real daemon."""

import gzip
import re

import pytest

from harness.daemon import run_marias
from harness.web import WebDaemon
from marias.frontends.web.public_tournaments import LOOK_UPS

STANDINGS = (
    "\N{BYTE ORDER MARK}Place,Name,Total,Money,Round 1,Money in round 1,Dropped rounds,Note\r\n"
    "1,Žofie,5,12.50,5,12.50,,\r\n"
    "2,Bob,3,-2.50,3,-2.50,,\r\n"
    "3,'-1,1,-12,1,-12,,\r\n"
)


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    """It is paused in the break after its first round."""
    with WebDaemon(tmp_path_factory.mktemp("public"), "--web-prefix", "/cards") as daemon:
        host = daemon.player("Olga")
        host.say("account register a-long-secret")
        host.until("account registered.*")
        host.say(
            "tournament create voleny event.name=<b>Pohár</b> & co event.realCards=yes "
            "event.scoring=points event.break=600"
        )
        key = host.until("tournament created .*").split()[-1]
        host.say(*(f"tournament enter {key} {name}" for name in ("Žofie", "Bob", "-1")))
        host.say(
            f"tournament start {key}", f"tournament result {key} 1 1 Žofie:12,5 Bob:-2,5 -1:-10"
        )
        host.say(f"tournament pause {key}", f"tournament say {key} <i>Soup</i> is ready")
        host.say(f"tournament correct {key} 1 -1:-12 <script>late", f"tournament standings {key}")
        host.until("tournament corrected .*")
        daemon.key, daemon.path = key, f"/cards/tournament/{key}"
        yield daemon


def text_of(response):
    return " ".join(re.sub("<[^>]*>", " ", response.body.decode()).split())


def test_anyone_sees_the_standings_the_seating_the_clock_and_the_corrections(event):
    response = event.fetch(event.path)
    text = text_of(response)
    assert "1. Žofie 5 +12.50 5 +12.50 2. Bob 3 -2.50 3 -2.50 3. -1 1 -12 1 -12" in text
    assert "Seating in round 1" in text
    assert re.search("Break after round 1 of 4, paused next round in (10:00|9:5[0-9])", text)
    assert "the result of -1 is corrected from -10 to -12" in text
    assert f'href="../#tournament={event.key}"'.encode() in response.body
    assert "default-src 'self'" in response.getheader("Content-Security-Policy")


def test_what_users_wrote_stays_text(event):
    text = text_of(event.fetch(event.path))
    for written in ("&lt;b&gt;Pohár&lt;/b&gt; &amp; co", "&lt;i&gt;Soup", "&lt;script&gt;late"):
        assert written in text


def test_the_page_is_in_the_readers_language(event):
    czech = event.fetch(event.path, Accept_Language="fr,cs-CZ;q=0.8,en;q=0.5")
    assert "Opravy" in text_of(czech)
    assert "+12,50" in text_of(czech)
    assert "Korrekturen" in text_of(event.fetch(f"{event.path}?lang=de", Accept_Language="cs"))


def test_the_standings_come_as_csv(event):
    response = event.fetch(f"/cards/tournament/{event.key.upper()}.csv", Accept_Encoding="gzip")
    assert gzip.decompress(response.body).decode() == STANDINGS
    assert response.getheader("Content-Type") == "text/csv; charset=utf-8"
    assert "1;Žofie;5;12,50;" in event.fetch(f"{event.path}.csv?lang=cs").body.decode()


def test_the_operator_exports_the_same_csv(event):
    def export(*flags):
        return run_marias("export", "--data", event.data, "--language", "en", *flags)

    assert export("--tournament", event.key).stdout.splitlines() == STANDINGS.splitlines()
    assert "there is no tournament 'nothing'" in export("--tournament", "nothing").stderr


def test_the_qr_code_is_of_a_pages_address(event):
    assert event.fetch(f"{event.path}.svg?page=http%3A//cards.test/").body.startswith(b"<svg")
    assert event.fetch(f"{event.path}.svg?page=hello").status == 400


def test_ids_cannot_be_tried_quickly(event):
    tries = range(2 * LOOK_UPS[0])
    statuses = [event.fetch(f"/cards/tournament/x{n}", Host="cards.test").status for n in tries]
    assert statuses[0] == 404
    assert set(statuses) == {404, 429}
