"""Deals that were really played, and the words of the protocol."""

import functools
from collections.abc import Iterator

from fuzz.party import GAMES, party
from marias.games.message import Message
from marias.protocol.commands import COMMANDS
from marias.protocol.daily import DAILY_COMMANDS, DAILY_REPLIES
from marias.protocol.replies import REPLIES
from marias.protocol.table import TABLE_EVENTS
from marias.protocol.tournament import TOURNAMENT_COMMANDS, TOURNAMENT_REPLIES
from marias.protocol.tournament_terms import TournamentTerms
from marias.store.export import exported


def table_with_bots(game: str) -> list[str]:
    return [
        f"lobby create {game} hints=yes",
        *["lobby bot"] * (GAMES[game].rules.parse().seats - 1),
    ]


@functools.cache
def exported_deal(game: str) -> bytes:
    with party() as guests:
        guests.client.say("serv hello 2", "serv newClient Jiří", *table_with_bots(game))
        while True:
            for deal in exported(guests.world.database, None, None):
                if isinstance(deal, bytes):
                    return deal
            guests.play(100)


def protocol_words() -> Iterator[str]:
    kinds: list[type[Message]] = [*COMMANDS, *REPLIES, *TABLE_EVENTS]
    kinds += (*TOURNAMENT_COMMANDS, *TOURNAMENT_REPLIES, *DAILY_COMMANDS, *DAILY_REPLIES)
    yield from TournamentTerms().settings()
    for game in GAMES.values():
        kinds += (*game.answers, *game.events)
        for key, option in game.rules.declared().items():
            values = (value for allowed in option.kind.allowed for value in allowed.split(".."))
            yield from (f"{key}={value}" for value in values)
    for kind in kinds:
        yield kind.form.partition(" {")[0]
        yield from kind.form.split()
