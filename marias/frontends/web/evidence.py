"""What the page needs to check a shuffle by itself: a table's own lines, and a record's head."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from marias.records.record import joined_id

_BEARS_ON_THE_CARDS = re.compile(
    r"ginf |fair |game (cards|talon) |info leader |table (rules|shared|seat|paid)\b"
)


class _RecordId(msgspec.Struct):
    id: str
    play: str = ""


def evidence_in(lines: Sequence[str]) -> str:
    return "\n".join(filter(_BEARS_ON_THE_CARDS.match, lines))


def deal_by_deal(lines: Sequence[str]) -> Iterator[Sequence[str]]:
    """Cut before each deal that follows a bill, so that every picture's hand has one deal."""
    start, is_paid = 0, False
    for at, line in enumerate(lines):
        is_paid |= line.startswith("table paid ")
        if is_paid and line == "ginf server newGame":
            yield lines[start:at]
            start, is_paid = at, False
    yield lines[start:]


def id_of_record(head: str) -> str:
    written = msgspec.json.decode(head, type=_RecordId)
    return joined_id(written.id, written.play)
