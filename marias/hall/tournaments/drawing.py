"""A new round: who plays in it, with which bots, and where."""

from collections.abc import Callable
from random import Random

from marias.hall.tournaments.parts import Entrant, Part, RoundDraw, Sitting
from marias.hall.tournaments.seating import RoundSeating, TableSizes, seat_round
from marias.hall.tournaments.state import TournamentState
from marias.protocol.tournament import EntrantState


def players_with_bots(state: TournamentState, sizes: TableSizes) -> int:
    """How many the next round has. Bots, if wanted, bring every table to its usual size."""
    people = len(state.having(EntrantState.IN))
    return people + (-people % sizes.usual if state.terms.bots else 0)


def can_fill_a_table(state: TournamentState, sizes: TableSizes) -> bool:
    return players_with_bots(state, sizes) >= min(sizes.allowed)


def draw_round(
    state: TournamentState, sizes: TableSizes, random: Random, new_bot_name: Callable[[], str]
) -> list[Part]:
    """The bots of earlier rounds play again before any new one."""
    people = state.having(EntrantState.IN)
    wanted = players_with_bots(state, sizes) - len(people)
    old_bots = state.having(EntrantState.BOT)[:wanted]
    unused_names = (name for name in iter(new_bot_name, None) if state.named(name) is None)
    new_bots = [
        Entrant(next(unused_names), None, EntrantState.BOT) for _ in range(wanted - len(old_bots))
    ]
    playing = {entrant.name for entrant in (*people, *old_bots)}
    order = [row.player for row in state.standings() if row.player in playing]
    earlier = [
        RoundSeating(tuple(one.names for one in state.sittings(draw.round)), draw.resting)
        for draw in state.draws.values()
    ]
    names = [*order, *(bot.name for bot in new_bots)]
    tables, resting = seat_round(names, sizes, state.terms.seating, earlier, random)
    round_ = state.progress.round + 1
    seed = random.randbytes(32).hex() if state.terms.duplicate else None
    sittings = (Sitting(round_, number, table) for number, table in enumerate(tables, 1))
    return [*new_bots, RoundDraw(round_, resting, seed), *sittings]
