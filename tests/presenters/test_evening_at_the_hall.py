"""The offers, results and pace of real tables, as a client shows them."""

import pytest

from harness.world import World, play_deal, step
from marias.presenters.sheet import past_match
from tests.hall.test_claims import SAFE, at_the_first_lead
from tests.presenters.viewer import legible, replies_to, review_for, seen_by


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path, deals=[SAFE], rules=["preset=pub"], bot_delay=0.8)
    yield world
    world.store.close()


def accept(player, kind):
    [offer] = (offer for offer in seen_by(player).display().offers if offer.kind == kind)
    assert not player.say(offer.line)[0].startswith("serv why")


def test_a_match_from_laying_down_to_the_history_and_a_rematch(world):
    anna, jiri, _ = at_the_first_lead(world, "match.deals=1 match.laydown=ask match.stake=0,20 Kč")
    assert seen_by(jiri).display().progress == "Deal 1 of 1"
    accept(anna, "claim")
    shown = seen_by(jiri)
    display, owed = shown.display(), f"{-jiri.scores['Jiří'] / 5:.2f} Kč"
    assert (display.laid_down.label, len(display.laid_down.cards)) == ("Anna lays down", 10)
    assert legible(display.bill.total.amount) == owed
    assert f"Jiří pays Anna {owed}." in legible(*display.result.transfers)
    assert review_for(anna).chart[-1].known == anna.scores["Anna"]
    past = past_match(replies_to(jiri, f"history sheet {shown.model.match.result.match}"))
    assert (past.result, past.sheet.rows[0].contract) == (display.result, "sto and sedma")
    accept(jiri, "rematch")
    display = seen_by(anna).display()
    assert (display.result, display.bill, display.choices.word) == (None, None, "start")


def test_giving_up_is_not_called_a_forfeit(world):
    anna, jiri, _ = at_the_first_lead(world, "match.laydown=ask")
    accept(anna, "give_up")
    shown = seen_by(jiri)
    assert shown.display().bill.outcome == "Anna has given up"
    assert "forfeit" not in legible(*(entry.text for entry in shown.entries))


def test_an_open_match_is_adjourned_continued_and_ended(world):
    anna, *_ = players = world.table("voleny match.open=yes")
    play_deal(players)
    table = anna.table
    accept(anna, "adjourn")
    anna.say(f"lobby join {table}")
    display = seen_by(anna).display()
    assert display.progress == "Deal 1 · adjourned"
    assert display.waiting == "Waiting for Jiří, Karel…"
    accept(anna, "end")
    assert seen_by(anna).display().result.title == "The match has ended early."


def test_wins_are_not_shown_as_money(world):
    anna, *_ = players = world.table("maumau seats=3 match.deals=1 match.stake=0.5€")
    play_deal(players)
    shown = seen_by(anna)
    result = shown.display().result
    assert [row.amount for row in result.standings] == ["+1", "0", "0"]
    assert [legible(each)[-7:] for each in result.transfers] == ["0.50 €."] * 2
    past = past_match(replies_to(anna, f"history sheet {shown.model.match.result.match}"))
    assert (past.result, past.sheet.currency) == (result, "")


@pytest.mark.parametrize(("game", "bots"), [("voleny", 2), ("licitovany", 2), ("krizovy", 3)])
def test_a_brisk_deal_has_at_most_ten_seconds_of_waiting(world, game, bots):
    (anna,) = world.table(f"{game} play=always match.pace=brisk match.laydown=ask", ["Anna"])
    anna.say(*["lobby bot"] * bots)
    shown = seen_by(anna)
    for deal in range(3):
        began, start = world.clock.seconds(), len(anna.heard)
        while sum(line.startswith("table paid") for line in anna.heard) == deal:
            step([anna]) if anna.options else world.wait(0.05)
        events = map(shown.hear, anna.heard[start:])
        lingered = sum(shown.linger(event) for event in events if event)
        assert 0 < lingered <= 10 - (world.clock.seconds() - began)
