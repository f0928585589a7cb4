"""An export, through all that `marias verify`, `analyse` and `replay` do with its deals."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

import urwid
from twisted.internet.task import Clock

from fuzz.checks import check_message, nothing_logged, saved
from fuzz.party import GAMES
from fuzz.samples import exported_deal, protocol_words
from marias.bots.decisions import CannotReview
from marias.client.environment import ClientEnvironment
from marias.client.look import Look
from marias.client.plain.replay import transcript
from marias.client.terminal.appearance import Appearance
from marias.client.terminal.pages.deals import DealsPage
from marias.client.terminal.window import Window
from marias.commands import CommandError, _reviews
from marias.commands._records import read_records
from marias.games import Answer, Question
from marias.games.game import AnyGame
from marias.plugin import GamePlugin
from marias.records.fairness import Unfair, verify
from marias.records.record import BadRecord, DealRecord

_SCREEN = (80, 24)


class _Guesser:
    """An expert that takes no time, since a real one sees only moves that the rules have passed."""

    def advise(self, view: object, question: Question, *_: object) -> dict[Answer, float]:
        return {answer: float(rank) for rank, answer in enumerate(question.answers)}

    hindsight = advise
    explain = None


def seeds() -> Iterable[bytes]:
    return map(exported_deal, GAMES)


def words() -> Iterable[str]:
    return (*protocol_words(), "join", "leave", "forfeit", "replace")


def check(data: bytes) -> bool:
    try:
        record = read_records(saved("deals.jsonl", data))[0]
    except CommandError as error:
        check_message(str(error))
        return False
    assert DealRecord.from_json(record.to_json()).to_json() == record.to_json()
    if game := GAMES.get(record.game):
        _verify_and_analyse(record, game)
        with suppress(BadRecord):
            "".join(
                transcript(record, game, Appearance(ClientEnvironment(Clock(), GAMES)))
            ).encode()
    with nothing_logged():
        _step_through(record, Random(data))
    return True


def _verify_and_analyse(record: DealRecord, game: AnyGame) -> None:
    with suppress(Unfair):
        verify(record, game)
    with suppress(CannotReview):
        player = next(iter(record.players.values()), None)
        reviews = _reviews.review_players(record, GamePlugin(game, expert=_Guesser), player)
        _reviews.as_json(record, reviews)
        _reviews.as_text(record, reviews, game).encode()


def _step_through(record: DealRecord, random: Random) -> None:
    urwid.set_encoding("utf-8")
    window = Window(Look(), lambda: None)
    DealsPage(window, [record], GAMES, lambda: None).open()
    for keys in ["page down"] * random.randrange(5) + ["right"] * random.randrange(10), ["end"]:
        for key in keys:
            window.keypress(_SCREEN, key)
        for row in window.render(_SCREEN, True).text:
            check_message(f"|{row.decode()}")
