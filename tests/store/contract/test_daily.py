from marias.hall import storage as s
from tests.store.contract.deals import finished
from tests.store.samples import played_day


def standing(db, day=7, player="a", most=9):
    return db.ask("daily_standing", day, "voleny", player, most)


def test_a_day_keeps_its_first_secret_and_is_loaded_until_it_is_opened(db):
    db.save(*(s.DayBegun(day, "voleny", f"secret {day}") for day in (7, 6, 5)))
    db.save(s.DayBegun(7, "voleny", "other"), s.DayBotPlayed(7, "voleny", (4, -2)))
    db.save(s.GroupOpened(s.day_group(5, "voleny")))
    days = db.reopened().days
    assert days == [(6, "voleny", "secret 6", None), (7, "voleny", "secret 7", (4, -2))]
    assert standing(db, 5).dealt == (5, "voleny", "secret 5", None)


def test_a_result_grows_until_it_is_finished_and_then_stays(db):
    assert standing(db) == (None, 0, 0, [], 0, 0, None)
    db.save(begun := played_day(7, total=1, finished=False))
    assert standing(db) == (begun, 0, 0, [], 0, 0, None)
    db.save(done := played_day(7, total=-3), played_day(7, total=99))
    assert standing(db) == (done, 1, 1, [(1, "A", -3)], 1, 1, None)


def test_equal_totals_share_a_place_among_the_finishers_of_that_day_and_game(db):
    db.save(*(played_day(7, one, total) for one, total in {"a": 1, "b": 8, "c": 8, "d": 3}.items()))
    db.save(played_day(7, "e", 50, finished=False), played_day(6, "f", 50))
    db.save(played_day(7, "g", 50, game="licitovany"))
    assert standing(db, most=3)[1:4] == (4, 4, [(1, "B", 8), (1, "C", 8), (3, "D", 3)])
    assert standing(db, player="c").place == 1


def test_a_player_who_is_banned_for_ever_has_no_place(db):
    db.save(finished("d"), played_day(7, "a", 9), played_day(7, "j", 1))
    db.save(s.Sanction("name", "anna", "", None))
    assert standing(db, player="j")[1:4] == (1, 1, [(1, "J", 1)])


def test_a_streak_counts_each_day_once_and_ends_with_a_day_that_is_missed(db):
    db.save(*map(played_day, (1, 2, 3, 5, 6)), played_day(6, game="licitovany"))
    db.save(played_day(7, finished=False))
    assert [standing(db, day)[4:6] for day in (6, 7, 8)] == [(2, 3), (2, 3), (0, 3)]
    db.save(played_day(999), played_day(8), played_day(7))
    assert standing(db, 8)[4:6] == (4, 4)


def test_a_deleted_account_leaves_no_result_and_no_streak(db):
    db.save(played_day(7), s.AccountDeleted("a"))
    assert standing(db) == (None, 0, 0, [], 0, 0, None)
