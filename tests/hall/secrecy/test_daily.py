"""A day is played twice, with other moves. Whoever has not played it may notice no difference."""

from random import Random

import pytest

from harness.world import CATALOG, play_deal
from tests.hall.secrecy.asking import ask_everything
from tests.hall.test_daily import DAY, NOON, finish, with_quick_expert


class Day:
    """Anna has played all its deals or only the first, and Eva has played none."""

    def __init__(self, world, moves, whole):
        self.world = world
        world.step_wall_clock(NOON)
        self.anna, self.eva = anna, _ = world.player("Anna"), world.player("Eva")
        anna.say("daily play")
        play_deal([anna], Random(moves))
        self.deal = anna.last(r"table row 1 (\S+) .*")
        if whole:
            finish(anna, Random(moves))
        (self.match,) = world.database.execute(
            "SELECT coalesce(max(id), 'none') FROM matches"
        ).fetchone()

    def heard_by_eva(self):
        target = {"name": "Anna", "table": self.anna.table, "deal": self.deal, "match": self.match}
        return ask_everything(self.eva, id="none", number=1, **target)


@pytest.fixture
def day_of(new_world):
    catalog = {**CATALOG, "voleny": with_quick_expert(CATALOG["voleny"], [])}
    return lambda moves=1, whole=False: Day(new_world(catalog=catalog), moves, whole)


@pytest.mark.parametrize("whole", [False, True])
def test_no_reply_depends_on_what_another_player_did(day_of, whole):
    one, other = day_of(1, whole), day_of(2, whole)
    assert one.anna.last("table row 1 .*") != other.anna.last("table row 1 .*")
    assert one.heard_by_eva() == other.heard_by_eva()


def test_a_deal_is_open_to_whoever_has_played_its_cards_but_is_not_dealt_again(day_of):
    day = day_of()
    anna, eva, showing = day.anna, day.eva, f"history show {day.deal}"
    assert anna.say(showing)[-1] == "history end show"
    assert anna.refusal("chat lobby play betl") == "sameCards"
    anna.say("lobby leave")
    assert anna.refusal(f"coach retry {day.deal} 1") == "othersToPlay"
    assert anna.say(f"coach review {day.deal}")[0] == "coach noRetry"
    eva.say("daily play")
    assert eva.refusal(showing) == "notYours"
    play_deal([eva])
    assert eva.say(showing)[-1] == "history end show"


def test_statistics_exports_and_retries_follow_when_nobody_can_play_the_day_any_more(
    day_of, marias
):
    day = day_of(whole=True)
    export = ("export", "--data", day.world.folder)
    for exported in (0, 6):
        day.world.step_wall_clock(DAY)
        day.eva.say("daily show")
        assert marias(*export).out.count("\n") == exported
        assert (len(day.eva.say("history stats Anna")) > 1) == bool(exported)
    assert day.anna.refusal(f"coach retry {day.deal} 0") == "noDecision"
