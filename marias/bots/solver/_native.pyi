"""The C extension. `encoding.py` builds its arguments. Cards are bit numbers, and sets of them."""

from marias.bots.solver.encoding import Bet, Draw, Knowledge, Layout, Places, Tell, Terms, Trial

def solve(position: Layout, /) -> float:
    """The declarers' net from each defender, if nobody errs."""

def solve_cards(position: Layout, /) -> list[tuple[int, float]]:
    """That amount after each legal card."""

def draw_worlds(knowledge: Knowledge, draw: Draw, /) -> list[tuple[Places, float]]:
    """The worlds that the two functions below would use, with their weights."""

def weigh_cards(
    knowledge: Knowledge, draw: Draw, trials: tuple[Trial, ...], cards: int, /
) -> list[tuple[int, float]]:
    """The asked seat's expected money after each of `cards`."""

def weigh_bets(
    knowledge: Knowledge, draw: Draw, open_tricks: int, bets: tuple[Bet, ...], /
) -> list[list[tuple[float, float, float, float]]]:
    """For each bet, a `Branch` of `simulate.h` for each reply: chance, share, points, feat."""

def rank_discards(
    terms: Terms, tell: Tell, cards: int, spare: int, most: int, /
) -> list[tuple[int, int]]:
    """The `most` likely pairs of `spare` cards for the declarer to discard from twelve `cards`."""

def card_features(position: Layout, /) -> list[tuple[int, list[int], list[int]]]:
    """For training: each legal card, with the active inputs of the turn and of the card."""

def hand_features(terms: Terms, circumstances: int, hand: int, talon: int, /) -> list[int]:
    """For training: the active inputs of a hand."""
