"""A play of the arena as a deal record, which can be replayed and reviewed like any other."""

from collections.abc import Iterable

from marias.arena.play import PlayedDeal
from marias.games import Notice, Rules, Seat
from marias.games.game import AnyGame
from marias.protocol.codec import answer_text
from marias.protocol.grammar import render
from marias.records.fairness import deal_id
from marias.records.record import Action, DealRecord, Step, Told


def record_of(play: PlayedDeal, a_seat: Seat, game: AnyGame, rules: Rules, seed: str) -> DealRecord:
    """It counts as prepared, since no table's secret shuffled it."""
    result, secret = play.result, f"arena {seed} {a_seat}".replace(" ", "-")
    names = {seat: "A" if seat == a_seat else f"B-{seat}" for seat in map(Seat, range(rules.seats))}

    def lines(notices: Iterable[Notice]) -> tuple[Told, ...]:
        return tuple((render(event, names), audience) for event, audience in notices)

    moves = (
        Step(Action.SAY, question.seat, answer_text(answer), lines(notices))
        for question, answer, notices in play.moves
    )
    return DealRecord(
        id=deal_id(secret),
        game=game.name,
        rules=rules.settings(),
        ended=0,
        players=names,
        newcomers=(),
        carried=None,
        prepared=True,
        hands=result.hands,
        secret=secret,
        entropy=(),
        contract=result.contract,
        declarers=tuple(names[seat] for seat in result.declarers),
        payments={names[seat]: paid for seat, paid in result.payments.items()},
        steps=(Step(Action.DEAL, None, "", lines(play.opening)), *moves),
    )
