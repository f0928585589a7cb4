"""Choosing the deals and players for `marias analyse`, and wording the coach's verdicts."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from marias.bots.coach import Verdict, review
from marias.commands import CommandError
from marias.commands._records import each_record
from marias.games import Answer, Seat
from marias.plugin import GamePlugin
from marias.wire.codec import answer_text
from marias.wire.record import DealRecord
from marias.wire.text import name_key, printable


class Review(NamedTuple):
    name: str
    seat: Seat
    verdicts: list[Verdict]

    @property
    def cost(self) -> float:
        return round(sum(verdict.cost or 0.0 for verdict in self.verdicts), 2)


def chosen_records(path: Path, deal: str | None, player: str | None) -> Iterator[DealRecord]:
    prefix, found = (deal or "").strip().lower(), False
    for record in each_record(path):
        if record.id.startswith(prefix) and (player is None or _places(record, player)):
            found = True
            yield record
    if not found:
        with_id = "" if deal is None else f" with the id {deal!r}"
        with_player = "" if player is None else f" that {player!r} played"
        raise CommandError(f"{path}: there is no deal{with_id}{with_player}")


def review_players(record: DealRecord, plugin: GamePlugin, player: str | None) -> list[Review]:
    """A seat can change hands in mid-deal, and each holder answers only for their own moves."""
    seating = [names for _, names in record.named_steps()]
    return [
        Review(
            name, seat, [v for v in review(record, plugin, seat) if seating[v.step][seat] == name]
        )
        for seat, name in _places(record, player)
    ]


def _places(record: DealRecord, player: str | None) -> list[tuple[Seat, str]]:
    later = (place for _, names in record.named_steps() for place in names.items())
    return [
        (seat, name)
        for seat, name in dict.fromkeys((*record.players.items(), *later))
        if player is None or name_key(name) == name_key(player.strip())
    ]


def as_json(record: DealRecord, reviews: Sequence[Review]) -> str:
    players = [
        {
            "name": one.name,
            "seat": one.seat,
            "cost": one.cost,
            "decisions": [verdict._asdict() for verdict in one.verdicts],
        }
        for one in reviews
    ]
    data = {"deal": record.id, "game": record.game, "contract": record.contract, "players": players}
    return json.dumps(data, default=answer_text)


def as_text(record: DealRecord, reviews: Sequence[Review]) -> str:
    contract = f", {record.contract} by {' and '.join(record.declarers)}" if record.contract else ""
    lines = [f"Deal {record.id}: {record.game}{contract}"]
    for one in reviews:
        mistakes = sum(verdict.better is not None for verdict in one.verdicts)
        lines += (
            "",
            f"{one.name}: result {record.payments.get(one.name, 0):+}, "
            f"decisions {len(one.verdicts)}, mistakes {mistakes}, their cost {one.cost:.2f}",
            *_table(one.verdicts),
        )
    return "\n".join(map(printable, (*lines, "")))


def _table(verdicts: Sequence[Verdict]) -> Iterator[str]:
    if not verdicts:
        return
    rows = [("Chosen", "Better, on what was known", "With all cards open")]
    for verdict in verdicts:
        then = _advice(verdict.better, verdict.cost)
        after = _advice(verdict.hindsight_best, verdict.hindsight_cost)
        rows.append((answer_text(verdict.given), then, after))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()


def _advice(better: Answer | None, cost: float | None) -> str:
    if cost is None:
        return "not judged"
    return "-" if better is None else f"{answer_text(better)} (+{cost:.2f})"
