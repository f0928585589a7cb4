"""A decision of a finished deal, to be tried again against bots."""

from typing import Any

from msgspec import Struct

from marias.games import Card, Refusal, Rule, Seat, Setup
from marias.games.game import AnyGame
from marias.protocol.codec import codec_of
from marias.records.fairness import shuffle_from
from marias.records.record import Action, DealRecord

MOST_STEPS = 200
"""They are all made again, on the reactor, at each `game start`. Mariáš needs fewer than 100."""

NO_DECISION = Rule("noDecision", "that step of the deal was no decision of yours")
CANNOT_RETRY = Rule("cannotRetry", "this deal cannot be set up again")
RETRY_ALONE = Rule("retryAlone", "a deal is tried again only by its player, against these bots")


class RetryPoint(Struct, frozen=True):
    """It is stored with the table's plan, so the table outlives the record. None of it is told."""

    deal: str
    step: int
    player: str
    seat: Seat
    players: tuple[Seat, ...]
    secret: str
    entropy: tuple[str, ...]
    carried: Any
    newcomers: tuple[Seat, ...]
    prepared: tuple[tuple[str, ...], ...]
    moves: tuple[tuple[Seat, str], ...]

    @classmethod
    def of(
        cls, record: DealRecord, game: AnyGame, player: str, seat: Seat, step: int
    ) -> "RetryPoint":
        chosen = record.steps[step] if 0 <= step < len(record.steps) else None
        if chosen is None or (chosen.action, chosen.seat) != (Action.SAY, seat):
            raise Refusal(NO_DECISION, str(step)[:20])
        if step > MOST_STEPS:
            raise Refusal(CANNOT_RETRY, f"beyond step {MOST_STEPS}")
        before = record.steps[1:step]
        if any(earlier.action is not Action.SAY for earlier in before):
            raise Refusal(CANNOT_RETRY, "somebody came or went before that step")
        retry = cls(
            deal=record.id,
            step=step,
            player=player,
            seat=seat,
            players=tuple(record.players),
            secret=record.secret,
            entropy=record.entropy,
            carried=record.carried,
            newcomers=record.newcomers,
            prepared=tuple(tuple(map(str, hand)) for hand in record.hands if record.prepared),
            moves=tuple((said.seat, said.text) for said in before if said.seat is not None),
        )
        retry._check(record, game)
        return retry

    def setup(self) -> Setup:
        hands = tuple(tuple(map(Card.parse, hand)) for hand in self.prepared)
        shuffle = shuffle_from(self.secret, self.entropy)
        return Setup(self.players, shuffle, self.carried, self.newcomers, hands or None)

    def _check(self, record: DealRecord, game: AnyGame) -> None:
        """The rules may have been corrected since the deal was played."""
        try:
            deal = game.deal(game.rules.parse(record.rules), self.setup())
            for seat, text in self.moves:
                deal.apply(seat, codec_of(game).parse_answer(text))
        except Refusal as refusal:
            raise Refusal(CANNOT_RETRY, str(refusal)) from None
        if deal.question is None or deal.question.seat != self.seat:
            raise Refusal(CANNOT_RETRY)
