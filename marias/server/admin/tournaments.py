"""The manhole's commands for tournaments. The operator may do all that an organiser may, to any."""

from marias.hall.hall import Hall
from marias.hall.tournaments.report import overview
from marias.protocol.grammar import Grammar
from marias.protocol.tournament import NO_CLOCK, Amount, EnterResult
from marias.server.admin.records import Record


class TournamentCommands:
    """Each public method is a command, and its docstring is its line in `help()`."""

    def __init__(self, hall: Hall) -> None:
        self._tournaments, self._handlers = hall.tournaments, hall.tournament_handlers

    def tournaments(self) -> list[Record]:
        """List those that have not ended."""
        running = self._tournaments.running.values()
        return [
            {
                "id": it.id,
                "name": it.name,
                "game": it.game,
                "stage": it.stage.value,
                "paused": it.paused,
                "round": it.round,
                "rounds": it.rounds,
                "seconds": None if it.seconds == NO_CLOCK else it.seconds,
                "entrants": it.entrants,
                "organiser": it.organiser,
            }
            for it in (overview(one.told, one.seconds_left()) for one in running)
        ]

    async def create_tournament(self, game: str, settings: str = "") -> str:
        """Make one, and return its id."""
        return await self._tournaments.create(None, game.strip(), settings.split())

    async def standings(self, tournament: str) -> list[Record]:
        """List a tournament's standings."""
        return [
            {
                "place": row.place,
                "name": row.name,
                "total": _number(row.total),
                "money": _number(row.money),
                "state": row.state.value,
                "rounds": list(map(str, row.rounds)),
            }
            for row in (await self._tournaments.report(tournament)).standings
        ]

    async def seating(self, tournament: str) -> list[Record]:
        """List the tables of its round."""
        return [
            {"number": table.number, "finished": table.finished, "players": list(table.names)}
            for table in (await self._tournaments.report(tournament)).seating
        ]

    async def start_tournament(self, tournament: str) -> None:
        """Start it, or end its break."""
        await self._handlers.start(None, tournament)

    async def pause_tournament(self, tournament: str) -> None:
        """Stop its tables and clocks."""
        await self._handlers.pause(None, tournament, paused=True)

    async def resume_tournament(self, tournament: str) -> None:
        """Let it go on."""
        await self._handlers.pause(None, tournament, paused=False)

    async def extend_round(self, tournament: str, minutes: int) -> None:
        """Lengthen its round or break."""
        await self._handlers.extend(None, tournament, minutes)

    async def add_entrant(self, tournament: str, name: str) -> None:
        """Enter a player of real cards."""
        await self._handlers.enter(None, tournament, name.strip())

    async def remove_entrant(self, tournament: str, name: str) -> None:
        """Take a player out of it."""
        await self._handlers.remove(None, tournament, name.strip())

    async def tell_entrants(self, tournament: str, text: str) -> None:
        """Write to all in it."""
        await self._handlers.say(None, tournament, text)

    async def enter_result(self, tournament: str, result: str) -> None:
        """Enter a result of real cards."""
        await self._handlers.enter_result(
            None, Grammar([EnterResult]).parse(f"tournament result {tournament} {result}")
        )

    async def correct(self, tournament: str, round_number: int, text: str) -> None:
        """Correct a round's results."""
        await self._handlers.correct(None, tournament, round_number, text)

    async def cancel_tournament(self, tournament: str) -> None:
        """End it without a winner."""
        await self._handlers.cancel(None, tournament)


def _number(amount: Amount) -> int | float:
    """As plain data, which JSON can hold."""
    return int(amount) if amount == int(amount) else float(amount)
