"""The hall's state as plain data. The keys are public, and docs/operators/manhole.md lists them."""

import resource
import sys
import time
from collections.abc import Iterable
from typing import TypeAlias

from marias import __version__
from marias.games import Seat
from marias.hall.hall import Hall
from marias.hall.lobby.listing import state_of
from marias.hall.players.session import Session
from marias.hall.storage import Sanction
from marias.hall.table import Table

Record: TypeAlias = dict[str, object]

_BYTES_IN_A_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def of_player(hall: Hall, session: Session) -> Record:
    return {
        "name": session.name,
        "state": session.whereabouts,
        "table": session.table_id,
        "address": session.address or None,
        "registered": hall.accounts.is_registered(session.name),
        "classic": session.classic,
    }


def of_table(table: Table) -> Record:
    occupants = table.summary.seating.values()
    return {
        **_outline(table),
        "private": table.terms.private,
        "seats": table.rules.seats,
        "players": [occupant.name for occupant in occupants if occupant.is_person],
        "bots": [occupant.name for occupant in occupants if not occupant.is_person],
    }


def of_table_in_full(table: Table) -> Record:
    """No more of the cards than a spectator sees. The deal is first, so that it scrolls away."""
    return {
        "story": table.public_lines(),
        **_outline(table),
        "host": table.summary.host,
        "watchers": [session.name for session in table.listeners if session.watching],
        "terms": _options(table.terms.settings() + table.plan.match),
        **_of_match(table),
        "rules": _options(table.rules.settings()),
        "seats": [_of_seat(table, Seat(seat)) for seat in range(table.rules.seats)],
    }


def of_ban(ban: Sanction) -> Record:
    return {"kind": ban.kind, "who": ban.subject, **_conditions(ban)}


def of_mute(mute: Sanction) -> Record:
    return {"name": mute.subject, **_conditions(mute)}


def of_server(hall: Hall) -> Record:
    connected = sum(session.connection is not None for session in hall.sessions)
    peak_memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _BYTES_IN_A_MAXRSS_UNIT
    return {
        "version": __version__,
        "uptime_seconds": int(hall.clock.seconds() - hall.opened_at),
        "connected": connected,
        "away": len(hall.sessions) - connected,
        "tables": len(hall.lobby.tables),
        "accounts": len(hall.accounts),
        "store": hall.store.trouble or "ok",
        "draining": hall.moderation.draining,
        "cpu_seconds": round(time.process_time(), 1),
        "peak_memory_mib": peak_memory // 2**20,
    }


def _outline(table: Table) -> Record:
    return {"id": table.id, "game": table.plan.game, "state": state_of(table)}


def _of_match(table: Table) -> Record:
    match = table.summary.match
    if match is None or not table.match_terms.is_match:
        return {}
    state = {"stage": match.stage.value, "played": match.played, "seconds": match.seconds}
    return {"match": {**state, "totals": dict(match.totals)}}


def _of_seat(table: Table, seat: Seat) -> Record:
    summary = table.summary
    occupant = summary.seating.get(seat)
    if occupant is None:
        state = "free"
    elif not occupant.is_person:
        state = "bot"
    else:
        state = "away" if occupant.name in summary.away else "present"
    return {
        "seat": seat,
        "name": occupant.name if occupant else None,
        "state": state,
        "score": occupant.score if occupant else None,
        "asked": summary.asked.get(seat),
    }


def _options(settings: Iterable[str]) -> dict[str, str]:
    return dict(setting.split("=", 1) for setting in settings)


def _conditions(sanction: Sanction) -> Record:
    until = sanction.until and time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(sanction.until))
    return {"until": until, "reason": sanction.reason or None}
