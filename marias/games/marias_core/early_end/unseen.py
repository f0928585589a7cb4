"""Where the cards that a seat cannot see may lie. Cards are masks."""

from typing import NamedTuple

from marias.games import Seat

Place = tuple[Seat | None, int, int]
"""Whose it is, how many cards lie there, and which cards may. The talon is nobody's."""


class Unseen(NamedTuple):
    """Stands for every way to fill the places. Between them they hold each unseen card."""

    places: tuple[Place, ...]

    def is_possible(self) -> bool:
        """By Hall's theorem: every group of places must have enough cards to choose from."""
        groups = [(0, 0)]
        for _, size, cards in self.places:
            for needed, allowed in groups[:]:
                group = needed + size, allowed | cards
                if group[1].bit_count() < group[0]:
                    return False
                groups.append(group)
        return True

    def open_to(self, seat: Seat) -> int:
        allowed = 0
        for owner, _, cards in self.places:
            if owner == seat:
                allowed |= cards
        return allowed

    def given(self, seat: Seat, holds: int = 0, lacks: int = 0) -> "Unseen":
        return Unseen(
            tuple(
                (owner, size, cards & ~(lacks if owner == seat else holds))
                for owner, size, cards in self.places
            )
        )

    def limited(self, seat: Seat, cards: int, most: int) -> "Unseen":
        """With at most so many of `cards` in this hand, which splits it into two places."""
        places: list[Place] = []
        for owner, size, allowed in self.places:
            if owner == seat and size > most:
                places += [(owner, most, allowed), (owner, size - most, allowed & ~cards)]
            else:
                places.append((owner, size, allowed))
        return Unseen(tuple(places))

    def after(self, seat: Seat, card: int, lacks: int) -> "Unseen":
        """Once `seat`, whose hand is one place, has played `card`."""
        return Unseen(
            tuple(
                (owner, size - 1, cards & ~(card | lacks))
                if owner == seat
                else (owner, size, cards & ~card)
                for owner, size, cards in self.places
            )
        )
