"""What the store is told when a tournament changes."""

from collections.abc import Sequence

from marias.hall.storage import (
    Change,
    GroupOpened,
    TournamentDeleted,
    TournamentFinished,
    TournamentSummary,
    round_group,
)
from marias.hall.tournaments.parts import Part, Progress, saving
from marias.hall.tournaments.state import TournamentState
from marias.protocol.content import name_key
from marias.protocol.tournament import Stage


def changes_for(state: TournamentState, parts: Sequence[Part]) -> list[Change]:
    """`state` has the parts already. One that never began leaves no history."""
    progress = state.progress
    if state.has_ended and not progress.round:
        return [TournamentDeleted(state.id)]
    changes: list[Change] = [saving(state.id, part) for part in parts]
    is_between_rounds = progress.round and progress.stage is not Stage.PLAYING
    if state.terms.duplicate and is_between_rounds and Progress in map(type, parts):
        changes.append(GroupOpened(round_group(state.id, progress.round)))
    if state.has_ended:
        changes.append(_finished(state))
    return changes


def _finished(state: TournamentState) -> TournamentFinished:
    setup, progress, standings = state.setup, state.progress, state.standings()
    places = {setup.organiser_id: 0} if setup.organiser_id else {}
    for row in standings:
        if player_id := state.entrants[name_key(row.player)].player_id:
            places[player_id] = row.place
    summary = TournamentSummary(
        tournament=state.id,
        ended=int(progress.at),
        game=setup.game,
        name=state.terms.name or "",
        rounds=progress.round,
        entrants=len(standings),
        winner=standings[0].player if progress.stage is Stage.OVER else "",
        organiser=setup.organiser,
    )
    return TournamentFinished(summary, places, state.terms.private)
