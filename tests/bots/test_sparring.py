from collections import Counter
from random import Random

import pytest

from marias.arena import ArenaError, entrant_named
from marias.bots.sparring import sparring_partners
from marias.games import Seat, Setup, Shuffle
from marias.plugin import find_games

GAMES = find_games()


def bold_answers(game, strategy, deals):
    """How often a table of this bot doubles, and how often it is bold in any other way."""
    rules, counts = game.rules.parse(), Counter()
    seats = tuple(map(Seat, range(rules.seats)))
    for number in range(deals):
        deal = game.deal(rules, Setup(seats, Shuffle(b"%d" % number)))
        views, random = {seat: game.view(rules, seat) for seat in seats}, Random(number)
        while (question := deal.question) and question.word != "put":
            for event, audience in deal.take_notices():
                for seat in audience or seats:
                    views[seat].see(event)
            cut = question.word == "rotate"
            answer = (
                question.answers[0] if cut else strategy(views[question.seat], question, random)
            )
            counts[type(answer).__name__ == "Double"] += answer.bold
            deal.apply(question.seat, answer)
    return counts[True], counts[False]


@pytest.mark.parametrize("name", ["voleny", "licitovany", "krizovy"])
def test_the_styles_double_and_bid_ever_more(name):
    partners = sparring_partners(name)
    fleks, bids = zip(
        *(bold_answers(GAMES[name].game, partners[s], 40) for s in ("timid", "normal", "loose")),
        strict=True,
    )
    assert fleks[0] < fleks[1] < fleks[2]
    assert bids[0] < bids[1] < bids[2]


def test_only_marias_has_styles():
    assert entrant_named(" Timid", GAMES["krizovy"])
    with pytest.raises(ArenaError, match="maumau has no loose bot"):
        entrant_named("loose", GAMES["maumau"])
