"""`marias export` by date, of matches, and for spreadsheets."""

import json
from contextlib import closing
from dataclasses import replace
from datetime import datetime

import msgspec
import pytest

from marias.hall.storage import DealFinished
from marias.store import writes
from marias.store.sqlite.database import open_for_writing
from tests.bots.coached import recorded
from tests.store.folders import alter
from tests.store.sample_match import PEOPLE, finished_match

# The clocks went forward on the 29th of March.
ENDS = {
    "d0": "2026-03-28T23:59:59+01:00",
    "d1": "2026-03-29T00:00:00+01:00",
    "d2": "2026-03-29T23:59:59+02:00",
    "d3": "2026-03-30T00:00:00+02:00",
}
PRAGUE = ("--time-zone", "europe/prague")


def seconds(deal_id):
    return int(datetime.fromisoformat(ENDS[deal_id]).timestamp())


@pytest.fixture
def export(marias, tmp_path):
    payments = {"Anna": 60, "007": -30, "Karel": -30}
    record = replace(recorded(), contract="betl", declarers=("Anna",), payments=payments)
    records = [replace(record, id=id_, ended=seconds(id_), rules=("preset=club",)) for id_ in ENDS]
    changes = [DealFinished("1", each, PEOPLE, False, False) for each in records]
    with closing(open_for_writing(tmp_path)) as database:
        match = finished_match("m1", ended=seconds("d2"))
        writes.Writer(database).commit(writes.Batch().add([*changes, match]))
    return lambda *flags: marias("export", "--data", tmp_path, *flags)


def ids(ran):
    return [json.loads(line)["id"] for line in ran.out.splitlines()]


def test_a_range_has_both_its_days_whole_and_says_its_time_zone(export):
    day = export("--from", "29. 3. 2026", "--to", "2026-03-29", *PRAGUE)
    assert ids(day) == ["d1", "d2"]
    assert "from 2026-03-29 00:00 until 2026-03-29 24:00 in the time zone Europe/Prague" in day.err
    assert ids(export("--from", "29.3.2026", "--time-zone", "UTC")) == ["d2", "d3"]
    assert ids(export("--to", "28.3.2026", *PRAGUE)) == ["d0"]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--from", "1/2/2026"], "ambiguous"),
        (["--to", "9999-12-31"], "is not between"),
        (["--from", "2.1.2026", "--to", "1.1.2026"], "--from 2026-01-02 is after --to 2026-01-01"),
        (["--time-zone", "Brno"], "no time zone such as Europe/Prague"),
    ],
)
def test_a_bad_range_is_refused_and_nothing_is_written(export, flags, complaint):
    status, out, err = export("--format", "csv", *flags)
    assert (bool(status), out) == (True, "")
    assert complaint in err


def test_czech_csv_has_semicolons_decimal_commas_and_the_stake_of_each_deals_match(export):
    assert export("--format=csv", "--language=cs", "--to=29.3.2026", *PRAGUE).out.split("\r\n")[
        :7
    ] == [
        "\ufeffKonec (Europe/Prague);Hra;Pravidla;Partie;Rozdání;Závazek;Aktér;"
        "Hráč;Jednotky;Sazba;Částka;Měna",
        "2026-03-28 23:59:59;voleny;club;;d0;betl;1;Anna;60;;;",
        "2026-03-28 23:59:59;voleny;club;;d0;betl;0;'007;-30;;;",
        "2026-03-28 23:59:59;voleny;club;;d0;betl;0;Karel;-30;;;",
        "2026-03-29 00:00:00;voleny;club;m1;d1;betl;1;Anna;60;0,20;12,00;Kč",
        "2026-03-29 00:00:00;voleny;club;m1;d1;betl;0;'007;-30;0,20;-6,00;Kč",
        "2026-03-29 00:00:00;voleny;club;m1;d1;betl;0;Karel;-30;0,20;-6,00;Kč",
    ]


@pytest.mark.parametrize(
    ("locale", "row"),
    [
        ("de_DE.UTF-8", "2026-03-29 23:59:59;voleny;club;m1;2;Karel;-31;0,20;-6,20;Kč"),
        ("C", "2026-03-29 23:59:59,voleny,club,m1,2,Karel,-31,0.20,-6.20,Kč"),
    ],
)
def test_the_csv_of_matches_follows_the_locale(export, monkeypatch, locale, row):
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", locale)
    assert export("--matches", "--format", "CSV", *PRAGUE).out.splitlines()[1] == row


def test_matches_are_chosen_as_deals_are_and_a_damaged_one_is_named(export, tmp_path):
    assert ids(export("--matches", "--player", "JIŘÍ", "--game", "volený")) == ["m1"]
    for flags in (["--player", "Eva"], ["--game", "maumau"], ["--from", "2026-04-01"]):
        assert ids(export("--matches", *flags)) == []
    alter(tmp_path, "UPDATE matches SET record = 'x'")
    status, _, err = export("--matches")
    assert (status, err.startswith("marias: match m1 cannot be read")) == (1, True)


def test_money_is_what_is_paid_also_where_the_units_count_wins(marias, tmp_path):
    wins = {"Anna": 1, "Jiří": 0, "Karel": 0}
    deal = DealFinished("1", replace(recorded(), id="d1", payments=wins), PEOPLE, False, False)
    match = finished_match("m1")
    payments = (("Jiří", "Anna", 1), ("Karel", "Anna", 1))
    record = msgspec.structs.replace(match.record, totals=wins, payments=payments)
    with closing(open_for_writing(tmp_path)) as database:
        writes.Writer(database).commit(writes.Batch().add([deal, match._replace(record=record)]))
    for flags in ([], ["--matches"]):
        out = marias("export", "--data", tmp_path, "--format=csv", "--language=en", *flags).out
        assert [row.split(",")[-2] for row in out.splitlines()[1:]] == ["0.40", "-0.20", "-0.20"]
