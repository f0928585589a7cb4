"""Codes that people read aloud and type, and that cannot be guessed."""

from collections.abc import Container
from random import Random

# No letter or digit that could be taken for another. Eight of them are 39 bits.
_SIGNS, _LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 8


def new_code(random: Random, taken: Container[str]) -> str:
    while True:
        code = "".join(random.choices(_SIGNS, k=_LENGTH))
        if code not in taken and not code.isdigit():
            return code
