"""What each answer is worth when every hand is known."""

from marias.bots import OpenHands
from marias.bots.solver import IMPLEMENTATION, solve_cards
from marias.bots.strong.facts import open_position, place_of
from marias.games import Answer, Question
from marias.games.marias_core.answers import Put
from marias.games.marias_core.view import MariasView

if IMPLEMENTATION == "C":
    from marias.bots.strong.bids import bid_hindsight

MOST_CARDS_IN_PYTHON = 21
"""With more cards left in all hands, the solver in Python can take many seconds."""


def open_hand_values(view: MariasView, question: Question, hands: OpenHands) -> dict[Answer, float]:
    """The asked seat's money. After a card it is exact."""
    if question.word != "put":
        can_bid = IMPLEMENTATION == "C" and question.word != "rotate"
        return bid_hindsight(view, question, hands) if can_bid else {}
    if IMPLEMENTATION != "C" and sum(map(len, hands.values())) > MOST_CARDS_IN_PYTHON:
        return {}
    position = open_position(view, hands)
    share = position.share(place_of(view, question.seat))
    return {Put(card): float(share * net) for card, net in solve_cards(position).items()}
