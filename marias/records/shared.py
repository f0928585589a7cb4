"""Deals that many tables play: the same cards for the same position, whatever came before.

docs/operators/fairness.md is the specification.
"""

import hashlib
import hmac

from marias.games import Seat, Setup
from marias.records.fairness import deal_id, shuffle_from
from marias.records.record import DealRecord


def shared_secret(seed: str, number: int) -> str:
    """Of the deal with this number, from 1. It gives away neither the seed nor another deal."""
    return hmac.new(seed.encode(), f"marias-shared {number}".encode(), hashlib.sha256).hexdigest()


def shared_setup(secret: str, number: int, seats: tuple[Seat, ...]) -> Setup:
    """Each deal is a table's first, and begins one seat further on than the one before."""
    first = (number - 1) % len(seats)
    players = seats[first:] + seats[:first]
    return Setup(players, shuffle_from(secret, ()), newcomers=players)


def cards_held(record: DealRecord) -> dict[str, str]:
    """By name, a key that is equal for all who held the same cards of a shared deal."""
    *_, (_, names) = record.named_steps()
    # A game with hands of fixed sizes deals the same ones to a table of any size.
    size = "" if record.hands else f"of{len(record.players)}"
    deal = deal_id(record.secret)
    return {names[seat]: f"{deal}/{at}{size}" for at, seat in enumerate(record.players, 1)}
