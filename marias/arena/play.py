"""One play of a deal, from the shuffle to the payments."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from marias.arena.player import ArenaError, Player
from marias.bots import OpenHands
from marias.games import Answer, Deal, Event, Notice, Question, Result, Seat, View

MAX_MOVES = 20_000
CUT = "rotate"

Overrule = Callable[[View, Question, OpenHands], Answer | None]
"""Answers in the asked player's place, or gives `None` to let the player answer."""


class PlayedMove(NamedTuple):
    question: Question
    answer: Answer
    notices: list[Notice]


class PlayedDeal(NamedTuple):
    opening: list[Notice]
    moves: list[PlayedMove]
    result: Result

    def choices(self, seat: Seat) -> Iterator[PlayedMove]:
        """The moves at which the seat could have done something else."""
        for move in self.moves:
            asked, word, answers = move.question
            if asked == seat and word != CUT and len(answers) > 1:
                yield move

    def heard(self, seat: Seat, before: PlayedMove) -> Iterator[Event]:
        told = list(self.opening)
        for move in self.moves:
            if move is before:
                break
            told += move.notices
        return (event for event, audience in told if audience is None or seat in audience)


def play_out(
    deal: Deal, players: Mapping[Seat, Player], seed: str, overrule: Overrule | None = None
) -> PlayedDeal:
    """`seed` decides the players' chance."""
    for seat, player in players.items():
        # Hashed, so that a player's seed does not give the shuffle away.
        player.begin(hashlib.sha256(f"{seed} {seat}".encode()).hexdigest()[:16])
    opening, moves = _tell(deal, players), list[PlayedMove]()
    while (question := deal.question) is not None:
        if len(moves) == MAX_MOVES:
            raise ArenaError(f"the players have not finished after {MAX_MOVES:,} moves")
        answer = _ask(players[question.seat], question, deal, overrule)
        deal.apply(question.seat, answer)
        moves.append(PlayedMove(question, answer, _tell(deal, players)))
    assert deal.result is not None
    for player in players.values():
        player.end(deal.result)
    return PlayedDeal(opening, moves, deal.result)


def _tell(deal: Deal, players: Mapping[Seat, Player]) -> list[Notice]:
    notices = deal.take_notices()
    for event, audience in notices:
        for seat in audience or players:
            players[seat].hear(event)
    return notices


def _ask(player: Player, question: Question, deal: Deal, overrule: Overrule | None) -> Answer:
    if question.word == CUT:
        # Left to the players, the cut would give each play other cards.
        return question.answers[0]
    hands = {seat: tuple(hand) for seat, hand in deal.layout().hands.items()}
    if overrule is not None and (answer := overrule(player.view, question, hands)) is not None:
        return answer
    answer = player.answer(question, hands)
    if answer not in question.answers:
        raise ArenaError(f"seat {question.seat} answered {question.word} illegally: {answer!r}")
    return answer
