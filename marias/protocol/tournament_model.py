"""What the client knows of tournaments, built from the server's lines alone."""

from dataclasses import replace
from typing import TypeVar

from marias.protocol import replies
from marias.protocol import tournament as lines
from marias.protocol.tournament import Stage

# Far beyond any real event. They bound what a faulty server can make the client keep.
MAX_TOURNAMENTS = 500
MAX_ROWS = 5_000

K = TypeVar("K")
V = TypeVar("V")


class TournamentModel:
    def __init__(self, summary: lines.TournamentIs) -> None:
        self.summary = summary
        self.before: lines.TournamentIs | None = None
        """The summary that the present one has replaced."""
        self.settings: tuple[str, ...] = ()
        self._standings: dict[str, lines.StandingListed] = {}
        self.tables: dict[tuple[int, int], lines.TableDrawn] = {}
        """By round and number."""
        self.corrections: dict[tuple[int, str], lines.ResultCorrected] = {}
        self.messages: dict[int, str] = {}
        self.compared: tuple[lines.DealCompared, ...] = ()
        self.is_news = False
        """Whether the last line told anything new. `show` and a resume tell much again."""

    @property
    def id(self) -> str:
        return self.summary.id

    @property
    def standings(self) -> tuple[lines.StandingListed, ...]:
        """Before the start, they are the list of entrants."""
        return tuple(self._standings.values())

    @standings.setter
    def standings(self, rows: tuple[lines.StandingListed, ...]) -> None:
        self._standings = {row.name: row for row in rows}

    @property
    def finished(self) -> bool:
        return self.summary.stage in (Stage.OVER, Stage.CANCELLED)

    @property
    def real_cards(self) -> bool:
        return self.term("event.realCards") == "yes"

    @property
    def duplicate(self) -> bool:
        return self.term("event.duplicate") == "yes"

    def term(self, key: str) -> str:
        """Empty until the terms have been told."""
        named = (it.partition("=")[2] for it in self.settings if it.startswith(f"{key}="))
        return next(named, "")

    def seating(self, in_round: int = 0) -> list[lines.TableDrawn]:
        """By default that of the latest round that has been drawn."""
        wanted = in_round or max(self.tables, default=(0, 0))[0]
        return [self.tables[key] for key in sorted(self.tables) if key[0] == wanted]

    def table_of(self, name: str) -> lines.TableDrawn | None:
        """In the latest round that has been drawn."""
        return next((table for table in self.seating() if name in table.names), None)

    def standing_of(self, name: str) -> lines.StandingListed | None:
        return self._standings.get(name)

    def hear(self, reply: replies.Reply) -> None:
        self.is_news = True
        match reply:
            case lines.TournamentIs():
                self.before, self.summary = self.summary, reply
                if not reply.entrants:
                    self.standings = ()
            case lines.TournamentJoined() | lines.TournamentLeft():
                entered = isinstance(reply, lines.TournamentJoined)
                self.is_news = entered != self.summary.entered
                self.summary = replace(self.summary, entered=entered)
            case lines.TournamentTermsAre(_, settings):
                self.settings = settings
            case lines.TableDrawn(_, round, number):
                old = self.tables.get((round, number))
                self.is_news = old is None or old.names != reply.names
                _keep(self.tables, (round, number), reply)
            case lines.ResultCorrected(_, serial, _, name):
                self.is_news = _keep(self.corrections, (serial, name), reply)
            case lines.OrganiserSaid(_, serial, text):
                self.is_news = _keep(self.messages, serial, str(text))


class Tournaments:
    """All that one client has heard of."""

    def __init__(self) -> None:
        self.known: dict[str, TournamentModel] = {}
        self._standings: list[lines.StandingListed] = []
        self._compared: list[lines.DealCompared] = []

    @property
    def current(self) -> list[TournamentModel]:
        """The unfinished ones that the player has entered or organises."""
        mine = (it for it in self.known.values() if it.summary.entered or it.summary.organising)
        return [it for it in mine if not it.finished]

    def at_table(self, table: str) -> TournamentModel | None:
        for model in self.known.values():
            if any(drawn.table == table for drawn in model.tables.values()):
                return model
        return None

    def hear(self, reply: replies.Reply) -> TournamentModel | None:
        """Returns the tournament that the reply has changed. A listing does so at its end."""
        match reply:
            case replies.Accepted():
                self._standings, self._compared = [], []
            case lines.StandingListed() if len(self._standings) < MAX_ROWS:
                self._standings.append(reply)
            case lines.DealCompared() if len(self._compared) < MAX_ROWS:
                self._compared.append(reply)
            case lines.TournamentEnd():
                return self._end_listing()
            case lines.TournamentIs(key) if key not in self.known:
                self._make_room()
                self.known[key] = TournamentModel(reply)
                return self.known[key]
            case lines.TournamentReply() if model := self.known.get(getattr(reply, "id", "")):
                model.hear(reply)
                return model
        return None

    def _end_listing(self) -> TournamentModel | None:
        standings, compared, model = self._standings, self._compared, None
        self._standings, self._compared = [], []
        if standings and (model := self.known.get(standings[0].id)):
            model.standings = tuple(standings)
        if compared and (model := self.known.get(compared[0].id)):
            model.compared = tuple(compared)
        return model

    def _make_room(self) -> None:
        if len(self.known) >= MAX_TOURNAMENTS:
            mine = self.current
            del self.known[min(self.known, key=lambda key: self.known[key] in mine)]


def _keep(kept: dict[K, V], key: K, value: V) -> bool:
    """Whether the key is new."""
    is_new = key not in kept
    kept[key] = value
    if len(kept) > MAX_ROWS:
        del kept[next(iter(kept))]
    return is_new
