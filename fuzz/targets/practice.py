"""A stored position: it is passed over, or it can be shown and answered.

The input is the position's JSON, because a change in the packed word would only fail its checksum.
"""

from collections.abc import Iterable
from random import Random

import msgspec

from fuzz.checks import check_message
from fuzz.party import GAMES
from fuzz.samples import protocol_words
from marias.learning.practice import Drill, NothingToPractise, Schedule, shipped
from marias.protocol.puzzle import Puzzle

_TODAY = 740_000


def seeds() -> Iterable[bytes]:
    return map(msgspec.json.encode, {puzzle.topic: puzzle for puzzle in shipped()}.values())


def words() -> Iterable[str]:
    return protocol_words()


def check(data: bytes) -> bool:
    text = data.decode(errors="replace")
    try:
        lines = [f"mistake {msgspec.json.decode(text, type=Puzzle).word()}"]
    except (msgspec.DecodeError, RecursionError):
        lines = text.splitlines()
    schedule = Schedule.read(lines)
    assert Schedule.read(schedule.lines()) == schedule
    try:
        drill = Drill(schedule, GAMES, _TODAY, stock=())
    except NothingToPractise:
        return False
    check_message(drill.display().title)
    (judged,) = drill.answer(Random(data).choice(drill.puzzle.answers).text)
    assert judged.judgement
    return True
