"""The advisor of a machine without the C extension: it can only solve the last few tricks."""

from random import Random

from marias.bots.solver import Position, solve_cards
from marias.bots.solver.plain import Solver
from marias.bots.strong.facts import (
    declarer_has_marriage,
    place_of,
    plays_of,
    stakes_of,
    whereabouts_of,
)
from marias.games import PACK, Answer, Card, Question
from marias.games.marias_core.answers import Put
from marias.games.marias_core.tricks import marriages_in
from marias.games.marias_core.view import MariasView

MOST_CARDS = 16
"""How many may be left in all hands together."""
_WORLDS, _ATTEMPTS_A_WORLD = 24, 40


def endgame_values(
    view: MariasView, question: Question, random: Random, effort: float
) -> dict[Answer, float]:
    if question.word != "put" or len(view.hand) * len(view.order) > MOST_CARDS:
        return {}
    positions = _positions(view, random, max(2, round(_WORLDS * effort)))
    values = dict.fromkeys(question.answers if positions else (), 0.0)
    for position in positions:
        share = position.share(place_of(view, view.seat)) / len(positions)
        for card, net in solve_cards(position).items():
            if Put(card) in values:
                values[Put(card)] += share * net
    return values


def _positions(view: MariasView, random: Random, wanted: int) -> list[Position]:
    assert view.contract is not None
    stakes, known = stakes_of(view, view.contract), whereabouts_of(view)
    possible, played = [*known.hands.values(), known.talon], [card for _, card in plays_of(view)]
    found: list[Position] = []
    for _ in range(wanted * _ATTEMPTS_A_WORLD):
        hands = _dealt(possible, stakes.players, random)
        if hands is not None and _is_possible(view, position := Position(stakes, hands, played)):
            found.append(position)
        if len(found) == wanted:
            break
    return found


def _dealt(possible: list[set[Card]], players: int, random: Random) -> list[list[Card]] | None:
    """Deal the cards with the fewest possible places first. `None` is a dead end."""
    room = [len(PACK) // players] * players + [len(PACK) % players]
    hands: list[list[Card]] = [[] for _ in room]
    for card in sorted(PACK, key=lambda card: sum(card in cards for cards in possible)):
        odds = [free * (card in cards) for free, cards in zip(room, possible, strict=True)]
        if not any(odds):
            return None
        (place,) = random.choices(range(len(room)), odds)
        room[place] -= 1
        hands[place].append(card)
    return hands[:players]


def _is_possible(view: MariasView, position: Position) -> bool:
    if declarer_has_marriage(view) and not marriages_in(position.hands[0]):
        return False
    solver = Solver(position._replace(played=()))
    state = solver.state
    for card in position.played:
        if card not in solver.legal(state):
            return False
        state = solver.after(state, card)
    return True
