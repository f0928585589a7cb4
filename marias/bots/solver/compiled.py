"""The solver in C. Importing this fails where the extension could not be built."""

from marias.bots.solver._native import solve as solve_encoded
from marias.bots.solver._native import solve_cards as solve_encoded_cards
from marias.bots.solver.encoding import NUMBERINGS, encode_position
from marias.bots.solver.position import Position
from marias.games import Card


def solve(position: Position) -> int:
    return round(solve_encoded(encode_position(position)))


def solve_cards(position: Position) -> dict[Card, int]:
    cards = NUMBERINGS[position.stakes.contract.trumps].cards
    values = solve_encoded_cards(encode_position(position))
    return {cards[bit]: round(value) for bit, value in values}
