"""What players may ask of a table besides moves, and when it is refused."""

import re

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule, Seat
from marias.hall.players.session import Session
from marias.hall.storage import Entry
from marias.hall.table.state import CLASSIC, MATCHED, PERSON, Kind
from marias.hall.table.table import TABLE_CLOSED, Table
from marias.protocol.commands import Level
from marias.protocol.content import name_key

MAX_WATCHERS = 200
# Everyone who joins is named in one line of the deal's record.
MAX_JOINS_IN_A_DEAL = 50

TABLE_FULL = Rule("tableFull", "the table has no free seat")
SEAT_TAKEN = Rule("seatTaken", "that seat is not free")
GALLERY_FULL = Rule("galleryFull", "the table has no room for another spectator")
WAIT_FOR_DEAL = Rule("waitForDeal", "wait until this deal is over")
HOST_ONLY = Rule("hostOnly", "only the table's host may do that")
NO_SUCH_BOT = Rule("noSuchBot", "no such bot sits at this table")
TOO_FEW = Rule("tooFew", "too few players are seated for this game")
ALREADY_STARTED = Rule("alreadyStarted", "play has already begun")
BAD_ENTROPY = Rule("badEntropy", "your addition to the shuffle is 1 to 64 hexadecimal digits")
ENTROPY_LATE = Rule("entropyLate", "you can add to a shuffle once, before you are ready")

_ENTROPY = re.compile(r"[0-9a-f]{1,64}")


def sit(table: Table, session: Session, matched: bool = False) -> Deferred[None]:
    """`matched` says that quick match chose the table."""
    _check_room(table)
    if (seat := seat_for(table, session)) is None:
        raise Refusal(WAIT_FOR_DEAL)
    session.table, session.watching = table, False
    nature = CLASSIC if session.classic else MATCHED if matched else PERSON
    who = f"{session.name} {nature} {session.player_id}"
    if _must_wait(table, session.name):
        return table.submit(Entry(Kind.WAIT, seat, who), lambda: table.welcome(session, seat))
    return table.submit(Entry(Kind.SIT, seat, who), lambda: table.welcome(session))


def seat_for(table: Table, session: Session) -> Seat | None:
    """A free seat that this player may take now, the one that they last played in if possible."""
    standing, recorder, free = table.match.standing, table.match.recorder, table.match.free_seats
    if session.key in {name_key(occupant.name) for occupant in standing.seating.values()}:
        # A bot is still finishing a deal under that name.
        return None
    if recorder is not None and recorder.joins >= MAX_JOINS_IN_A_DEAL:
        return None
    place = standing.places.get(session.player_id)
    if recorder is not None and _must_wait(table, session.name):
        # One who waits is not in the record, where the seat's secrets would pass for theirs.
        free = [seat for seat in free if not recorder.was_anothers(seat, session.player_id)]
    return place[0] if place and place[0] in free else next(iter(free), None)


def watch(table: Table, session: Session) -> None:
    if table.closed:
        raise Refusal(TABLE_CLOSED)
    if sum(listener.watching for listener in table.broadcaster.listeners) >= MAX_WATCHERS:
        raise Refusal(GALLERY_FULL)
    session.table, session.watching = table, True
    table.welcome(session)


def leave(table: Table, session: Session) -> Deferred[None] | None:
    if session.seated:
        table.check_open()
    return table.leave(session)


def add_bot(table: Table, level: Level, wanted: int | None) -> Deferred[None]:
    _check_room(table)
    free = table.match.free_seats
    if wanted is not None and wanted not in free:
        raise Refusal(SEAT_TAKEN, str(wanted)[:20])
    bot = f"{table.hooks.new_bot_name()} {table.plugin.nearest_level(level)}"
    kind = Kind.SIT if table.match.recorder is None else Kind.WAIT
    return table.submit(Entry(kind, free[0] if wanted is None else Seat(wanted), bot))


def remove_bot(table: Table, session: Session, name: str) -> Deferred[None]:
    _check_host(table, session)
    if table.match.recorder is not None:
        raise Refusal(WAIT_FOR_DEAL)
    for seat, occupant in table.match.standing.seating.items():
        if occupant.level and name_key(occupant.name) == name_key(name):
            return table.submit(Entry(Kind.LEAVE, seat))
    raise Refusal(NO_SUCH_BOT)


def start_early(table: Table, session: Session) -> Deferred[None]:
    _check_host(table, session)
    match = table.match
    seated, needed = len(match.standing.seating), match.game.players_needed(match.rules)
    if match.standing.started:
        raise Refusal(ALREADY_STARTED)
    if seated < needed:
        raise Refusal(TOO_FEW, f"{seated}/{needed}")
    return table.submit(Entry(Kind.START_EARLY))


def add_entropy(table: Table, session: Session, entropy: str) -> Deferred[None]:
    table.check_open()
    seat, standing = table.seat_of(session.name), table.match.standing
    if not _ENTROPY.fullmatch(entropy := entropy.lower()):
        raise Refusal(BAD_ENTROPY)
    added = [adder for adder, _ in standing.entropy]
    if table.match.recorder is not None or seat in standing.ready or seat in added:
        raise Refusal(ENTROPY_LATE)
    return table.submit(Entry(Kind.ENTROPY, seat, entropy))


def _check_room(table: Table) -> None:
    table.check_open()
    recorder = table.match.recorder
    if not table.match.free_seats:
        raise Refusal(TABLE_FULL)
    if recorder is not None and recorder.joins >= MAX_JOINS_IN_A_DEAL:
        raise Refusal(WAIT_FOR_DEAL)


def _must_wait(table: Table, name: str) -> bool:
    recorder = table.match.recorder
    return recorder is not None and recorder.why_wait(name, is_bot=False) is not None


def _check_host(table: Table, session: Session) -> None:
    table.check_open()
    host = table.match.standing.host
    if session.name != host and table.is_responsive(host):
        raise Refusal(HOST_ONLY)
