"""What is stored comes back as it was, and in the same order, whatever the database."""

from dataclasses import replace

import pytest

from marias.hall import storage as s
from marias.store import writes
from marias.store.retention import SECONDS_A_DAY, SECONDS_BETWEEN_SWEEPS, Retention
from tests.store.contract.deals import RECORD, finished, listed
from tests.store.sample_match import finished_match
from tests.store.samples import finished_tournament, played_day

ODD_TEXTS = [
    "a\0b",
    "a",
    "\ufdd00",
    "\ufdd0\0",
    "'); --",
    "\\' \\x00",
    "%s ? :text $$",
    "🂡\r\n",
    "",
]


def test_any_text_stays_text(db):
    for text in ODD_TEXTS:
        db.save(s.AccountSaved(text, text, text, text), s.Checkpointed(text, 0, text))
        db.save(s.Appended(text, 1, s.Entry("say", 1, text)))
    tables = sorted(db.reopened().tables)
    assert tables == [((text, 0, text), [("say", 1, text)]) for text in sorted(ODD_TEXTS)]
    assert [db.ask("account_with_token", text) for text in ODD_TEXTS] == [
        (text,) * 4 for text in ODD_TEXTS
    ]


def test_numbers_have_64_bits(db):
    ban = s.Sanction("name", "eva", "", 2**63 - 1)
    record = replace(RECORD, ended=2**40, payments={"Anna": -(2**61), "Jiří": 2**61})
    deals = [finished(id_)._replace(record=replace(record, id=id_)) for id_ in "ab"]
    db.save(ban, *deals, played_day(7, total=2**62))
    assert db.reopened().sanctions == [ban]
    assert [totals.net for totals in db.ask("statistics_of", "a")] == [-(2**62)]
    assert db.ask("deals_of", "a", "a", None, 1)[0].ended == 2**40
    assert db.ask("daily_standing", 7, "voleny", "a", 1).leaders == [(1, "A", 2**62)]


def test_names_sort_by_their_code_points(db):
    names = ["Zdena", "_x", "anna", "Čeněk"]
    db.save(*(played_day(7, name)._replace(name=name) for name in reversed(names)))
    assert [each.name for each in db.ask("daily_standing", 7, "voleny", "", 9).leaders] == names


def test_a_name_leads_to_the_last_who_played_under_it(db):
    for number, player in enumerate(["old", "new", "old"]):
        db.save(finished(str(number))._replace(people={"Anna": player}))
        assert db.ask("last_player_named", "anna") == player


def test_the_oldest_keys_of_guests_who_never_played_are_forgotten(db, monkeypatch):
    monkeypatch.setattr(writes, "GUEST_KEYS_KEPT", 2)
    db.save(finished("d"), *(s.GuestKeySaved(player, player, "key") for player in "axxxyz"))
    assert [p for p in "axyz" if db.ask("guest_with_key", p, "key", None)] == ["a", "y", "z"]


@pytest.mark.parametrize("table", ["deals", "matches"])
def test_a_damaged_row_is_left_out_of_a_list(db, table):
    db.save(finished("1"), finished("2"), finished_match("1"), finished_match("2"))
    column = {"deals": "payments", "matches": "totals"}[table]
    db.store.between_commits(
        lambda d: d.execute(f"UPDATE {table} SET {column} = '{{' WHERE id = '2'")
    )
    assert [each[0] for each in db.ask(f"{table}_of", "a", "a", None, 1)] == ["1"]


def test_the_entry_log_is_cleaned_and_keeps_what_is_live(db):
    move = s.Entry("say", 0, "x" * 2000)
    db.save(s.Checkpointed("slow", 0, ""), s.Appended("slow", 1, move))
    for number in range(1, 41):
        db.save(s.Appended("fast", number, move), s.Checkpointed("fast", number, ""))
    assert db.ask("between_commits", _journal_length) < 20_000
    assert {t.checkpoint.table: t.entries for t in db.reopened().tables} == {
        "slow": [move],
        "fast": [],
    }


def _journal_length(database):
    return database.execute("SELECT sum(length(entries)) FROM journal").fetchone()[0]


def test_retention_deletes_what_is_old_and_no_sums(db):
    now = 100 * SECONDS_A_DAY
    for id_, ended in {"old": 1000, "new": now}.items():
        deal = finished(id_)
        db.save(deal._replace(record=replace(deal.record, ended=ended)))
        db.save(finished_match(id_, ended=ended), finished_tournament(id_, ended))
        db.save(played_day(ended // SECONDS_A_DAY))
    Retention(db.clock, db.store, lambda: 30, lambda: now).startService()
    db.clock.pump([SECONDS_BETWEEN_SWEEPS, *[1] * 5])
    assert listed(db) == ["new"]
    assert [each.match for each in db.ask("matches_of", "a", "a", None, 9)] == ["new"]
    assert [each.summary[0] for each in db.ask("tournaments_of", "a", "a", None, 9)] == ["new"]
    assert [db.ask("daily_standing", day, "voleny", "a", 1).place for day in (0, 100)] == [0, 1]
    assert [totals.deals for totals in db.ask("statistics_of", "a")] == [2]
