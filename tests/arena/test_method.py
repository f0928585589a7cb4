import os
import statistics
from random import Random

import pytest

from marias.arena import ArenaError, Duel, InnerBot, Report, compete, entrant_named, play_deals
from marias.arena.duel import Trial
from marias.arena.estimate import Estimate
from marias.bots import Expert, play_at_random
from marias.games.marias_core.answers import Cut, Pass
from marias.games.maumau import MAUMAU
from marias.games.voleny import VOLENY
from marias.plugin import GamePlugin, find_games

RANDOM = InnerBot.of(play_at_random)
FIRST = InnerBot.of(lambda view, question, random: question.answers[0])
LAST = InnerBot.of(lambda view, question, random: question.answers[-1])


def duel(a, b, seed=1, game=VOLENY, rules=()):
    return Duel(game, game.rules.parse(rules), a, b, seed)


@pytest.mark.parametrize("plugin", find_games().values(), ids=lambda plugin: plugin.game.name)
def test_a_bot_gains_exactly_nothing_over_itself_in_any_game(plugin):
    assert compete(duel(RANDOM, RANDOM, game=plugin.game), 5, jobs=1).overall == (5, 0, 0)


def test_the_gain_is_a_seats_result_with_a_less_its_result_with_b():
    results = []

    def noting(entrant, mark):
        def seated(game, rules, seat):
            with (context := entrant(game, rules, seat)) as player:
                player.end = lambda result: results.append((mark, seat, result.payments[seat]))
            return context

        return seated

    [trials] = play_deals(duel(noting(LAST, "a"), noting(FIRST, "b")), 1)
    base, *replays = (results[start : start + 3] for start in range(0, 12, 3))
    assert [mark for mark, *_ in base] == ["b", "b", "b"]
    for seat, replay in enumerate(replays):
        assert [at for mark, at, _ in replay if mark == "a"] == [seat]
        assert trials[seat].gain == replay[seat][2] - base[seat][2]
    assert any(trial.gain for trial in trials)


def test_every_replay_has_the_same_cards_because_no_player_cuts():
    dealt = []

    def peek(view, question, random, hands):
        assert not isinstance(question.answers[0], Cut)
        if question.word == "trumf":
            dealt.append(tuple(hands.values()))
        return random.choice(question.answers)

    compete(duel(InnerBot(peek), InnerBot(peek)), 2, jobs=1)
    # A and B each pick once a deal. B's later plays recall its answer.
    assert dealt == 2 * dealt[:1] + 2 * dealt[-1:]
    assert dealt[0] != dealt[-1]


def test_the_seed_decides_the_result_and_the_number_of_jobs_does_not():
    alone = list(play_deals(duel(RANDOM, FIRST), 7, jobs=1))
    assert list(play_deals(duel(RANDOM, FIRST), 7, jobs=3)) == alone
    assert list(play_deals(duel(RANDOM, FIRST, seed=2), 7, jobs=1)) != alone


def test_what_a_declares_does_not_move_a_deal_to_another_part_of_a_split():
    def parts(a):
        deals = play_deals(duel(a, RANDOM), 20, jobs=1)
        return [(trial.role, trial.contract) for trials in deals for trial in trials]

    assert parts(FIRST) == parts(LAST)
    assert len(set(parts(FIRST))) >= 4


def test_roles_are_named_only_where_a_game_has_them():
    [four] = play_deals(duel(LAST, FIRST, rules=["seats=4"]), 1)
    assert [trial.role for trial in four] == ["declarer", "defender", "defender", "idle"]
    report = compete(duel(RANDOM, RANDOM, game=MAUMAU), 1)
    assert report.by_role == report.by_contract == {}


def test_the_parts_of_a_split_are_means_over_their_own_seats():
    report = Report(
        [
            (Trial(0, 6, "declarer", "betl"), Trial(1, -2, "defender", "betl")),
            (Trial(0, 1, "defender", "sto"), Trial(1, 7, "defender", "sto")),
        ]
    )
    assert report.overall == (2, 3, pytest.approx(12.706))
    assert report.by_role["declarer"] == (1, 6, None)
    assert report.by_role["defender"].mean == report.by_contract["betl"].mean == 2
    assert report.by_role_and_contract["defender sto"].mean == 4
    assert "do not tell A and B apart" in report.to_text()


@pytest.mark.parametrize("deals", [3, 8, 40])
def test_the_interval_covers_the_truth_19_times_in_20_though_a_deals_seats_share_their_luck(deals):
    random = Random(deals)

    def covers():
        estimate = Estimate.of([3 * [round(random.gauss(0, 50))] for _ in range(deals)])
        return abs(estimate.mean) <= estimate.ci95

    assert statistics.fmean(covers() for _ in range(2000)) == pytest.approx(0.95, abs=0.015)


def test_only_the_oracle_is_shown_the_hands_and_strong_thinks_at_full_effort():
    shown = set()

    def note(view, question, random, extra):
        shown.add(extra if extra == 1 else len(extra))
        return question.answers[0]

    plugin = GamePlugin(VOLENY, expert=lambda: Expert(note, None, note, None))
    compete(duel(entrant_named(" Strong", plugin), FIRST), 1)
    assert shown == {1}
    compete(duel(entrant_named("oracle", plugin), FIRST), 1)
    assert shown == {1, 3}


@pytest.mark.parametrize("name", ["easy", "strong", "oracle"])
def test_a_level_that_the_game_lacks_is_not_replaced_by_another(name):
    with pytest.raises(ArenaError, match=f"voleny has no {name} bot"):
        entrant_named(name, GamePlugin(VOLENY))


@pytest.mark.parametrize(
    ("strategy", "error", "cause"),
    [
        (lambda *_: Pass(), ArenaError, "deal 1: seat 0 answered trumf illegally"),
        (lambda *_: os._exit(1), ArenaError, "deal 1: the process that played it has died"),
        (lambda *_: 1 / 0, RuntimeError, "ZeroDivisionError"),
    ],
)
def test_a_failing_strategy_ends_the_match_with_its_cause(strategy, error, cause):
    with pytest.raises(error, match=cause):
        compete(duel(InnerBot.of(strategy), FIRST), 4, jobs=2)


def test_a_deal_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr("marias.arena.play.MAX_MOVES", 3)
    with pytest.raises(ArenaError, match="not finished after 3 moves"):
        compete(duel(FIRST, FIRST), 1)


def test_luck_in_bs_own_bids_does_not_pass_for_as_skill_in_a_role():
    same_with_other_dice = InnerBot.of(
        lambda view, question, random: Random(random.random()).choice(question.answers)
    )
    report = compete(duel(same_with_other_dice, RANDOM, rules=["max_flek=1"]), 150, jobs=1)
    for part in report.by_role.values():
        assert abs(part.mean) < 1.5 * part.ci95
