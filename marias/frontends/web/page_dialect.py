"""What the page and the server say on their own socket, which is internal and may change.

It is the line protocol, except that the server follows the table and sends pictures of it.
A message to the page holds a batch of lines. Beside the hall's, these are:

    page table <json>     what has changed in the table's picture
    page heard <json>     the lines behind the next changes, by which the page checks the shuffle
    page record <json>    the head of a deal's record, for the same check
    page replay <json>    a whole picture of the replay, or null if it cannot be made
    page sheet <json>     a score sheet, and a finished match's result; null if it cannot be made
    page daily <json>     the reply to `daily show`, in words
    page game <json>      how the lobby shows a game
    page word <json>      a game's word, such as a contract, or a listed match's totals
    page tournament <json>  what has changed in a tournament's picture
    page objection <json> why `page act` has sent no command
    page tutor <json>     the pictures of a lesson or of practice
    page mistakes <json>  the lines that a review adds to the practice schedule
    page rules <json>     a game's rules in words
    page titles <json>    each game's name and title, for a visitor without a name
    page qr <json>        a QR code's size and its path

A message from the page is a command for the hall, whose end a `serv pong` marks, or one of:

    page language <code>
    page replay <step>    of the deal that `history show` told last; after `coach end` the
                          picture brings the review
    page replay close
    page record <deal>    as `history show`, but the replay stays; a `serv pong` follows
    page sheet            of the table; a `serv pong` follows
    page act <json>       a tournament's action with its filled fields; a `serv pong` follows
    page qr <link>        a `serv pong` follows
    page learn …          as live_tutor.py says
    page guide on|off     whether the table's questions come with the guide's tip
    page rules <game> <settings>  a `serv pong` follows
    page titles                   likewise
"""

import functools
import itertools
from collections.abc import Callable, Mapping, Sequence

import msgspec

from marias.frontends.gateway import HallGateway
from marias.frontends.web.evidence import deal_by_deal, evidence_in, id_of_record
from marias.frontends.web.live_table import LiveTable
from marias.frontends.web.live_tutor import LiveTutor
from marias.frontends.web.page_lines import explanations, game_line, page_line, sheet_line
from marias.frontends.web.qr import qr_code
from marias.frontends.web.replay_worker import RecordedDeal, ReplayWorker, StepRequest
from marias.frontends.web.rules_in_words import rules_in_words, titles_of
from marias.frontends.web.tournaments import FilledAction, LiveTournaments
from marias.frontends.web.websocket import SendMessages
from marias.games import Refusal, Text
from marias.games.game import AnyGame
from marias.hall.limits.quotas import LEARNING
from marias.learning.practice import lines_of_review
from marias.presenters.daily import daily_display
from marias.presenters.sheet import listed_totals, past_match
from marias.protocol.client import REPLY_GRAMMAR
from marias.protocol.daily import DailyReader, DailyReply
from marias.protocol.grammar import render
from marias.protocol.replies import MatchListed, Reply, Why
from marias.protocol.table_model import TableModel
from marias.text.i18n import ENGLISH, LANGUAGES, Locale, using_locale

_OF_THE_TABLE = ("ginf ", "table ", "game ", "info ", "fair ")
_LONGEST_LINK = 200
_reply = REPLY_GRAMMAR.parse
_tournament_reply = functools.lru_cache(maxsize=2048)(_reply)
"""All who follow a tournament get the same long listings."""


