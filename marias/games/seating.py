"""Going round a table that has gaps."""

from collections.abc import Iterable

from marias.games.message import Seat


def round_from(seat: Seat, seats: Iterable[Seat], direction: int = 1) -> list[Seat]:
    """The seats in playing order, or with -1 against it, from the one after `seat` on.

    `seat` itself comes last, if it is among them.
    """
    return sorted(seats, key=lambda other: ((other - seat) * direction <= 0, other * direction))
