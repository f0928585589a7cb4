import pytest

from marias.hall import storage as s
from marias.hall.ratings import UsualStake, after_deal
from marias.store.group_commit import RETRY_SECONDS
from tests.store.contract.deals import PAYMENTS, PEOPLE, RECORD, finished, listed
from tests.store.sample_match import finished_match

ACCOUNTS = [s.AccountSaved(player, name, "hash", None) for name, player in PEOPLE.items()]
MOVE = s.Entry("say", 1, "žolík")


def test_a_table_is_its_last_checkpoint_and_the_entries_after_it_until_it_closes(db):
    db.save(s.Checkpointed("1", 0, "old"), s.Checkpointed("2", 0, ""), s.Appended("1", 1, MOVE))
    last = s.Checkpointed("1", 1, "new")
    db.save(last, s.Appended("1", 2, MOVE), s.Appended("1", 3, s.Entry("x")), s.TableClosed("2"))
    assert db.reopened().tables == [(last, [MOVE, s.Entry("x")])]


def test_a_failed_commit_stores_and_tells_nothing_until_all_of_it_is_stored(db):
    told, troubles = [], []
    db.store.on_trouble = lambda: troubles.append(db.store.trouble)
    db.database.refuse_deals(db.store, True)
    changes = [*ACCOUNTS, s.Checkpointed("1", 0, ""), finished("d", rated=True)]
    db.store.save(changes, lambda: told.append(1))
    db.clock.advance(0)
    db.store.save([], lambda: told.append(2))
    assert (told, db.store.load().tables, db.ask("account", "a")) == ([], [], None)
    db.database.refuse_deals(db.store, False)
    db.clock.advance(RETRY_SECONDS)
    assert (told, [bool(each) for each in troubles]) == ([1, 2], [True, False])
    assert (len(db.store.load().tables), listed(db), db.store.tally.deals) == (1, ["d"], 1)
    assert [rating.deals for rating in db.ask("ratings_of", "a")] == [1]
    assert db.ask("probe") is None


@pytest.mark.parametrize("revoked", [False, True])
def test_the_last_token_opens_an_account_until_it_is_revoked(db, revoked):
    db.save(*ACCOUNTS, s.SessionSaved("a", "anna", "old"), s.SessionSaved("a", "Anna", "new"))
    assert db.reopened().sessions == [("a", "Anna", "new")]
    db.save(s.SessionEnded("a", revoked))
    assert db.ask("account_with_token", "old") is None
    assert db.ask("account_with_token", "new") == (
        None if revoked else ("a", "Anna", "hash", "new")
    )
    assert db.reopened().sessions == []


def test_keys_keep_their_order_and_go_singly_or_together(db):
    db.save(*(s.KeyTied("a", key) for key in "zxyz"), s.KeysUntied("a", "x"))
    assert db.ask("keys_of", "a") == ("z", "y")
    db.save(s.KeysUntied("a"))
    assert db.ask("keys_of", "a") == ()


def test_a_guest_is_known_by_name_and_key_until_registering(db):
    db.save(s.GuestKeySaved("a", "Anna", "key"), s.GuestKeySaved("b", "Anna", "key"))
    assert [db.ask("guest_with_key", "ANNA", "key", each) for each in (None, "b")] == ["a", "b"]
    db.save(*ACCOUNTS)
    assert db.ask("guest_with_key", "Anna", "key", "a") == "b"


def test_mutes_outlast_a_session_only_for_someone_who_can_return(db):
    db.save(*ACCOUNTS, s.MutesSaved("a", ("w",)), *(s.MutesSaved(p, ("x", "y")) for p in "ag"))
    db.save(s.SessionEnded("a", False), s.SessionEnded("g", False))
    assert [db.ask("mutes_of", player) for player in "ag"] == [("x", "y"), ()]


