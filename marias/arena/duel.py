"""One duplicate deal: all B, and then the same cards with A in each seat."""

import hashlib
from collections.abc import Generator, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

from marias.arena.player import ArenaError, Entrant, Player
from marias.games import Answer, Deal, Question, Result, Rules, Seat, Setup, Shuffle
from marias.games.game import AnyGame

MAX_MOVES = 20_000
_CUT = "rotate"


@dataclass(frozen=True)
class Duel:
    game: AnyGame
    rules: Rules
    a: Entrant
    b: Entrant
    seed: int


class Trial(NamedTuple):
    """A in one seat of one deal. `role` and `contract` are from a rehearsal among B alone."""

    seat: Seat
    gain: int
    role: str
    contract: str


Trials = tuple[Trial, ...]
"""One deal's, a trial for each seat."""


def play_duel(duel: Duel, numbers: Iterable[int]) -> Generator[Trials, None, None]:
    """Play the deals of these numbers. Each depends only on the duel and its own number."""
    seats = tuple(map(Seat, range(duel.rules.seats)))
    with ExitStack() as stack:
        a, b = (
            {seat: stack.enter_context(entrant(duel.game, duel.rules, seat)) for seat in seats}
            for entrant in (duel.a, duel.b)
        )
        for number in numbers:
            try:
                # Labels taken from the baseline would sort the deals by B's luck in it.
                rehearsal, active = _play(duel, number, b, dice=" rehearsal")
                base, _ = _play(duel, number, b)
                results = {seat: _play(duel, number, {**b, seat: a[seat]})[0] for seat in seats}
            except ArenaError as error:
                raise ArenaError(f"deal {number + 1}: {error}") from None
            yield tuple(
                Trial(
                    seat,
                    result.payments[seat] - base.payments[seat],
                    _role(seat, rehearsal, active),
                    rehearsal.contract,
                )
                for seat, result in results.items()
            )


def _play(
    duel: Duel, number: int, players: Mapping[Seat, Player], dice: str = ""
) -> tuple[Result, set[Seat]]:
    """Returns the result, and the seats that were asked anything. `dice` varies their chance."""
    seats, active = tuple(players), set[Seat]()
    deal = duel.game.deal(duel.rules, Setup(seats, Shuffle(f"{duel.seed} {number}".encode())))
    for seat, player in players.items():
        # Hashed, so that a player's seed does not give the shuffle away.
        digest = hashlib.sha256(f"{duel.seed} {number} {seat}{dice}".encode())
        player.begin(digest.hexdigest()[:16])
    for _ in range(MAX_MOVES):
        for event, audience in deal.take_notices():
            for seat in audience or seats:
                players[seat].hear(event)
        if deal.result is not None:
            for player in players.values():
                player.end(deal.result)
            return deal.result, active
        question = deal.question
        assert question is not None
        if question.word == _CUT:
            # Left to the players, the cut would give each replay other cards.
            deal.apply(question.seat, question.answers[0])
        else:
            active.add(question.seat)
            deal.apply(question.seat, _ask(players[question.seat], question, deal))
    raise ArenaError(f"the players have not finished after {MAX_MOVES:,} moves")


def _ask(player: Player, question: Question, deal: Deal) -> Answer:
    hands = {seat: tuple(hand) for seat, hand in deal.layout().hands.items()}
    answer = player.answer(question, hands)
    if answer not in question.answers:
        raise ArenaError(f"seat {question.seat} answered {question.word} illegally: {answer!r}")
    return answer


def _role(seat: Seat, result: Result, active: set[Seat]) -> str:
    if not result.declarers:
        return ""
    if seat in result.declarers:
        return "declarer"
    return "defender" if seat in active else "idle"
