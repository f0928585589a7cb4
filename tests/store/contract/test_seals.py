from dataclasses import replace

from marias.hall import storage as s
from tests.store.contract.deals import PAYMENTS, PEOPLE, RECORD, finished, listed
from tests.store.sample_match import finished_match

ROUND, DAY = s.Seal("round"), s.Seal("day", open_to_players=True)


def sealed(deal_id, seal=ROUND, people=PEOPLE, **terms):
    return finished(deal_id, **terms)._replace(seal=seal, people=people)


def is_withheld(db, deal_id, reader):
    return db.ask("deal", deal_id, False, reader).withheld


def test_a_deal_is_kept_from_everyone_until_its_own_group_is_opened(db):
    db.save(sealed("c.1"), finished("plain"), s.DealsOpened("1"), s.TableClosed("1"))
    db.save(s.GroupOpened("another"))
    db.reopened()
    assert listed(db) == listed(db, reader="x") == ["plain"]
    assert is_withheld(db, "c.1", "a")
    assert db.ask("deals_in", "round") == []
    db.save(s.GroupOpened("round"))
    assert listed(db, reader="x") == ["plain", "c.1"]
    assert not is_withheld(db, "c.1", "x")
    (deal,) = db.ask("deals_in", "round")
    assert (deal.deal, deal.contract, deal.payments) == ("c.1", RECORD.contract, PAYMENTS)


def test_statistics_wait_for_the_opening_and_count_each_deal_once(db):
    accounts = [s.AccountSaved(player, name, "hash", None) for name, player in PEOPLE.items()]
    db.save(*accounts, sealed("c.1", rated=True), sealed("d.1"), sealed("c.1"))
    assert db.ask("statistics_of", "a") == []
    db.save(finished("plain"), s.GroupOpened("round"), sealed("c.1"), s.GroupOpened("round"))
    assert db.ask("statistics_of", "a") == [("voleny", RECORD.contract, True, 3, 3, 12)]
    assert db.ask("statistics_of", "j") == [("voleny", RECORD.contract, False, 3, 0, -6)]
    assert db.ask("ratings_of", "a") == []


def test_a_deal_that_ends_after_the_opening_is_open(db):
    db.save(s.GroupOpened("round"), sealed("c.1"))
    assert listed(db) == ["c.1"]
    assert [totals.deals for totals in db.ask("statistics_of", "a")] == [1]


def test_a_daily_deal_is_open_early_to_those_who_have_played_its_cards(db):
    db.save(sealed("c.1", DAY), sealed("d.1", DAY), sealed("c.2", DAY, {"Anna": "eva"}))
    assert listed(db) == ["d.1", "c.1"]
    assert listed(db, reader="eva") == ["c.1"]
    assert listed(db, reader="x") == []
    assert [is_withheld(db, deal, "eva") for deal in ("c.1", "d.1")] == [False, True]
    assert db.ask("deal", "c.1", False, "a").open_early
    db.save(s.GroupOpened("day"))
    assert not db.ask("deal", "c.1", False, "a").open_early


def test_a_private_deal_is_shown_to_those_who_played_its_cards_at_another_table(db):
    db.save(sealed("c.1", private=True), sealed("c.2", people={"Anna": "eva"}, private=True))
    db.save(sealed("c.3", DAY, {"Anna": "x"}), s.GroupOpened("round"))
    assert [db.ask("deal", "c.1", False, one).private for one in ("eva", "x")] == [False, True]


def test_a_prepared_deal_with_a_seal_is_public_once_it_is_opened(db):
    deal = sealed("c.1")
    db.save(deal._replace(record=replace(deal.record, prepared=True)))
    assert not db.ask("deal", "c.1").private


def test_a_sealed_match_is_kept_from_everyone_but_the_players_of_a_day(db):
    db.save(finished_match("r")._replace(seal=ROUND), finished_match("d")._replace(seal=DAY))

    def seen_by(reader):
        shown = [match.match for match in db.ask("matches_of", "a", reader, None, 9)]
        assert shown == [id_ for id_ in "dr" if not db.ask("match", id_, reader).withheld]
        return shown

    assert (seen_by("a"), seen_by("x")) == (["d"], [])
    db.save(s.GroupOpened("round"))
    assert (seen_by("a"), seen_by("x")) == (["d", "r"], ["r"])


def test_an_opening_brings_no_deleted_account_back(db):
    db.save(sealed("c.1"), s.AccountDeleted("a"), s.GroupOpened("round"))
    assert (db.ask("statistics_of", "a"), len(db.ask("statistics_of", "j"))) == ([], 1)
