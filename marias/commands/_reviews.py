"""Choosing the deals and players for `marias analyse`, and wording the coach's verdicts."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from marias.bots.coach import Expectation, Reasons, Verdict, expectations, review
from marias.bots.coach_lines import review_lines
from marias.commands import CommandError
from marias.commands._records import each_record, report
from marias.games import Answer, Seat
from marias.games.game import AnyGame
from marias.plugin import GamePlugin
from marias.presenters.review import review_display
from marias.presenters.signs import THINGS, TIE
from marias.protocol.codec import answer_text
from marias.protocol.content import name_key, printable
from marias.records.record import DealRecord
from marias.text.textfile import BadLine

_WIDTH = 80


class Review(NamedTuple):
    name: str
    seat: Seat
    verdicts: list[Verdict]
    expected: list[Expectation]

    @property
    def cost(self) -> float:
        return round(sum(verdict.cost or 0.0 for verdict in self.verdicts), 2)


def chosen_records(
    path: Path, deal: str | None, player: str | None, bad_lines: list[BadLine]
) -> Iterator[DealRecord]:
    prefix, found = (deal or "").strip().lower(), False
    for record in each_record(path, bad_lines):
        if record.id.startswith(prefix) and (player is None or _seats_of(record, player)):
            found = True
            yield record
    report(path, bad_lines)
    if not found:
        with_id = "" if deal is None else f" with the id {deal!r}"
        with_player = "" if player is None else f" that {player!r} played"
        raise CommandError(f"{path}: there is no deal{with_id}{with_player}")


def review_players(record: DealRecord, plugin: GamePlugin, player: str | None) -> list[Review]:
    """A seat can change hands in mid-deal, and each holder answers only for their own moves."""
    seating = [names for _, names in record.named_steps()]
    reviews = []
    for seat, name in _seats_of(record, player):
        verdicts = review(record, plugin, seat)
        *moves, end = expectations(record, plugin, seat, verdicts)
        paid = record.payments.get(name, 0)
        expected = [each for each in moves if seating[each.step][seat] == name]
        own = [verdict for verdict in verdicts if seating[verdict.step][seat] == name]
        reviews.append(Review(name, seat, own, [*expected, Expectation(end.step, paid, paid)]))
    return reviews


def _seats_of(record: DealRecord, player: str | None) -> list[tuple[Seat, str]]:
    later = (seated for _, names in record.named_steps() for seated in names.items())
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
            "decisions": [
                {**verdict._asdict(), "reasons": verdict.reasons and _reasons_data(verdict.reasons)}
                for verdict in one.verdicts
            ],
            "expected": [each._asdict() for each in one.expected],
        }
        for one in reviews
    ]
    data = {"deal": record.id, "game": record.game, "contract": record.contract, "players": players}
    return json.dumps(data, default=answer_text)


def _reasons_data(reasons: Reasons) -> dict[str, Any]:
    return {
        "given": asdict(reasons.given),
        "better": reasons.better and asdict(reasons.better),
        "differences": [difference._asdict() for difference in reasons.differences],
        "other_hands": [
            {
                "seat": hand.seat,
                "holds": list(map(str, hand.holds)),
                "lacks": hand.lacks,
                "likely": {str(card): chance for card, chance in hand.likely.items()},
            }
            for hand in reasons.other_hands
        ],
    }


def as_text(record: DealRecord, reviews: Sequence[Review], game: AnyGame) -> str:
    contract = f", {record.contract} by {' and '.join(record.declarers)}" if record.contract else ""
    lines = [f"Deal {record.id}: {record.game}{contract}"]
    for one in reviews:
        mistakes = sum(verdict.better is not None for verdict in one.verdicts)
        lines += (
            "",
            f"{one.name}: result {record.payments.get(one.name, 0):+}, "
            f"decisions {len(one.verdicts)}, mistakes {mistakes}, their cost {one.cost:.2f}",
            *_table(one.verdicts),
            *_explanations(one, record, game),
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


def _explanations(one: Review, record: DealRecord, game: AnyGame) -> Iterator[str]:
    """The chart and each mistake, in the words of the clients."""
    display = review_display(list(review_lines(one.verdicts, one.expected)), record, game)
    yield from _wrapped(display.chart_text)
    for decision in display.decisions:
        if decision.mistake:
            sentences = (f"{decision.chosen}.", decision.verdict.text, *decision.reasons)
            yield from _wrapped(" ".join(sentences))


def _wrapped(text: str) -> list[str]:
    text = "".join(str(THINGS.get(char, char)) for char in text.replace(TIE, " "))
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="    ")
