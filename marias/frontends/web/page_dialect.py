"""What the page and the server say on their own socket, which is internal and may change.

It is the line protocol, except that the server follows the table and sends pictures of it.
A message to the page holds a batch of lines. Beside the hall's, these are:

    page table <json>     what has changed in the table's picture
    page replay <json>    a whole picture of the replay, or null if it cannot be made
    page game <json>      how the lobby shows a game
    page word <json>      a game's word, such as a contract, in the visitor's language

A message from the page is a command for the hall, whose end a `serv pong` marks, or one of:

    page language <code>
    page replay <step> [<answer> | ...]    of the deal that `history show` told last
    page replay close
"""

import itertools
from collections.abc import Iterator, Mapping

import msgspec

from marias.frontends.gateway import HallGateway
from marias.frontends.web.live_table import LiveTable
from marias.frontends.web.replay_worker import RecordedDeal, ReplayWorker, StepRequest
from marias.frontends.web.websocket import SendMessages
from marias.games.game import AnyGame
from marias.presenters.presenter import AnyPresenter
from marias.presenters.registry import presenter_class
from marias.protocol.table_model import TableModel
from marias.text.i18n import ENGLISH, LANGUAGES, Locale, _, using_locale

_OF_THE_TABLE = ("ginf ", "table ", "game ", "info ", "fair ", "coach values")
_MOST_LABELS = 3
_encode = msgspec.json.Encoder().encode


class PageDialect:
    def __init__(
        self,
        gateway: HallGateway,
        games: Mapping[str, AnyGame],
        household: str | None,
        send: SendMessages,
    ) -> None:
        self._clock, self._games, self._send = gateway.reactor, games, send
        self._locale = Locale()
        self._name = ""
        self._table: LiveTable | None = None
        self._record: list[str] = []
        self._replays = ReplayWorker(
            gateway.reactor,
            gateway.lines.shares,
            household,
            lambda picture: send([_line("replay", picture)]),
        )

    def from_peer(self, line: bytes) -> bytes:
        if not line.startswith(b"page "):
            return line + b"\nserv ping\n" if line else b"serv ping\n"
        match line.decode().split(" ", 3)[1:]:
            case ["language", code]:
                self._locale = Locale(code if code in LANGUAGES else ENGLISH)
                with using_locale(self._locale):
                    self._send(self._changes([]))
            case ["replay", "close"]:
                self._replays.deal = None
            case ["replay", step, *verdict] if step.isdecimal():
                answers = verdict[0].split(" | ")[:_MOST_LABELS] if verdict else []
                self._replays.ask(StepRequest(int(step), self._locale.language, answers))
            case _:
                raise ValueError(line)
        return b""

    def from_hall(self, lines: list[str]) -> None:
        told: list[str] = []
        with using_locale(self._locale):
            for is_of_the_table, run in itertools.groupby(lines, _is_of_the_table):
                if is_of_the_table:
                    told += self._changes(list(run))
                else:
                    told += itertools.chain.from_iterable(map(self._pass_on, run))
        if told:
            self._send(["\n".join(told)])

    def close(self) -> None:
        self._table = self._replays.deal = None

    def _changes(self, lines: list[str]) -> list[str]:
        changes = self._table.hear(lines) if self._table else []
        return [_line("table", change) for change in changes if change]

    def _pass_on(self, line: str) -> list[str]:
        match line.split(" "):
            case ["serv", "newClient", name] if not self._name:
                self._name = name
            case ["lobby", "joined" | "watching" as how, table, game]:
                model = TableModel(table, game, self._games.get(game), self._name, how != "joined")
                self._table = LiveTable(self._clock, model)
            case ["lobby", "left"]:
                self._table = None
            case ["history", "record" | "step", part]:
                self._record.append(part)
                return []
            case ["history", "end", "show"]:
                self._replays.deal, self._record = RecordedDeal(self._games, self._record), []
            case ["lobby" | "history", *words]:
                return [*_explanations(words), line]
        return [line]


def _is_of_the_table(line: str) -> bool:
    return line.startswith(_OF_THE_TABLE)


def _explanations(words: list[str]) -> Iterator[str]:
    """What only a game's presenter knows about a line of the lobby or the history."""
    match words:
        case ["game", game, *_title]:
            yield _game_line(game, presenter_class(game))
        case ["option", game, key, _initial, allowed, *_label]:
            for word in allowed.split(","):
                if (text := presenter_class(game).value_name(key, word)) != _(word):
                    yield _line("word", (f"{game} {key}={word}", text))
        case ["deal", _, _, game, word, *_] | ["stat", game, word, *_]:
            yield _line("word", (f"{game} {word}", presenter_class(game).contract_name(word)))


def _game_line(game: str, presenter: type[AnyPresenter]) -> str:
    look = {
        "game": game,
        "position": presenter.position,
        "emblem": presenter.emblem,
        "presets": list(presenter.preset_titles.items()),
    }
    return _line("game", look)


def _line(topic: str, value: object) -> str:
    return f"page {topic} {_encode(value).decode()}"
