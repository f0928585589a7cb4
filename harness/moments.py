"""Real deals, stopped at each question."""

from random import Random
from typing import NamedTuple

from marias.bots import play_at_random
from marias.bots.strong import KRIZOVY_EXPERT, LICITOVANY_EXPERT, VOLENY_EXPERT
from marias.games import Deal, Question, Seat, Setup, Shuffle, View
from marias.games.krizovy import KRIZOVY
from marias.games.licitovany import LICITOVANY
from marias.games.voleny import VOLENY

EXPERTS = {VOLENY: VOLENY_EXPERT, LICITOVANY: LICITOVANY_EXPERT, KRIZOVY: KRIZOVY_EXPERT}


class Moment(NamedTuple):
    deal: Deal
    view: View
    question: Question

    @property
    def hands(self):
        return {seat: tuple(hand) for seat, hand in self.deal.layout().hands.items()}


def moments(game, rules, seed, strategy=play_at_random, prepared=None):
    """A moment is valid only until the next is drawn."""
    seats, random = tuple(map(Seat, range(rules.seats))), Random(seed)
    # With four at the table, the solver's seats differ from the table's.
    carried = None if prepared else {"forhont": seed}
    deal = game.deal(rules, Setup(seats, Shuffle(str(seed).encode()), carried, prepared=prepared))
    views = [game.view(rules, seat) for seat in seats]
    while (question := deal.question) is not None:
        for event, audience in deal.take_notices():
            for seat in audience or seats:
                views[seat].see(event)
        yield Moment(deal, views[question.seat], question)
        deal.apply(question.seat, strategy(views[question.seat], question, random))


def mostly_modest(view, question, random):
    """Plays at random, but seldom enough takes a game over for trumps to be played."""
    modest = [answer for answer in question.answers if not answer.bold]
    daring = 0.4 if question.word in ("vys", "gameType") else 0.08
    return random.choice(modest if modest and random.random() > daring else question.answers)
