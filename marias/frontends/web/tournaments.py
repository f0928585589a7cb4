"""The tournaments that a visitor hears of, told to the page as changes to their pictures."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec
from msgspec.structs import asdict, replace
from twisted.internet.interfaces import IReactorTime

from marias.frontends.web.picture import Picture
from marias.games.game import AnyGame
from marias.presenters.tournament import comparison, list_row, seconds_left, tournament_display
from marias.presenters.tournament_actions import TournamentAction
from marias.presenters.tournament_rows import StandingRow, Standings, seating_of
from marias.presenters.tournament_terms import (
    format_summary,
    term_label,
    term_value,
    terms_in_words,
)
from marias.presenters.tournament_words import round_text, tournament_sentence
from marias.protocol import tournament as lines
from marias.protocol.grammar import render
from marias.protocol.replies import Reply
from marias.protocol.tournament_model import TournamentModel, Tournaments
from marias.text.i18n import _

_ALWAYS_TOLD = ("id", "seconds")
_UNDRAWN = ("name", "stage", "ticking", "clock", "brief", "seating_title")
_END_OF_SHOW = lines.TournamentEnd("show")
_KEPT_IN_CHAT = (lines.OrganiserSaid, lines.ResultCorrected)


class FilledAction(msgspec.Struct, frozen=True):
    action: TournamentAction
    values: dict[str, str]

    def line(self) -> str:
        """A `ValueError` tells the visitor what is wrong."""
        try:
            return " ".join(render(self.action.command(self.values)).split())
        except KeyError:
            raise ValueError(self.action.kind) from None


class LiveTournaments:
    def __init__(self, clock: IReactorTime, games: Mapping[str, AnyGame]) -> None:
        self._clock, self._games = clock, games
        self._tournaments = Tournaments()
        self._heard_at: dict[str, float] = {}
        self._shown: dict[str, Picture] = {}
        self._followed = ""
        """Only this one is pictured whole."""
        self._round: int | None = None
        """Whose seating is shown, if not the latest."""
        self._is_retelling = False
        """Within the reply to `show`, whose corrections and messages are no news."""

    def overhear(self, command: Sequence[str]) -> None:
        """From the words after `tournament`, learns what the visitor looks at."""
        match command:
            case ["show", key]:
                self._followed, self._round = key, None
            case ["seating", _key, number] if number.isdecimal():
                self._round = int(number)
            case ["hide", _key]:
                self._followed = ""

    def hear(self, replies: Sequence[Reply], me: str) -> list[Picture]:
        """One change for each tournament that the replies are about."""
        news: dict[TournamentModel, list[Picture]] = {}
        for reply in replies:
            if isinstance(reply, lines.TournamentTermsAre) or reply == _END_OF_SHOW:
                self._is_retelling = reply != _END_OF_SHOW
            if model := self._tournaments.hear(reply):
                if isinstance(reply, lines.TournamentIs):
                    self._heard_at[model.id] = self._clock.seconds()
                told = news.setdefault(model, [])
                if not self._is_retelling and (text := tournament_sentence(reply, model, me)):
                    told.append({"text": text, "kept": isinstance(reply, _KEPT_IN_CHAT)})
        return [self._change(model, me) | {"news": told} for model, told in news.items()]

    def reworded(self, me: str) -> list[Picture]:
        """The changes that another language makes."""
        return [self._change(model, me) for model in self._tournaments.known.values()]

    def _change(self, model: TournamentModel, me: str) -> Picture:
        picture, shown = self._picture(model, me), self._shown.setdefault(model.id, {})
        change = {
            name: part
            for name, part in picture.items()
            if name in _ALWAYS_TOLD or shown.get(name, ...) != part
        }
        before = shown.copy()
        shown.update(change)
        if "standings" in change and "standings" in before:
            change["standings"] = _abridged(change["standings"], before["standings"])
        if "seating" in change:
            # Null stands for each table that has not changed.
            told = dict(enumerate(before.get("seating", ())))
            change["seating"] = [
                None if told.get(at) == row else row for at, row in enumerate(change["seating"])
            ]
        return change

    def _picture(self, model: TournamentModel, me: str) -> Picture:
        """Its parts have their types in page/tournaments/picture.js."""
        summary, game = model.summary, self._games.get(model.summary.game)
        title = _(game.title) if game else summary.game
        elapsed = self._clock.seconds() - self._heard_at[model.id]
        table = model.table_of(me) if summary.entered and not model.finished else None
        picture = {
            "id": model.id,
            "row": list_row(model, title),
            "phase": summary.stage,
            "round": summary.round,
            "round_text": round_text(summary),
            "paused": summary.paused,
            "seconds": seconds_left(model, elapsed),
            "entered": summary.entered,
            "organising": summary.organising,
            "seated_in": table.round if table and not table.finished else 0,
            "real_cards": model.real_cards,
        }
        if model.id == self._followed:
            display = asdict(tournament_display(model, me, title, elapsed))
            for part in _UNDRAWN:
                del display[part]
            if self._round:
                display["seating"] = seating_of(model, me, self._round)
            picture |= display | {
                "compared": comparison(model, me),
                "compared_round": model.compared[0].round if model.compared else 0,
                "terms": terms_in_words(model, game),
            }
        return picture


def _abridged(new: Standings, old: Standings) -> Picture:
    """One result moves many rows. A row that has only moved is told by its name and place."""
    former = {row.name: row for row in old.rows}

    def has_only_moved(row: StandingRow) -> bool:
        return row.name in former and replace(former[row.name], place=row.place) == row

    rows = [{"name": it.name, "place": it.place} if has_only_moved(it) else it for it in new.rows]
    return {"columns": new.columns, "rows": rows}


def term_words(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """For the form that creates a tournament, from the words after `lobby`."""
    match words:
        case ["event", key, _initial, allowed, *description]:
            yield key, term_label(key, " ".join(description))
            yield from ((f"{key}={word}", term_value(key, word)) for word in allowed.split(","))
        case ["format", name, *_settings]:
            yield f"format {name}", format_summary(name)
