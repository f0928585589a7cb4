"""What anyone may know of a tournament, as the lines that tell it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from marias.games import Text
from marias.hall.storage import ListedTournament
from marias.hall.tournaments.parts import Bulletin, Correction, Sitting
from marias.hall.tournaments.scoring import RoundScore
from marias.hall.tournaments.state import TournamentState
from marias.protocol import tournament as lines
from marias.protocol.content import name_key
from marias.protocol.tournament import NO_CLOCK, NOTHING, Amount, RoundResult, Stage

BULLETINS_REPEATED = 10


class TournamentReport(NamedTuple):
    overview: lines.TournamentIs
    settings: tuple[str, ...]
    seating: list[lines.TableDrawn]
    """Of the last round that has begun."""
    standings: list[lines.StandingListed]
    corrections: list[lines.ResultCorrected]
    messages: list[lines.OrganiserSaid]


def report_of(state: TournamentState, seconds: float | None = None) -> TournamentReport:
    return TournamentReport(
        overview(state, seconds),
        terms_of(state).settings,
        [seat(state, one, None) for one in state.sittings(state.progress.round)],
        standings(state),
        corrections(state),
        last_bulletins(state),
    )


def overview(state: TournamentState, seconds: float | None) -> lines.TournamentIs:
    """For a reader who has no part in it."""
    progress, name = state.progress, state.terms.name
    return lines.TournamentIs(
        id=state.id,
        game=state.setup.game,
        stage=progress.stage,
        paused=progress.paused,
        round=progress.round,
        rounds=state.terms.rounds,
        seconds=NO_CLOCK if seconds is None else math.ceil(round(seconds, 3)),
        entrants=len(state.field()),
        organiser=state.setup.organiser,
        organising=False,
        entered=False,
        name=Text(name) if name else None,
    )


def past_overview(listed: ListedTournament, reader: str) -> lines.TournamentIs:
    summary = listed.summary
    return lines.TournamentIs(
        id=summary.tournament,
        game=summary.game,
        stage=Stage.OVER if summary.winner else Stage.CANCELLED,
        paused=False,
        round=summary.rounds,
        rounds=summary.rounds,
        seconds=NO_CLOCK,
        entrants=summary.entrants,
        organiser=summary.organiser,
        organising=name_key(summary.organiser) == name_key(reader),
        entered=listed.place > 0,
        name=Text(summary.name) if summary.name else None,
    )


def terms_of(state: TournamentState) -> lines.TournamentTermsAre:
    setup = state.setup
    table = (one for one in setup.table_terms if not one.startswith("private="))
    event = (one for one in setup.event_terms if not one.startswith("event.name="))
    rules = setup.rules
    if state.terms.long_fours and (seats := f"seats={setup.usual_seats}") not in rules:
        rules += (seats,)
    return lines.TournamentTermsAre(state.id, (*rules, *table, *setup.match_terms, *event))


def seat(state: TournamentState, sitting: Sitting, table_id: str | None) -> lines.TableDrawn:
    watchable = table_id if table_id and not state.terms.duplicate else NOTHING
    return lines.TableDrawn(
        state.id, sitting.round, sitting.number, watchable, sitting.finished, sitting.names
    )


def standings(state: TournamentState) -> list[lines.StandingListed]:
    return [
        lines.StandingListed(
            state.id,
            row.place,
            row.player,
            Amount(row.total),
            Amount(row.money),
            state.entrants[name_key(row.player)].state,
            tuple(map(_round_result, row.rounds)),
        )
        for row in state.standings()
    ]


def corrections(state: TournamentState) -> list[lines.ResultCorrected]:
    return [line for one in state.corrections for line in corrected(state, one)]


def corrected(state: TournamentState, it: Correction) -> Iterator[lines.ResultCorrected]:
    for name, (old, new) in it.changes.items():
        yield lines.ResultCorrected(
            state.id, it.serial, it.round, name, Amount(old), Amount(new), Text(it.why)
        )


def last_bulletins(state: TournamentState) -> list[lines.OrganiserSaid]:
    return [said(state, bulletin) for bulletin in state.bulletins[-BULLETINS_REPEATED:]]


def said(state: TournamentState, bulletin: Bulletin) -> lines.OrganiserSaid:
    return lines.OrganiserSaid(state.id, bulletin.serial, Text(bulletin.text))


def _round_result(round_: RoundScore) -> RoundResult:
    """A round that was not played shows its score if that counts for anything."""
    score = Amount(round_.score) if round_.played or round_.score else None
    return RoundResult(score, Amount(round_.money), round_.dropped)
