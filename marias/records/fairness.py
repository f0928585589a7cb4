"""Commit, add, reveal: how anyone can check a shuffle.

docs/operators/fairness.md is the specification.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from marias.games import Card, Deal, Notice, Question, Refusal, Seat, Setup, Shuffle
from marias.games.game import AnyGame
from marias.protocol.codec import codec_of
from marias.protocol.fields import Names
from marias.protocol.grammar import render
from marias.records.record import Action, DealRecord, Step, joined_id

DEAL_ID_LENGTH = 16


class Unfair(Exception):
    """A record that does not follow from its secret, its moves and the rules."""


class Moment(NamedTuple):
    """A step, with the question and the hands before it, and what it told."""

    step: Step
    question: Question | None
    hands: Mapping[Seat, tuple[Card, ...]]
    notices: list[Notice]


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def deal_id(secret: str, play: str = "") -> str:
    """Tables that share a secret each name their `play` of it, in small letters and digits."""
    return joined_id(commitment(secret)[:DEAL_ID_LENGTH], play)


def shuffle_from(secret: str, entropy: Iterable[str]) -> Shuffle:
    text = " ".join(("marias-deal", secret, *entropy))
    return Shuffle(hashlib.sha256(text.encode(errors="replace")).digest())


def verify(record: DealRecord, game: AnyGame) -> None:
    """Deal again from the secret and replay the moves. Raises `Unfair` on any difference."""
    if record.prepared:
        raise Unfair("the hands were prepared, not shuffled")
    if record.id != deal_id(record.secret, record.play):
        raise Unfair("the secret is not the one that was promised")
    replay(record, game)


def replay(record: DealRecord, game: AnyGame) -> list[Moment]:
    """One moment for each step. Raises `Unfair` if the rules give anything but the record."""
    try:
        return list(_moments(record, game))
    except (Refusal, LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        # A forged record can hand the rules any nonsense, from unknown seats to a short pack.
        raise Unfair(f"the deal cannot be replayed: {error}") from None


def _moments(record: DealRecord, game: AnyGame) -> Iterator[Moment]:
    shuffle = shuffle_from(record.secret, record.entropy)
    prepared = record.hands if record.prepared and record.hands else None
    setup = Setup(tuple(record.players), shuffle, record.carried, record.newcomers, prepared)
    deal = game.deal(game.rules.parse(record.rules), setup)
    payments: Counter[str] = Counter()
    names: Names = record.players
    for number, (step, names) in enumerate(record.named_steps(), 1):
        question = deal.question
        hands = {seat: tuple(hand) for seat, hand in deal.layout().hands.items()}
        owed = _take(step, deal, game)
        if step.action is Action.LEAVE and step.seat is not None:
            payments[names[step.seat]] += owed
        notices = deal.take_notices()
        if step.lines != tuple((render(event, names), to) for event, to in notices):
            raise ValueError(f"step {number} differs from what the shuffle and the rules give")
        yield Moment(step, question, hands, notices)
    if (result := deal.result) is None:
        raise ValueError("it is not finished")
    payments.update({names[seat]: amount for seat, amount in result.payments.items()})
    if (dict(payments), result.hands) != (record.payments, record.hands):
        raise ValueError("the hands or the payments differ from those of the moves")
    declarers = tuple(names[seat] for seat in result.declarers)
    if (result.contract, declarers) != (record.contract, record.declarers):
        raise ValueError("the contract or its declarers differ from those of the moves")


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
        case Action.GIVE_UP if game.early_end:
            game.early_end.give_up(deal, step.seat)
    return 0
