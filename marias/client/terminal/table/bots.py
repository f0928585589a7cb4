"""Which bots a server has for a game."""

from typing import NamedTuple

from marias.protocol.commands import Level


class Bots(NamedTuple):
    """Where a server does not say, everything is offered, and it has the last word."""

    levels: tuple[str, ...] = tuple(Level)
    coach: bool = True