def test_the_last_sanctions_and_settings_hold(db):
    ban, token = s.Sanction("name", "eva", "again", None), s.TokenBanned("token", "eva")
    db.save(ban._replace(until=5), ban, token, s.SanctionLifted("mute", "eva"))
    db.save(s.MotdSet("old"), s.MotdSet("new"), s.NumbersIssued(1, 1), s.NumbersIssued(7, 3))
    stored = db.reopened()
    assert (stored.sanctions, stored.banned_tokens) == ([ban], [token])
    assert (stored.motd, stored.issued) == ("new", (7, 3))
    db.save(s.SanctionLifted("name", "eva"))
    assert db.reopened().sanctions == db.reopened().banned_tokens == []


def test_each_play_of_a_deal_is_kept_and_counts_once(db):
    plays = [finished("d"), finished("d.2", table="2")]
    db.save(*plays, plays[0])
    assert [db.ask("deal", each).record for each in ("d", "d.2")] == [p.record for p in plays]
    assert db.ask("statistics_of", "a") == [(RECORD.game, RECORD.contract, True, 2, 2, 8)]
    assert (db.ask("last_player_named", "JIŘÍ"), db.ask("deal", "other")) == ("j", None)


def test_deals_are_listed_newest_first_in_pages_and_private_ones_only_to_their_players(db):
    db.save(finished("1"), finished("2", private=True), finished("3"))
    assert (listed(db, most=2), listed(db, before="2")) == (["3", "2"], ["1"])
    assert (listed(db, reader="j"), listed(db, reader="stranger")) == (["3", "2", "1"], ["3", "1"])


def test_seals_and_deletions_keep_their_order_within_a_commit(db):
    db.save(
        *ACCOUNTS,
        *(finished("opened", sealed=True), finished("open", rated=True)),
        *(finished("sealed", sealed=True), finished("closed", "2", sealed=True)),
        *(s.TableClosed("2"), s.AccountDeleted("a")),
    )
    ids = ("opened", "open", "sealed", "closed")
    assert [id_ for id_ in ids if db.ask("deal", id_).sealed] == ["sealed"]
    assert db.ask("statistics_of", "a") == db.ask("ratings_of", "a") == listed(db) == []


def test_ratings_are_the_halls_and_the_leaders_lack_those_banned_for_ever(db):
    db.save(*ACCOUNTS, finished("1", rated=True), finished("2"), finished("3", rated=True))
    skills, _ = after_deal(PAYMENTS, *after_deal(PAYMENTS, {}, UsualStake()))
    db.save(s.Sanction("name", "karel", "", None), s.Sanction("name", "anna", "", 5))
    expected = [(RECORD.game, name, skills[name].shown, 2) for name in ("Anna", "Jiří")]
    assert db.ask("leaders", RECORD.game, 9) == expected


def matches(db, player="a", reader="a", before=None, most=9):
    return [each.match for each in db.ask("matches_of", player, reader, before, most)]


def test_a_match_is_kept_whole_and_once(db):
    first = finished_match("m")
    db.save(first, first)
    db.save(finished_match("m", ended=2000, people={"Eva": "e"}))
    db.reopened()
    summary = ("m", 1000, "voleny", "club", 2, "0.20Kč", first.record.totals)
    assert db.ask("match", "m") == (first.record, summary, False, {"a", "j", "k"}, False)
    assert db.ask("matches_of", "a", "a", None, 9) == [summary]
    assert (matches(db, "e"), db.ask("match", "other")) == ([], None)


def test_matches_are_listed_as_deals_are(db):
    db.save(finished_match("1"), finished_match("2", private=True), finished_match("3"))
    assert (matches(db, most=2), matches(db, before="2")) == (["3", "2"], ["1"])
    assert (matches(db, reader="j"), matches(db, reader="eva")) == (["3", "2", "1"], ["3", "1"])


def test_a_deleted_account_loses_its_matches_and_the_others_keep_them(db):
    db.save(*ACCOUNTS, finished_match("m"), s.AccountDeleted("a"))
    assert (matches(db), matches(db, "j")) == ([], ["m"])
    assert db.ask("match", "m").player_ids == {"j", "k"}
