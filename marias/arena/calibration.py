"""What the coach promises for a bot's bids, against what they then pay."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from marias.arena.estimate import Estimate
from marias.arena.play import PlayedDeal
from marias.bots import Advisor
from marias.games import Rules, Seat
from marias.games.game import AnyGame

_KINDS = {
    "gameType": "contract",
    "betlType": "contract",
    "announce": "contract",
    "call": "contract",
    "vys": "flek",
}
_PARTS = 5


class Promise(NamedTuple):
    kind: str
    promised: float
    paid: int


def promises_in(
    play: PlayedDeal, seat: Seat, game: AnyGame, rules: Rules, advise: Advisor, random: Random
) -> Iterator[Promise]:
    """At the seat's first answer of each kind. Its last would be picked by what happened later."""
    left = set(_KINDS.values())
    for move in play.moves:
        kind = _KINDS.get(move.question.word, "")
        if move.question.seat == seat and kind in left:
            left.remove(kind)
            view = game.view(rules, seat)
            for event in play.heard(seat, before=move):
                view.see(event)
            values = advise(view, move.question, random, 1.0)
            if move.answer in values:
                yield Promise(kind, values[move.answer], play.result.payments[seat])


def fifths_of(promises: Sequence[Promise]) -> dict[str, list[dict[str, Any]]]:
    """As JSON data: for each kind, five equal groups from the lowest promises to the highest."""
    fifths = {}
    for kind in sorted({promise.kind for promise in promises}):
        # Sorted by the promise alone, or ties would be split by what was paid.
        own = sorted((p for p in promises if p.kind == kind), key=lambda p: p.promised)
        groups = (own[len(own) * n // _PARTS : len(own) * (n + 1) // _PARTS] for n in range(_PARTS))
        fifths[kind] = [_summary(group) for group in groups if group]
    return fifths


def calibration_lines(fifths: dict[str, list[dict[str, Any]]]) -> Iterator[str]:
    for kind, groups in fifths.items():
        yield f"\n{f'Promises for a {kind}':28}{'count':>8}{'promised':>11}{'paid':>10}{'±':>10}"
        for number, group in enumerate(groups, 1):
            margin = "-" if group["ci95"] is None else f"{group['ci95']:.2f}"
            yield (
                f"  {f'fifth {number}':26}{group['count']:8,}"
                f"{group['promised']:+11.2f}{group['paid']:+10.2f}{margin:>10}"
            )


def _summary(group: Sequence[Promise]) -> dict[str, Any]:
    count, paid, ci95 = Estimate.of([[promise.paid] for promise in group])
    promised = fmean(promise.promised for promise in group)
    return {"count": count, "promised": promised, "paid": paid, "ci95": ci95}
