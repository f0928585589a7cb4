"""From the words that an organiser types to a tournament's setup."""

import dataclasses
from collections.abc import Iterator, Sequence

from marias.games import Event, Refusal, Text
from marias.games.options import BAD_VALUE, IMPOSSIBLE_MIX
from marias.hall.lobby.lobby import Lobby
from marias.hall.players.session import Session
from marias.hall.tournaments.parts import TournamentSetup
from marias.hall.tournaments.seating import TableSizes
from marias.protocol.tournament import EventTermOffered, FormatOffered
from marias.protocol.tournament_terms import FORMATS, TournamentTerms, split_off_tournament
from marias.text.moments import read_moment

OPERATOR = "server"
"""The name of the operator as an organiser. No player can have it."""
FARTHEST_START_DAYS = 90


def offers() -> Iterator[Event]:
    defaults = TournamentTerms().settings()
    for (key, known), setting in zip(TournamentTerms.offered().items(), defaults, strict=True):
        allowed = ",".join(known.kind.allowed)
        yield EventTermOffered(key, setting.partition("=")[2], allowed, Text(known.description))
    yield from (FormatOffered(name, settings) for name, settings in FORMATS.items())


def read_setup(
    lobby: Lobby, organiser: Session | None, game: str, typed: Sequence[str]
) -> TournamentSetup:
    """The tables of a private tournament are private, and so it is the other way round."""
    plugin = lobby.plugin(game)
    terms, match, others = split_off_tournament(lobby.offers.expanded(plugin, typed))
    rules, table_terms = lobby.offers.read(plugin, others)
    private = terms.private or table_terms.private
    sizes = TableSizes.of(plugin.game, rules)
    if not sizes.allowed:
        raise Refusal(IMPOSSIBLE_MIX, "these rules allow no table of two or more")
    return TournamentSetup(
        game=plugin.game.name,
        rules=rules.settings(),
        table_terms=dataclasses.replace(table_terms, private=private).settings(),
        match_terms=match.named(),
        event_terms=dataclasses.replace(terms, private=private).settings(),
        usual_seats=sizes.usual,
        organiser=OPERATOR if organiser is None else organiser.name,
        organiser_id=None if organiser is None else organiser.player_id,
    )


def seconds_to_start(setup: TournamentSetup, now: float) -> float | None:
    if (start := TournamentTerms.parse(setup.event_terms).start) is None:
        return None
    try:
        seconds = read_moment(start, now) - now
    except ValueError as error:
        raise Refusal(BAD_VALUE, f"event.start={start} ({error})") from None
    if seconds > FARTHEST_START_DAYS * 24 * 3600:
        raise Refusal(BAD_VALUE, f"event.start={start} (at most {FARTHEST_START_DAYS} days ahead)")
    return seconds
