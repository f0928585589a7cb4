"""Nets that bid like the rule-based sparring partners, and are a thousand times as fast."""

from random import Random
from typing import Any

from bench.strong_training.library import RecordedBids, Trainer
from marias.bots import Strategy
from marias.bots.solver.encoding import DEALT, NONE
from marias.bots.sparring import STYLES, sparring_partners
from marias.bots.strong.moves import GAME_NUMBERS, move_of
from marias.games import PACK, Seat, Setup, Shuffle
from marias.games.game import AnyGame
from marias.games.krizovy import KRIZOVY
from marias.games.licitovany import LICITOVANY
from marias.games.voleny import VOLENY

_DEALS = {VOLENY: 1200, LICITOVANY: 500, KRIZOVY: 700}
_EPOCHS, _RATE = 6, 0.002


def recorded_bids(game: AnyGame, strategy: Strategy, random: Random) -> RecordedBids:
    rules, pack = game.rules(), random.sample(PACK, len(PACK))
    hands = tuple(tuple(pack.pop() for _ in range(size)) for size in game.prepared_sizes)
    seats = tuple(map(Seat, range(rules.seats)))
    deal = game.deal(rules, Setup(seats, Shuffle(b""), prepared=hands))
    views: list[Any] = [game.view(rules, seat) for seat in seats]
    moves, packet = list[bytes](), hands[0][:0]
    while (question := deal.question) is not None and question.word != "put":
        for event, audience in deal.take_notices():
            for seat in audience or seats:
                views[seat].see(event)
        view = views[question.seat]
        answer = strategy(view, question, random)
        if question.word == "trumf":
            packet = hands[0][len(view.hand) :]
        if question.word != "rotate":
            moves.append(move_of(view, answer))
        deal.apply(question.seat, answer)
    talon = hands[len(seats)] if len(hands) > len(seats) else ()
    world, blind = (
        DEALT.places(hands[: len(seats)], talon),
        DEALT.bits[packet[0]] if packet else NONE,
    )
    return RecordedBids(GAME_NUMBERS[type(views[0])], world, DEALT.mask(packet), blind, moves)


def likenesses(trainer: Trainer, saved_student: bytes, scale: float) -> list[bytes]:
    """Each starts as the student, since a few thousand deals are too few to learn from nothing."""
    random, found = Random(1), []
    for style in STYLES:
        deals = [
            recorded_bids(game, sparring_partners(game.name)[style], random)
            for game, count in _DEALS.items()
            for _ in range(round(count * scale))
        ]
        student = trainer.restored(saved_student)
        for _ in range(_EPOCHS):
            for deal in random.sample(deals, len(deals)):
                trainer.imitate(student, deal, _RATE)
        found.append(trainer.nets_of(student))
    return found
