"""Whose seat is whose at a table whose seats were given out beforehand."""

from marias.games import Refusal, Rule, Seat
from marias.hall.players.session import Session
from marias.hall.table.entries import StepIn
from marias.hall.table.state import TableState

RESERVED = Rule("reserved", "the seats and the length of this table were set beforehand")


def seat_of_player(state: TableState, player: str) -> Seat | None:
    """The seat that is kept for this player. One who has withdrawn has none."""
    seating = state.kept.seating if state.plan.reserved else {}
    return next((at for at, one in seating.items() if one.is_person and one.player == player), None)


def to_step_in(state: TableState, session: Session) -> StepIn:
    if (seat := seat_of_player(state, session.player_id)) is None:
        raise Refusal(RESERVED)
    return StepIn(seat, session.name)


def check_not_reserved(state: TableState) -> None:
    if state.plan.reserved:
        raise Refusal(RESERVED)
