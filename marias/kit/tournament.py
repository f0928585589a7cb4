"""A bot's part in a tournament, between its tables."""

import logging

from marias.games.message import Message
from marias.games.spelling import fold
from marias.kit.turn import BotError
from marias.protocol import client
from marias.protocol import tournament as lines
from marias.protocol.commands import Command
from marias.protocol.tournament_model import TournamentModel

log = logging.getLogger("marias.kit")


class TournamentEntry:
    """Let in without a table, the bot looks first: the end may have come while it was away."""

    def __init__(self, code: str, connection: client.Client) -> None:
        self._code, self._client = fold(code), connection
        self.is_over = False

    def react(self, event: Message) -> client.Events:
        model = self._client.tournaments.known.get(self._code)
        match event:
            case client.Entered() if not self._client.table:
                return self._look()
            case lines.TournamentOver(self._code):
                return self._look()
            case lines.TournamentIs(self._code, stage=lines.Stage.CANCELLED):
                raise BotError("the tournament is cancelled")
            case lines.TournamentLeft(self._code, why):
                raise BotError(f"the bot is no longer in the tournament ({why})")
            case lines.TournamentJoined(self._code):
                log.info("%s has entered the tournament %s", self._client.name, self._code)
            case client.Answered(client.Request(lines.ShowTournament())) if model:
                return self._go_on(model)
            case client.CommandRefused(client.Request(), why):
                raise BotError(f"the server refuses: {why}")
        return []

    def last_words(self) -> list[Command]:
        """A guest that has quit cannot come back, so its seat is not to be kept."""
        model = self._client.tournaments.known.get(self._code)
        return [lines.Withdraw(self._code)] if model in self._client.tournaments.current else []

    def _look(self) -> client.Events:
        return self._ask(lines.ShowTournament(self._code))

    def _go_on(self, model: TournamentModel) -> client.Events:
        if model.real_cards:
            raise BotError("the tournament is played with real cards")
        standing = model.standing_of(self._client.name)
        if model.finished and standing:
            self.is_over = True
            log.info("The tournament is over: place %d of %d", standing.place, len(model.standings))
            return []
        events = self._ask(lines.HideTournament(self._code))
        if not model.summary.entered:
            events += self._ask(lines.JoinTournament(self._code))
        return events

    def _ask(self, command: lines.TournamentCommand) -> client.Events:
        return self._client.add_request(client.Request(command))