class PageDialect:
    def __init__(
        self,
        gateway: HallGateway,
        games: Mapping[str, AnyGame],
        household: str | None,
        send: SendMessages,
    ) -> None:
        self._clock, self._games, self._send = gateway.reactor, games, send
        self._charged = functools.partial(gateway.lines.shares.run, household)
        self._locale = Locale()
        self._name = ""
        self._table: LiveTable | None = None
        self._tournaments = LiveTournaments(gateway.reactor, games)
        self._spend = lambda: gateway.lines.hall.quotas.spend(LEARNING, household)
        self._tutor = LiveTutor(games, self._spend)
        self._is_guided = False
        self._record: list[str] = []
        self._to_replay = ""
        """The deal that `history show` has named last."""
        self._daily = DailyReader()
        self._advice: list[Reply] = []
        """The coach's lines so far. It sends each hint or review in one piece."""
        self._match: list[Reply] = []
        """The history's lines so far of the match that it listed last."""
        self._replays = ReplayWorker(
            gateway.reactor,
            gateway.lines.shares,
            household,
            lambda picture: send([page_line("replay", picture)]),
        )

    def from_peer(self, line: bytes) -> bytes:
        if not line.startswith(b"page "):
            self._overhear(line.decode().split(" "))
            return line + b"\nserv ping\n" if line else b"serv ping\n"
        match line.decode().split(" ")[1:]:
            case ["language", code]:
                self._locale = Locale(code if code in LANGUAGES else ENGLISH)
                with using_locale(self._locale):
                    self._send([page_line("table", self._table.reworded())] if self._table else [])
                    self._send(
                        [
                            page_line("tournament", it)
                            for it in self._tournaments.reworded(self._name)
                        ]
                    )
            case ["replay", "close"]:
                self._replays.deal = None
            case ["replay", step] if step.isdecimal():
                self._replays.ask(StepRequest(int(step), self._locale.language))
            case ["record", deal]:
                return f"history show {deal}\nserv ping\n".encode()
            case ["sheet"]:
                table = self._table
                with using_locale(self._locale):
                    self._send([sheet_line(lambda: table and {"sheet": table.score_sheet()})])
                return b"serv ping\n"
            case ["act", *json]:
                return self._act(msgspec.json.decode(" ".join(json), type=FilledAction))
            case ["qr", link]:
                if len(link) <= _LONGEST_LINK:
                    self._send([page_line("qr", self._charged(qr_code, link))])
                return b"serv ping\n"
            case words:
                return self._teach(words)
        return b""

    def from_hall(self, lines: list[str]) -> None:
        told: list[str] = []
        with using_locale(self._locale):
            for subject, run in itertools.groupby(lines, _subject):
                if subject == "table":
                    for of_one_deal in deal_by_deal(list(run)):
                        told += self._changes(of_one_deal)
                elif subject == "tournament":
                    told += self._hear_tournaments(list(run))
                else:
                    told += itertools.chain.from_iterable(map(self._pass_on, run))
        if told:
            self._send(["\n".join(told)])

    def close(self) -> None:
        self._table = self._replays.deal = None

    def _overhear(self, command: list[str]) -> None:
        match command:
            case ["tournament", *words] if words:
                self._tournaments.overhear(words)
            case ["history", "show", deal]:
                self._to_replay = deal.lower()

    def _changes(self, lines: Sequence[str]) -> list[str]:
        changes = self._table.hear(lines) if self._table else []
        heard = [page_line("heard", evidence)] if (evidence := evidence_in(lines)) else []
        return heard + [page_line("table", change) for change in changes if change]

    def _hear_tournaments(self, lines: list[str]) -> list[str]:
        changes = self._tournaments.hear(list(map(_tournament_reply, lines)), self._name)
        passed = (
            line for line in lines if line.startswith(("tournament is", "tournament created"))
        )
        return [*(page_line("tournament", change) for change in changes), *passed]

    def _teach(self, words: list[str]) -> bytes:
        match words:
            case ["learn", "kept", *line]:
                self._tutor.keep(" ".join(line))
            case ["learn", *request]:
                return self._respond("tutor", lambda: self._tutor.reply(request))
            case ["titles"]:
                return self._respond("titles", lambda: titles_of(self._games))
            case ["rules", game, *settings] if game in self._games:
                return self._respond("rules", lambda: self._rules(game, settings))
            case ["guide", "on" | "off" as state]:
                self._is_guided = state == "on"
                if self._table:
                    with using_locale(self._locale):
                        self._send([page_line("table", self._table.guide(self._is_guided))])
            case _:
                raise ValueError(words)
        return b""

    def _respond(self, topic: str, make: Callable[[], object]) -> bytes:
        try:
            with using_locale(self._locale):
                self._send([page_line(topic, make())])
        except Refusal as refusal:
            self._send([render(Why(refusal.rule.code, Text(refusal.rule.text)))])
        return b"serv ping\n"

    def _rules(self, game: str, settings: list[str]) -> object:
        self._spend()
        return rules_in_words(self._games[game], settings)

    def _act(self, action: FilledAction) -> bytes:
        try:
            with using_locale(self._locale):
                return f"{action.line()}\nserv ping\n".encode()
        except ValueError as objection:
            self._send([page_line("objection", str(objection))])
            return b"serv ping\n"

    def _pass_on(self, line: str) -> list[str]:
        match line.split(" "):
            case ["serv", "newClient", name] if not self._name:
                self._name = name
            case ["lobby", "joined" | "watching" as how, table, game]:
                model = TableModel(table, game, self._games.get(game), self._name, how != "joined")
                self._table = LiveTable(self._clock, model, self._is_guided)
            case ["lobby", "left"]:
                self._table = None
            case ["history", *words]:
                return self._hear_history(line, words)
            case ["daily", *_] if isinstance(reply := _reply(line), DailyReply):
                report = self._daily.hear(reply)
                return [page_line("daily", daily_display(report)._asdict())] if report else []
            case ["coach", *words]:
                return self._hear_coach(line, words)
            case ["lobby", "game", game, *_]:
                return [game_line(game, self._games.get(game)), line]
            case ["lobby", *words]:
                return [*explanations(words), line]
        return [line]

    def _hear_history(self, line: str, words: list[str]) -> list[str]:
        match words:
            case ["record" | "step", part]:
                self._record.append(part)
                return []
            case ["end", "show"]:
                parts, self._record = self._record, []
                if (deal := id_of_record(parts[0])) == self._to_replay:
                    self._replays.deal, self._to_replay = RecordedDeal(self._games, parts), ""
                return [page_line("record", {"deal": deal, "head": parts[0]}), line]
            case ["match", *_] if isinstance(match := _reply(line), MatchListed):
                self._match = [match]
                return [page_line("word", (match.match, listed_totals(match))), line]
            case ["row" | "pays" | "result", *_]:
                self._match.append(_reply(line))
                return []
            case ["end", "sheet"]:
                told, self._match = self._match, []
                return [sheet_line(lambda: past_match(told))]
        return [*explanations(words), line]

    def _hear_coach(self, line: str, words: list[str]) -> list[str]:
        self._advice.append(_reply(line))
        match words:
            case ["values", *_]:
                advice, self._advice = self._advice, []
                return [page_line("table", self._table.hint(advice))] if self._table else []
            case ["end", deal]:
                advice, self._advice = self._advice, []
                if self._replays.deal is not None:
                    self._replays.deal.review = deal, advice
                return [page_line("mistakes", lines_of_review(advice)), line]
        return []


def _subject(line: str) -> str:
    return "table" if line.startswith(_OF_THE_TABLE) else line.partition(" ")[0]
