"""A file of prepared deals: it is refused with its line, or its deals can be played."""

import io
import json
from collections.abc import Iterable, Iterator
from random import Random

from fuzz.checks import check_message
from fuzz.party import GAMES
from fuzz.samples import exported_deal
from marias.games import PACK, Seat, Setup, Shuffle
from marias.games.game import AnyGame
from marias.games.state import Hands
from marias.records.prepared import read_prepared
from marias.text.textfile import BadLine

_GAMES = [game for game in GAMES.values() if game.prepared_sizes]


def seeds() -> Iterator[bytes]:
    for game in _GAMES:
        export = exported_deal(game.name)
        yield json.dumps({**json.loads(export), "steps": []}).encode()
        line = json.dumps({"hands": json.loads(export)["hands"]})
        yield f"{line}\r\n\r\n{line.upper()}\r\n".encode()
        yield line.encode("utf-16")


def words() -> Iterable[str]:
    return (*map(str, PACK), "Červené: Král")


def check(data: bytes) -> bool:
    accepted = False
    for game in _GAMES:
        try:
            deals = _read(data, game)
        except BadLine as error:
            check_message(str(error))
            continue
        for hands in deals[:2]:
            accepted = True
            written = json.dumps({"hands": [[*map(str, hand)] for hand in hands]})
            assert _read(written.encode(), game) == [hands]
            _begin(game, hands)
    return accepted


def _read(data: bytes, game: AnyGame) -> list[Hands]:
    return read_prepared(io.BufferedReader(io.BytesIO(data)), game)


def _begin(game: AnyGame, hands: Hands) -> None:
    rules, random = game.rules.parse(), Random(0)
    seats = tuple(map(Seat, range(rules.seats)))
    deal = game.deal(rules, Setup(seats, Shuffle(b""), prepared=hands))
    for _ in range(3):
        if question := deal.question:
            deal.apply(question.seat, random.choice(question.answers))
    held, face_down, face_up, _ = deal.layout()
    cards = [*face_down, *face_up, *(card for hand in held.values() for card in hand)]
    assert sorted(cards) == sorted(PACK), "cards are not conserved"
