"""A table as the page draws it: the game's display, and what every table has around it."""

from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from marias.presenters.display import Choices
from marias.presenters.money import amount_text
from marias.presenters.presentation import Presentation
from marias.presenters.words import WAITS, pause_text
from marias.protocol.codec import answer_text
from marias.protocol.table import NOTHING, MatchStage
from marias.protocol.table_model import OpenQuestion, TableModel
from marias.text.i18n import _

Picture = dict[str, Any]
"""Its parts by name. Each is immutable, and has its type in page/table/picture.js."""

_UNDRAWN = ("brief_headline", "aside", "ranks", "absence")


class SeatRow(Struct, frozen=True, gc=False):
    name: str
    score: str
    level: str | None
    ready: bool
    away: bool
    left: bool


class Seating(NamedTuple):
    """What seldom changes, and so is not built anew for each move."""

    seats: tuple[SeatRow | None, ...]
    settings: tuple[str, ...]
    are_seats_kept: bool
    """The free ones, for the players of an adjourned match."""
    is_reserved: bool
    """Whether a tournament or the like has seated the players, so that nobody can be invited."""
    tournament: str
    may_host: bool
    may_start: bool
    watchers: int
    watcher_names: str


def seating(model: TableModel) -> Picture:
    stake = model.match.stake
    rows = {
        int(seat): SeatRow(
            p.name, amount_text(p.score, stake), p.level, p.ready, p.away, p.abandoned
        )
        for seat, p in model.players.items()
    }
    host_is_away = any(row.name == model.host and row.away for row in rows.values())
    fewest = model.game.players_needed(model.rules) if model.game and model.rules else 0
    return Seating(
        seats=tuple(map(rows.get, range(max((*rows, *model.free_seats), default=-1) + 1))),
        settings=(*model.settings, *map("=".join, model.terms.items())),
        are_seats_kept=model.match.stage is MatchStage.ADJOURNED
        or bool(model.match.awaited or model.match.reserved_for),
        is_reserved=bool(model.match.reserved_for),
        tournament=model.match.tournament,
        may_host=not (model.watching or model.match.reserved_for)
        and (model.host == model.me or host_is_away),
        may_start=model.gathering and len(rows) >= max(fewest, 2),
        watchers=model.watchers.total,
        watcher_names=", ".join(model.watchers.names),
    )._asdict()


def play(presentation: Presentation) -> Picture:
    model, picture = presentation.model, asdict(presentation.display(brief_headline=False))
    for part in _UNDRAWN:
        del picture[part]
    turn = model.turn.name if model.turn else ""
    if model.in_deal and model.me in model.waits:
        picture["waiting"] = _(WAITS[model.waits[model.me]])
    elif turn and turn == model.me:
        picture["waiting"] = ""
    paid = model.sheet[-1].deal if picture["bill"] and model.sheet else NOTHING
    picture.update(
        turn=turn,
        daily=model.match.daily,
        in_deal=model.in_deal,
        paid="" if paid == NOTHING else paid,
        paused=pause_text(model.paused) if model.paused else "",
    )
    return picture


def in_offered_order(choices: Choices, question: OpenQuestion) -> Choices:
    """Buttons stand as the game lists them. Modest answers come first only for a cursor's sake."""
    places = {answer_text(answer): place for place, answer in enumerate(question.answers)}
    paths = sorted(choices.paths, key=lambda path: places[path.answer])
    return replace(choices, paths=tuple(paths))
