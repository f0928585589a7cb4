"""Commit, add, reveal: how anyone can check a shuffle. docs/fairness.md is the specification."""

import hashlib
from collections.abc import Iterable

from marias.games import Deal, Refusal, Setup, Shuffle
from marias.games.game import AnyGame
from marias.wire.codec import codec_of
from marias.wire.grammar import render
from marias.wire.record import Action, DealRecord, Step

DEAL_ID_LENGTH = 16


class Unfair(Exception):
    """A record that does not follow from its secret, its moves and the rules."""


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def deal_id(secret: str) -> str:
    return commitment(secret)[:DEAL_ID_LENGTH]


def shuffle_from(secret: str, entropy: Iterable[str]) -> Shuffle:
    text = " ".join(("marias-deal", secret, *entropy))
    return Shuffle(hashlib.sha256(text.encode(errors="replace")).digest())


def verify(record: DealRecord, game: AnyGame) -> None:
    """Deal again from the secret and replay the moves. Raises `Unfair` on any difference."""
    if record.prepared:
        raise Unfair("the hands were prepared, not shuffled")
    if record.id != deal_id(record.secret):
        raise Unfair("the secret is not the one that was promised")
    try:
        _replay(record, game)
    except (Refusal, LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        # A forged record can hand the rules any nonsense, from unknown seats to a short pack.
        raise Unfair(f"the deal cannot be replayed: {error}") from None


def _replay(record: DealRecord, game: AnyGame) -> None:
    shuffle = shuffle_from(record.secret, record.entropy)
    setup = Setup(tuple(record.players), shuffle, record.carried, record.newcomers)
    deal = game.deal(game.rules.parse(record.rules), setup)
    payments: dict[str, int] = {}
    names = record.players
    for number, (step, now_seated) in enumerate(record.named_steps(), 1):
        names = dict(now_seated)
        owed = _take(step, deal, game)
        if step.action is Action.LEAVE and step.seat is not None:
            payments[names[step.seat]] = payments.get(names[step.seat], 0) + owed
        if step.lines != tuple((render(event, names), to) for event, to in deal.take_notices()):
            raise Unfair(f"step {number} differs from what the shuffle and the rules give")
    if deal.result is None:
        raise Unfair("the deal is not finished")
    for seat, amount in deal.result.payments.items():
        payments[names[seat]] = payments.get(names[seat], 0) + amount
    if (payments, deal.result.hands) != (record.payments, record.hands):
        raise Unfair("the hands or the payments differ from those of the moves")
    declarers = tuple(names[seat] for seat in deal.result.declarers)
    if (deal.result.contract, declarers) != (record.contract, record.declarers):
        raise Unfair("the contract or its declarers differ from those of the moves")


def _take(step: Step, deal: Deal, game: AnyGame) -> int:
    """Make the step's move. Returns what a leaver settles by it."""
    if step.seat is None:
        return 0
    match step.action:
        case Action.SAY:
            deal.apply(step.seat, codec_of(game).parse_answer(step.text))
        case Action.JOIN:
            deal.join(step.seat)
        case Action.LEAVE if game.drop_in:
            return deal.leave(step.seat)
        case Action.FORFEIT if not game.drop_in:
            deal.forfeit(step.seat)
    return 0
