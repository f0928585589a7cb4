"""The file of prepared deals."""

import io
from collections import Counter
from typing import Any

from marias.games import Card
from marias.games.game import AnyGame
from marias.games.spelling import fold
from marias.games.state import Hands
from marias.text.jsonlines import read_objects
from marias.text.textfile import BadLine

MAX_PREPARED_DEALS = 100_000


def read_prepared(file: io.BufferedReader, game: AnyGame) -> list[Hands]:
    """Raises `BadLine`. An export can be read too: its deals of other games are passed over."""
    deals: list[Hands] = []
    for number, data in read_objects(file):
        if "format" in data and (fold(str(data.get("game"))) != game.name or "hands" not in data):
            continue
        if len(deals) == MAX_PREPARED_DEALS:
            raise BadLine(number, f"more than {MAX_PREPARED_DEALS} deals")
        try:
            deals.append(_hands(data.get("hands"), game.prepared_sizes))
        except ValueError as error:
            raise BadLine(number, str(error)) from None
    return deals


def _hands(data: Any, sizes: tuple[int, ...]) -> Hands:
    if not isinstance(data, list) or not all(isinstance(hand, list) for hand in data):
        raise ValueError('"hands" must be a list of lists of cards')
    if (found := tuple(map(len, data))) != sizes:
        raise ValueError(f"the hands have {found[:8]} cards, not {sizes}")
    hands = tuple(
        tuple(Card.parse("".join(str(word)[:40].split())) for word in hand) for hand in data
    )
    card, count = Counter(card for hand in hands for card in hand).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{card} is dealt twice")
    return hands
