"""What makes the arena quick must not move its mean."""

import statistics
from dataclasses import replace

import pytest

from marias.arena import InnerBot, play_deals
from marias.arena.estimate import Estimate
from marias.arena.play import play_out
from marias.arena.recall import Recall
from marias.arena.sampling import ALWAYS_PLAYED, CardSampler
from marias.bots.sparring import sparring_partners
from marias.games import PACK, Seat, Setup, Shuffle
from marias.games.marias_core.answers import NameGame, PickTrump
from marias.games.voleny.messages import Colour, SayColour
from marias.plugin import find_games
from tests.arena.test_method import FIRST, RANDOM, duel

GAMES = {name: plugin.game for name, plugin in find_games().items()}


@pytest.fixture(autouse=True)
def few_shuffles(monkeypatch):
    monkeypatch.setattr("marias.arena.luck._SHUFFLES", 2)


def gains(match, deals):
    return [[trial.gain for trial in trials] for trials in play_deals(match, deals, jobs=1)]


def wild_guess(view, question, hands):
    """It has nothing to do with the real money, and favours some picks and contracts by far."""
    luck = sum(PACK.index(card) for card in hands[1]) / 10
    favour = 9 * (view.picked not in view.hand[:1]) + 3 * (view.contract.name != "normal")
    return {question.answers[0]: (100 + luck) * favour}


def test_recalling_answers_spares_thought_and_changes_no_gain(monkeypatch):
    thoughts = []

    def bot(view, question, random):
        thoughts.append(question)
        return random.choice([a for a in question.answers if not a.bold] or question.answers)

    def lapsing(view, question, random):
        answer = bot(view, question, random)
        return question.answers[0] if len(view.hand) == 4 else answer

    match = duel(InnerBot.of(lapsing), InnerBot.of(bot), rules=["play=always"])
    recalled, spared = gains(match, 8), len(thoughts)
    monkeypatch.setattr(Recall, "follow", lambda self, told: self.begin(object()))
    assert gains(match, 8) == recalled
    assert any(map(any, recalled))
    assert spared < 0.7 * (len(thoughts) - spared)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("voleny", ["play=always"]),
        ("voleny", ["seats=4"]),
        ("voleny", ["seats=4", "sitter_pays=no"]),
        ("licitovany", []),
        ("krizovy", ["play=always"]),
    ],
)
def test_over_all_coins_a_sampled_play_pays_exactly_what_the_real_one_does(name, settings):
    game = GAMES[name]
    rules, bot = game.rules.parse(settings), InnerBot.of(sparring_partners(name)["normal"])
    players = {Seat(n): bot(game, rules, Seat(n)).__enter__() for n in range(rules.seats)}

    def played(seed, overrule=None):
        deal = game.deal(rules, Setup(tuple(players), Shuffle(seed.encode())))
        return play_out(deal, players, seed, overrule)

    sampled = 0
    for seed in "abcdef":
        counted = []
        for eighth in range(ALWAYS_PLAYED):
            sampler = CardSampler(wild_guess, coin=(eighth + 0.5) / ALWAYS_PLAYED)
            counted.append(sampler.payments(played(seed, sampler.overrule)))
            assert sum(counted[-1].values()) == pytest.approx(0)
        means = {seat: statistics.fmean(each[seat] for each in counted) for seat in players}
        assert means == pytest.approx(played(seed).result.payments)
        sampled += counted[0] != counted[-1]
    assert sampled


def choosing(kind, index):
    def choose(view, question, random):
        own = [answer for answer in question.answers if isinstance(answer, kind)]
        return own[index] if own else question.answers[0]

    return InnerBot.of(choose)


def luck_taken_out(match, deals):
    """Keeping records turns the sampling off, so only the correction for luck is left."""
    sharp = gains(replace(match, hindsight=wild_guess, keeps_records=True), deals)
    return [
        [sum(plain) - sum(less)] for plain, less in zip(gains(match, deals), sharp, strict=True)
    ]


@pytest.mark.parametrize(
    ("name", "kind"), [("voleny", NameGame), ("voleny", PickTrump), ("krizovy", PickTrump)]
)
def test_the_luck_that_is_taken_out_is_nothing_on_average_however_wrong_the_guess(name, kind):
    match = duel(choosing(kind, -1), FIRST, game=GAMES[name], rules=["play=always"])
    _, mean, ci95 = Estimate.of(luck_taken_out(match, 15))
    assert abs(mean) < ci95


def test_luck_is_taken_out_whether_or_not_the_unseen_cards_lead_to_a_takeover():
    def taking_over(view, question, random):
        return SayColour(Colour.BAD) if question.word == "barva" else question.answers[0]

    a, rules = choosing(NameGame, -1), ["play=always"]
    quiet = luck_taken_out(duel(a, FIRST, rules=rules), 4)
    taken_over = luck_taken_out(duel(a, InnerBot.of(taking_over), rules=rules), 4)
    assert [luck for [luck] in taken_over] == pytest.approx([luck for [luck] in quiet])
    assert any(map(any, quiet))


def test_no_luck_is_taken_from_a_bot_that_sees_all_hands():
    oracle = InnerBot(choosing(NameGame, -1).choose)
    assert not any(map(any, luck_taken_out(duel(oracle, FIRST, rules=["play=always"]), 4)))


def test_a_bot_still_gains_exactly_nothing_over_its_twin():
    twin = InnerBot.of(lambda view, question, random: random.choice(question.answers))
    match = replace(duel(twin, RANDOM, rules=["max_flek=1"]), hindsight=wild_guess)
    assert not any(map(any, gains(match, 10)))
