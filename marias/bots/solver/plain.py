"""The solver in plain Python: the reference for the one in C, and its stand-in.

It is an alpha-beta search that leaves what is legal and what it pays to the game's own rules.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from marias.bots.solver.position import Position
from marias.games import Card, Seat
from marias.games.licitovany.dve_sedmy import DEADLY_HELPERS
from marias.games.marias_core.bill import LastSeven, Takings, Tally, net, played_bill
from marias.games.marias_core.contract import Part, Side
from marias.games.marias_core.duties import Duties
from marias.games.marias_core.tricks import (
    ALL_TRICK_POINTS,
    LAST_TRICK_POINTS,
    card_points,
    marriage_points,
    spouse,
    winning_card,
)


class Score(NamedTuple):
    points: int = 0
    """The declarers' trick points."""
    marriages: tuple[tuple[Side, int], ...] = ()
    last_seven: LastSeven | None = None
    failed: bool = False
    """Whether a betl, a durch or dvě sedmy is lost."""


class State(NamedTuple):
    hands: tuple[tuple[Card, ...], ...]
    turn: Seat
    trick: tuple[Card, ...]
    score: Score


class Solver:
    """Plays out one position. `state` is where the cards played so far have left it."""

    def __init__(self, position: Position) -> None:
        stakes = position.stakes
        self._rules = stakes.rules
        self._contract = contract = replace(stakes.contract, partner=position.partner)
        self._bounds: dict[State, tuple[float, float]] = {}
        self._bills: dict[Score, int] = {}
        spoilt = any(
            sum(card.suit is contract.helper for card in hand) >= DEADLY_HELPERS
            for seat, hand in enumerate(position.hands)
            if seat != contract.declarer
        )
        self.state = State(
            tuple(map(tuple, position.hands)), stakes.leader, (), Score(failed=spoilt)
        )
        for card in position.played:
            self.state = self.after(self.state, card)

    def is_over(self, state: State) -> bool:
        ends_early = self._contract.main.part not in (Part.HRA, Part.STO)
        return not state.hands[state.turn] or (ends_early and state.score.failed)

    def legal(self, state: State) -> Sequence[Card]:
        hand = state.hands[state.turn]
        held_back = self._contract.held_back(state.turn, len(hand))
        duties = Duties(self._contract.trumps, held_back, self._rules.marriage_card == "svrsek")
        return duties.legal(hand, state.trick)

    def after(self, state: State, card: Card) -> State:
        hands, seat, trick, score = state
        trumps = self._contract.trumps
        hand = tuple(other for other in hands[seat] if other != card)
        hands, trick = (*hands[:seat], hand, *hands[seat + 1 :]), (*trick, card)
        if trumps is not None and spouse(card) in hand:
            marriage = self._contract.side(seat), marriage_points(card.suit, trumps)
            score = score._replace(marriages=(*score.marriages, marriage))
        if len(trick) < len(hands):
            return State(hands, Seat((seat + 1) % len(hands)), trick, score)
        seats = {card: Seat((seat + 1 + at) % len(hands)) for at, card in enumerate(trick)}
        best = winning_card(trick, trumps)
        return State(hands, seats[best], (), self._scored(score, seats, best, len(hand)))

    def value(self, state: State, alpha: float = -inf, beta: float = inf) -> float:
        """Exact between `alpha` and `beta`, and otherwise a bound on the right side of them."""
        if self.is_over(state):
            return self._bill(state.score)
        if state.trick:
            return self._best(state, alpha, beta)
        low, high = self._bounds.get(state, (-inf, inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        value = self._best(state, alpha, beta)
        self._bounds[state] = (value if value > alpha else low, value if value < beta else high)
        return value

    def _best(self, state: State, alpha: float, beta: float) -> float:
        maximises = self._contract.side(state.turn) is Side.DECLARER
        best = -inf if maximises else inf
        for card in self.legal(state):
            value = self.value(self.after(state, card), alpha, beta)
            if maximises:
                best, alpha = max(best, value), max(alpha, value)
            else:
                best, beta = min(best, value), min(beta, value)
            if alpha >= beta:
                break
        return best

    def _scored(self, score: Score, seats: dict[Card, Seat], best: Card, left: int) -> Score:
        contract = self._contract
        points, marriages, last_seven, failed = score
        won = contract.side(seats[best]) is Side.DECLARER
        if contract.trumps is None:
            return Score(failed=won == (contract.main.part is Part.BETL))
        if won:
            points += card_points(seats) + (0 if left else LAST_TRICK_POINTS)
        if not left and (seven := contract.trump_seven) in seats:
            last_seven = LastSeven(contract.side(seats[seven]), best == seven)
        if contract.helper is not None and left < len(contract.announced_sevens):
            failed = failed or not won or best != contract.announced_sevens[-1 - left]
        return Score(points, marriages, last_seven, failed)

    def _bill(self, score: Score) -> int:
        if score not in self._bills:
            # A betl or a durch asks only whether the wrong side has a trick.
            sides = {
                Side.DECLARER: Takings(score.failed, score.points),
                Side.DEFENCE: Takings(score.failed, ALL_TRICK_POINTS - score.points),
            }
            for side, points in score.marriages:
                sides[side].marriages.append(points)
            tally = Tally(sides, score.last_seven, dve_sedmy_made=not score.failed)
            self._bills[score] = net(played_bill(self._contract, tally, self._rules))
        return self._bills[score]


def solve(position: Position) -> int:
    solver = Solver(position)
    return round(solver.value(solver.state))


def solve_cards(position: Position) -> dict[Card, int]:
    solver = Solver(position)
    state = solver.state
    return {card: round(solver.value(solver.after(state, card))) for card in solver.legal(state)}
