"""Upgrading from format 5 works the ratings out again."""

import json
import zlib
from contextlib import closing

import pytest

from marias.store import queries
from marias.store.sqlite.database import MIGRATIONS, open_for_writing
from tests.hall.test_ratings import NAMES, anna_declares, declared, rated

DEALS = anna_declares([4] * 4 + [-4] * 6)[:100]


def record(payments, prepared=False):
    fields = {"rules": ["usual"], "prepared": prepared, "payments": payments}
    return zlib.compress(json.dumps(fields).encode())


def upgraded(folder, deals, counts):
    """`deals` are records with the people who list them. `counts` are numbers of rated deals."""
    with closing(open_for_writing(folder, MIGRATIONS[:5])) as old:
        old.execute("BEGIN")
        for serial, (packed, people) in enumerate(deals, 1):
            row = serial, str(serial), packed
            old.execute("INSERT INTO deals VALUES (?, ?, 'voleny', 0, '-', '{}', 0, NULL, ?)", row)
            listed = [(name.lower(), serial) for name in people]
            old.executemany("INSERT INTO players_deals VALUES (?, ?)", listed)
        ratings = [(name.lower(), name, count) for name, count in counts.items()]
        old.executemany("INSERT INTO ratings VALUES (?, 'voleny', ?, 40, 1, 1740, ?)", ratings)
        old.execute("COMMIT")
    with closing(open_for_writing(folder)) as database:
        leaders = queries.leaders(database, "voleny", 50)
    assert {each.name: each.deals for each in leaders} == counts
    return {each.name: each.rating for each in leaders}


def stored(people=NAMES):
    return [(record(payments), people) for _, payments in DEALS]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([], []),
        ([(record(declared("Anna", 500)[1]), NAMES)], []),
        ([], [(record({"Anna": 9, "robot-1": -9}), ["Anna"])]),
        ([], [(record({"Anna": 9, "Guest": -9}), ["Anna", "Guest"])]),
        ([], [(record(declared("Anna", 500)[1], prepared=True), NAMES)]),
        ([], [(b"damaged", NAMES)]),
    ],
    ids=["nothing else", "before registering", "with a bot", "with a guest", "prepared", "damaged"],
)
def test_ratings_become_what_the_rated_deals_would_give_today(tmp_path, before, after):
    ratings = upgraded(tmp_path, before + stored() + after, dict.fromkeys(NAMES, len(DEALS)))
    assert ratings == rated(DEALS)
    assert ratings["Anna"] < 1000


def test_deals_against_an_account_that_was_deleted_still_count(tmp_path):
    ratings = upgraded(tmp_path, stored(NAMES[:2]), dict.fromkeys(NAMES[:2], len(DEALS)))
    assert ratings == {name: rated(DEALS)[name] for name in NAMES[:2]}


def test_a_player_whose_deals_are_gone_starts_afresh(tmp_path):
    assert upgraded(tmp_path, [], {"Anna": 500}) == {"Anna": 1000}
