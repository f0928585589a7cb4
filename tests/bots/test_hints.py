"""The reasons of hints and verdicts, and the expected money."""

import json
from random import Random

import pytest

from marias.bots import Expert, Explanation, Outlook
from marias.bots.coach import expectations, review
from marias.bots.hints import Difference, OtherHand, hint, other_hands
from marias.commands._reviews import as_json, as_text, review_players
from marias.games import Card, Question, Seat, Setup, Shuffle, Suit, View
from marias.games.marias_core.answers import PickTrump, Put
from marias.games.voleny import VOLENY
from marias.games.voleny.messages import PickBlind
from marias.plugin import GamePlugin, find_games
from marias.testing import random_rules
from tests.bots.coached import coached, first_card_is_best, recorded

RECORD = recorded()
ESO = Card.parse("kule:eso")


def explaining(explain):
    return GamePlugin(VOLENY, expert=lambda: Expert(None, None, None, lambda *_: {}, explain))


def first_card_saves_the_seven(view, question, *_):
    outlooks = {
        answer: Outlook(money, {"hra": 0.5, "sedma": 0.2 if money else 0.9}, points=50 + 10 * money)
        for answer, money in first_card_is_best(view, question).items()
    }
    return Explanation(outlooks, {ESO: {2: 0.8, 1: 0.2}})


def test_a_trump_hint_compares_suits_by_their_best_cards():
    picks = [PickTrump(Card.parse(card)) for card in ("kule:7", "zelene:9", "kule:8")]
    outlooks = {
        picks[0]: Outlook(2, {"hra": 0.7}, flek=0.3),
        picks[1]: Outlook(-1, {"hra": 0.4}, flek=0.31),
        picks[2]: Outlook(3, {"hra": 0.7}, flek=0.3),
        PickBlind(): Outlook(-2),
    }
    expert = explaining(lambda *_: Explanation(outlooks, {ESO: {1: 0.9, 2: 0.1}})).expert
    given = hint(expert, View(0), Question(0, "trumf", tuple(outlooks)), Random())
    assert list(given.outlooks) == [picks[2], picks[0], picks[1], PickBlind()]
    assert [each[:2] for each in given.suits] == [(Suit.KULE, picks[2]), (Suit.ZELENE, picks[1])]
    assert given.differences == (Difference("hra", 0.7, 0.4),)
    assert given.other_hands == (OtherHand(1, (), (), {ESO: 0.9}),)


@pytest.mark.parametrize("name", ["voleny", "licitovany", "krizovy"])
def test_what_is_said_to_be_known_of_other_hands_is_true(name):
    plugin, facts = find_games()[name], 0
    for seed in range(15):
        random = Random(seed)
        rules = random_rules(plugin.game, random)
        seats = tuple(map(Seat, range(rules.seats)))
        deal = plugin.game.deal(rules, Setup(seats, Shuffle(b"%d" % seed)))
        views = {seat: plugin.game.view(rules, seat) for seat in seats}
        while question := deal.question:
            for event, audience in deal.take_notices():
                for seat in audience or seats:
                    views[seat].see(event)
            view, hands = views[question.seat], deal.layout().hands
            for seat, holds, lacks, _ in other_hands(view, question, Explanation({})):
                assert set(holds) <= set(hands[seat])
                assert not {card.suit for card in hands[seat]} & set(lacks)
                facts += bool(holds) + bool(lacks)
            modest = [a for a in question.answers if not a.bold or random.random() < 0.1]
            deal.apply(question.seat, random.choice(modest or question.answers))
    assert facts > 50


def test_a_verdict_says_what_the_better_card_saves():
    plugin = explaining(first_card_saves_the_seven)
    verdicts = review(RECORD, plugin, 0)
    mistake = next(verdict for verdict in verdicts if verdict.better)
    assert mistake.reasons.differences == (
        Difference("sedma", pytest.approx(0.9), pytest.approx(0.2)),
        Difference("points", 50, 50 - 10 * mistake.cost),
    )
    assert {v.reasons.differences for v in verdicts if not v.better} == {()}
    reviews = review_players(RECORD, plugin, "Anna")
    text = " ".join(as_text(RECORD, reviews, plugin.game).split())
    assert "sedma 90% instead of 20%. Points to expect: 50 instead of" in text
    [anna] = json.loads(as_json(RECORD, reviews))["players"]
    hands = [hand for each in anna["decisions"] for hand in each["reasons"]["other_hands"]]
    assert {"kule:eso": 0.8} in [hand["likely"] for hand in hands]


def test_an_answer_that_the_expert_skips_as_hopeless_is_valued_when_asked_about_alone():
    def skipping(view, question, *_):
        cards = sorted((a for a in question.answers if isinstance(a, Put)), key=repr)
        if len(question.answers) > 2:
            return dict.fromkeys(cards[:1], 0.0)
        return {card: -9.0 * n for n, card in enumerate(cards)}

    verdicts = review(RECORD, coached(skipping, skipping), 0)
    assert {(v.cost, v.hindsight_cost) for v in verdicts} == {(0, 0), (9, 9)}


def test_bids_and_discards_get_whatever_hindsight_the_expert_has():
    def last_is_best(view, question, hands):
        return {answer: float(n) for n, answer in enumerate(question.answers)}

    verdicts = review(RECORD, coached(hindsight=last_is_best), 0)
    regretted = {type(v.given).__name__ for v in verdicts if v.hindsight_cost}
    assert regretted >= {"PickTrump", "Discard", "Put"}


def test_the_expected_money_follows_every_card_of_the_seat_and_ends_with_its_payment():
    def cards_left(view, question, *_):
        return {a: float(len(view.hand)) for a in question.answers if isinstance(a, Put)}

    def others_left(view, question, hands):
        return {a: -float(len(hands[1])) for a in question.answers if isinstance(a, Put)}

    plugin = coached(cards_left, others_left)
    *moves, end = curve = expectations(RECORD, plugin, 1, review(RECORD, plugin, 1))
    assert [each[1:] for each in moves] == [(n, -n) for n in range(10, 0, -1)]
    assert {RECORD.steps[each.step].seat for each in moves} == {1}
    assert end == (len(RECORD.steps), RECORD.payments["Bořek"], RECORD.payments["Bořek"])
    assert expectations(RECORD, plugin, 1) == curve
