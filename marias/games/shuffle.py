"""The only source of chance in a deal.

docs/operators/fairness.md specifies it for other languages.
"""

import hashlib
import itertools
import struct
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_WORD_RANGE = 2**32


class Shuffle:
    """Fisher–Yates shuffles that follow from a seed, so that a deal can be replayed and checked."""

    def __init__(self, seed: bytes) -> None:
        self._words = _words(seed)

    def __call__(self, items: Iterable[T]) -> list[T]:
        shuffled = list(items)
        for last in range(len(shuffled) - 1, 0, -1):
            other = self._below(last + 1)
            shuffled[last], shuffled[other] = shuffled[other], shuffled[last]
        return shuffled

    def _below(self, bound: int) -> int:
        unbiased = _WORD_RANGE - _WORD_RANGE % bound
        while (word := next(self._words)) >= unbiased:
            pass
        return word % bound


def _words(seed: bytes) -> Iterator[int]:
    for counter in itertools.count():
        yield from struct.unpack(">8I", hashlib.sha256(seed + counter.to_bytes(4, "big")).digest())
