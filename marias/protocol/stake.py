"""What a unit is worth. Money is counted in hundredths, so that it is exact."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from marias.games.spelling import fold

MOST_HUNDREDTHS = 1000_00
LONGEST_CURRENCY = 8

_TYPED = re.compile(
    r"(?P<before>[^0-9., ]*) ?(?P<whole>[0-9]{0,15}(?: [0-9]{3})?)"
    r"(?:[.,] ?(?:(?P<part>[0-9]{1,2})|[-\N{EN DASH}]))? ?(?P<after>[^0-9., ]*)"
)


class Money(NamedTuple):
    hundredths: int
    currency: str = ""

    @classmethod
    def parse(cls, typed: str) -> "Money":
        """Reads `0,20 Kč`, `0.2Kč`, `€.05`, `1,- kc` or a bare `2`. Raises `ValueError`."""
        found = _TYPED.fullmatch(" ".join(unicodedata.normalize("NFKC", typed).split()))
        if not found or not (found["whole"] or found["part"]):
            raise ValueError(f"{typed!r} is not an amount of money")
        currency = found["before"] or found["after"]
        if (found["before"] and found["after"]) or not _is_currency(currency):
            raise ValueError(f"{typed!r} has no such currency as Kč, EUR or €")
        hundredths = int(found["whole"].replace(" ", "") + (found["part"] or "").ljust(2, "0"))
        return cls(hundredths, "Kč" if fold(currency) == "kc" else currency)

    @property
    def amount(self) -> Decimal:
        return Decimal(self.hundredths).scaleb(-2)

    def times(self, units: int) -> "Money":
        return Money(self.hundredths * units, self.currency)

    def __str__(self) -> str:
        return f"{self.amount}{self.currency}"


def _is_currency(word: str) -> bool:
    return len(word) <= LONGEST_CURRENCY and all(
        sign.isalpha() or unicodedata.category(sign) == "Sc" for sign in word
    )


class UnitWorth:
    """The values of the term that says what a unit is worth."""

    allowed = (f"0.01..{MOST_HUNDREDTHS // 100}[<currency>]", "none")

    def read(self, word: str) -> Money | None:
        if fold(word) == "none":
            return None
        if not 0 < (money := Money.parse(word)).hundredths <= MOST_HUNDREDTHS:
            raise ValueError(word)
        return money
