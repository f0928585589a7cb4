"""A bot's style in a game with contracts: what it declares, and how often it doubles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from marias.arena.play import PlayedDeal
from marias.games import Seat
from marias.games.marias_core.answers import Double
from marias.games.marias_core.events import NotPlayed


class Conduct(NamedTuple):
    """One seat in one play."""

    declared: str
    """The contract, if the seat was on its side."""
    paid: float
    was_played: bool
    doubled: bool | None
    """Whether it doubled at its first turn to, if it had one."""


def conduct_in(play: PlayedDeal, seat: Seat, paid: float) -> Conduct:
    result = play.result
    turns = (move.answer for move in play.choices(seat) if isinstance(move.answer, Double))
    ending = play.moves[-1].notices if play.moves else ()
    return Conduct(
        result.contract if seat in result.declarers else "",
        paid,
        not any(isinstance(event, NotPlayed) for event, _ in ending),
        next((answer.bold for answer in turns), None),
    )


def style_of(conducts: Sequence[Conduct]) -> dict[str, Any]:
    """As JSON data. A share is `None` where the bot never had the chance."""
    declared = [conduct for conduct in conducts if conduct.declared]
    others = [conduct for conduct in conducts if not conduct.declared]
    paid = defaultdict(list)
    for conduct in declared:
        paid[conduct.declared].append(conduct.paid)
    return {
        "declares": len(declared) / len(conducts),
        "not_played": _share([not conduct.was_played for conduct in declared]),
        "flek": _share([conduct.doubled for conduct in others]),
        "re": _share([conduct.doubled for conduct in declared]),
        "contracts": {
            name: {"count": len(own), "share": len(own) / len(declared), "paid": fmean(own)}
            for name, own in sorted(paid.items())
        },
    }


def style_lines(a: dict[str, Any], b: dict[str, Any]) -> Iterator[str]:
    yield f"\n{'Style':28}{'A':>8}{'paid':>9}{'B':>10}{'paid':>9}"
    for key in ("declares", "not_played", "flek", "re"):
        first, second = ("-" if s[key] is None else f"{s[key]:.0%}" for s in (a, b))
        yield f"  {key.replace('_', ' '):26}{first:>8}{second:>19}"
    for name in sorted({*a["contracts"], *b["contracts"]}):
        first, second = (_contract_cells(style["contracts"].get(name)) for style in (a, b))
        yield f"  {'declares ' + name:26}{first}  {second}".rstrip()


def _contract_cells(contract: dict[str, float] | None) -> str:
    return f"{contract['share']:8.0%}{contract['paid']:+9.1f}" if contract else f"{'-':>8}{'':9}"


def _share(facts: Sequence[bool | None]) -> float | None:
    known = [fact for fact in facts if fact is not None]
    return fmean(known) if known else None
