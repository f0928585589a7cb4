"""The entry that each request makes at a table, or why it is refused. Nothing here changes it."""

import re
from collections.abc import Callable

from marias.games import Refusal, Rule, Seat
from marias.hall.players.session import Session
from marias.hall.table import entries, match_requests
from marias.hall.table.plan import Leaving
from marias.hall.table.reservations import check_not_reserved
from marias.hall.table.retry import RETRY_ALONE
from marias.hall.table.snapshot import Occupant, seat_of
from marias.hall.table.state import TableState
from marias.protocol.commands import Level
from marias.protocol.content import name_key

# Everyone who joins is named in one line of the deal's record.
MAX_JOINS_IN_A_DEAL = 50

TABLE_FULL = Rule("tableFull", "the table has no free seat")
SEAT_TAKEN = Rule("seatTaken", "that seat is not free")
WAIT_FOR_DEAL = Rule("waitForDeal", "wait until this deal is over")
NO_SUCH_BOT = Rule("noSuchBot", "no such bot sits at this table")
TOO_FEW = Rule("tooFew", "too few players are seated for this game")
ALREADY_STARTED = Rule("alreadyStarted", "play has already begun")
BAD_ENTROPY = Rule("badEntropy", "your addition to the shuffle is 1 to 64 hexadecimal digits")
ENTROPY_LATE = Rule("entropyLate", "you can add to a shuffle once, before you are ready")

_ENTROPY = re.compile(r"[0-9a-f]{1,64}")


def to_sit(state: TableState, session: Session, matched: bool) -> entries.SitDown | entries.SitOut:
    if (seat := _kept_seat(state, session)) is None:
        _check_room(state, session)
        if (seat := seat_for(state, session)) is None:
            raise Refusal(WAIT_FOR_DEAL)
    who = Occupant(session.name, classic=session.classic, player=session.player_id, matched=matched)
    return (entries.SitOut if _must_wait(state, session.name) else entries.SitDown)(seat, who)


def seat_for(state: TableState, session: Session) -> Seat | None:
    """A free seat that this player may take now, the one that they last played in if possible."""
    recorder, free = state.recorder, state.free_seats
    if state.plan.reserved or _is_played_for(state, session):
        return None
    if recorder is not None and recorder.joins >= MAX_JOINS_IN_A_DEAL:
        return None
    place = state.kept.places.get(session.player_id)
    if recorder is not None and _must_wait(state, session.name):
        # One who waits is not in the record, where the seat's secrets would pass for theirs.
        free = [seat for seat in free if not recorder.was_anothers(seat, session.player_id)]
    return place[0] if place and place[0] in free else next(iter(free), None)


def to_move(state: TableState, name: str, answer: str) -> entries.TableEntry:
    return entries.GiveAnswer(seat_held_by(state, name), answer)


def to_leave(
    state: TableState, name: str, new_bot_name: Callable[[], str] | None
) -> entries.TableEntry:
    """With `new_bot_name`, a bot takes over from someone who would forfeit."""
    seat, kept = seat_held_by(state, name), state.kept
    if not (state.plan.leaving is Leaving.FORFEITS and kept.started and kept.seating[seat].classic):
        return entries.GetUp(seat)
    if new_bot_name is None:
        return entries.ForfeitDeal(seat)
    return entries.HandToBot(seat, Occupant(new_bot_name(), Level.NORMAL))


def to_add_bot(
    state: TableState, level: Level, wanted: int | None, new_bot_name: Callable[[], str]
) -> entries.TableEntry:
    _check_room(state, None)
    if wanted is not None and wanted not in state.free_seats:
        raise Refusal(SEAT_TAKEN, str(wanted)[:20])
    seat = state.free_seats[0] if wanted is None else Seat(wanted)
    bot = Occupant(new_bot_name(), level)
    return entries.SitDown(seat, bot) if state.recorder is None else entries.SitOut(seat, bot)


def to_remove_bot(state: TableState, name: str) -> entries.TableEntry:
    _check_no_retry(state)
    match_requests.check_not_adjourned(state)
    if state.recorder is not None:
        raise Refusal(WAIT_FOR_DEAL)
    for seat, occupant in state.kept.seating.items():
        if occupant.level and name_key(occupant.name) == name_key(name):
            return entries.GetUp(seat)
    raise Refusal(NO_SUCH_BOT)


def to_start_early(state: TableState) -> entries.TableEntry:
    seated, needed = len(state.kept.seating), state.game.players_needed(state.rules)
    if state.kept.started:
        raise Refusal(ALREADY_STARTED)
    if seated < needed:
        raise Refusal(TOO_FEW, f"{seated}/{needed}")
    return entries.BeginEarly()


def to_add_entropy(state: TableState, name: str, entropy: str) -> entries.TableEntry:
    _check_no_retry(state)
    seat = seat_held_by(state, name)
    if not _ENTROPY.fullmatch(entropy := entropy.lower()):
        raise Refusal(BAD_ENTROPY)
    if state.plan.shared:
        # A client that is refused for another reason takes the deal for a cheat.
        raise Refusal(ENTROPY_LATE, "other tables play the same deals")
    if state.recorder is not None or seat in state.kept.ready or seat in dict(state.kept.entropy):
        raise Refusal(ENTROPY_LATE)
    return entries.MixEntropy(seat, entropy)


def _kept_seat(state: TableState, session: Session) -> Seat | None:
    retry = state.plan.retry
    if retry and retry.player == session.player_id and not state.kept.deals:
        return retry.seat
    return match_requests.kept_seat(state, session.player_id)


def _check_no_retry(state: TableState) -> None:
    if state.plan.retry is not None:
        raise Refusal(RETRY_ALONE)


def _check_room(state: TableState, session: Session | None) -> None:
    _check_no_retry(state)
    check_not_reserved(state)
    match_requests.check_may_come(state, session)
    if not state.free_seats:
        raise Refusal(TABLE_FULL)
    if state.recorder is not None and state.recorder.joins >= MAX_JOINS_IN_A_DEAL:
        raise Refusal(WAIT_FOR_DEAL)


def _is_played_for(state: TableState, session: Session) -> bool:
    """Whether a bot is still finishing a deal under that name."""
    return any(name_key(one.name) == session.key for one in state.kept.seating.values())


def _must_wait(state: TableState, name: str) -> bool:
    return state.recorder is not None and state.recorder.why_wait(name, is_bot=False) is not None


def seat_held_by(state: TableState, name: str) -> Seat:
    seat = seat_of(state.kept.seating, name)
    assert seat is not None
    return seat
