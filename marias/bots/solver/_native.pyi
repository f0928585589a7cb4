"""The C extension. `encoding.py` builds its arguments. Cards are bit numbers, and sets of them."""

from marias.bots.solver.encoding import Draw, EncodedPosition, Knowledge, Method, Places, Sums

def solve(position: EncodedPosition, /) -> float:
    """The declarers' net from each defender, if nobody errs."""

def solve_cards(position: EncodedPosition, /) -> list[tuple[int, float]]:
    """That amount after each legal card."""

def draw_worlds(knowledge: Knowledge, draw: Draw, /) -> list[tuple[Places, float]]:
    """The worlds that the two functions below would use, with their weights."""

def weigh_cards(
    knowledge: Knowledge, draw: Draw, method: Method, cards: int, /
) -> list[tuple[int, Sums]]:
    """What the asked seat can expect after each of `cards`."""

def weigh_moves(
    knowledge: Knowledge, draw: Draw, moves: bytes, most_playouts: int, is_hindsight: bool, /
) -> list[Sums]:
    """What it can expect after each of 1 to 32 legal moves in the bidding."""

def rank_moves(knowledge: Knowledge, /) -> list[tuple[bytes, float]]:
    """The moves that it would think of, with the net's scores."""

def use_vectors(wanted: bool, /) -> bool:
    """Whether vector instructions are now in use. No other thread may be thinking."""
