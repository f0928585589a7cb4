"""The small neural nets that `bench/train_strong.py` fits. The C extension evaluates them.

A net's file has a line of integers for its output, and then one for each input. An input that
never occurs has an empty line.
"""

from array import array
from functools import cache
from importlib.resources import files
from typing import Literal

from marias.bots.solver import Stakes
from marias.bots.solver.encoding import HIDDEN

Purpose = Literal["leading", "following", "declaring", "raising"]


def net_name(purpose: Purpose, stakes: Stakes) -> str:
    if stakes.contract.trumps is None:
        return f"{purpose}-{stakes.contract.main.part}"
    with_partners = stakes.players == 4 and purpose in ("leading", "following")
    return f"{purpose}-{'partners' if with_partners else 'trumps'}"


def net_for(purpose: Purpose, stakes: Stakes) -> bytes:
    return _load(net_name(purpose, stakes))


def habits_for(stakes: Stakes) -> tuple[bytes, bytes]:
    return net_for("leading", stakes), net_for("following", stakes)


@cache
def _load(name: str) -> bytes:
    text = (files(__package__) / "weights" / f"{name}.txt").read_text("ascii")
    rows = (line.split() or ["0"] * HIDDEN for line in text.splitlines())
    return array("h", (int(word) for row in rows for word in row)).tobytes()
