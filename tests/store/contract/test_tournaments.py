from marias.hall import storage as s
from tests.store.samples import finished_tournament

Part = s.TournamentPartSaved


def listed(db, player, reader="x", before=None, most=9):
    found = db.ask("tournaments_of", player, reader, before, most)
    return [(each.summary.tournament, each.place) for each in found]


def test_a_running_tournament_is_loaded_with_its_parts_in_the_order_of_first_saving(db):
    db.save(Part("t", "z", "old"), Part("t", "gone", ""), Part("t", "10", "ž"), Part("u", "z", ""))
    db.save(Part("t", "z", "new"), Part("t", "gone", None), Part("t", "9", ""))
    db.save(s.TournamentDeleted("u"))
    ((tournament, parts),) = db.reopened().tournaments.items()
    assert (tournament, list(parts.items())) == ("t", [("z", "new"), ("10", "ž"), ("9", "")])
    assert db.ask("tournament", "u") is None
    assert listed(db, None) == []


def test_a_finished_tournament_is_read_by_its_id_and_can_be_corrected(db):
    db.save(Part("t", "head", "h"), finished_tournament("t"))
    corrected = finished_tournament("t", places={"a": 2, "j": 1})
    db.save(corrected, Part("t", "correction", "c"))
    assert db.reopened().tournaments == {}
    assert db.ask("tournament", "t") == {"head": "h", "correction": "c"}
    assert db.ask("tournaments_of", "a", "x", None, 9) == [(corrected.summary, 2)]
    assert listed(db, "k") == []


def test_lists_go_from_the_newest_in_pages_and_keep_private_tournaments_to_their_own(db):
    db.save(finished_tournament("b", 1), finished_tournament("a", 2), finished_tournament("c", 2))
    db.save(finished_tournament("p", 3, {"a": 1, "organiser": 0}, private=True))
    assert listed(db, "j") == listed(db, None, "j") == [("c", 2), ("a", 2), ("b", 2)]
    assert listed(db, "a", most=1) == [("c", 1)]
    assert listed(db, None, before="c") == [("a", 0), ("b", 0)]
    assert listed(db, "a", "organiser", most=1) == [("p", 1)]


def test_a_deleted_account_loses_its_list_and_the_others_keep_theirs(db):
    crowd = {f"p{place}": place for place in range(1, 401)}
    db.save(finished_tournament("t", places=crowd), s.AccountDeleted("p1"))
    assert (listed(db, "p1"), listed(db, "p400")) == ([], [("t", 400)])
