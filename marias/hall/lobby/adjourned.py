"""The adjourned matches: their players find them here, and their number is bounded."""

from marias.games import Refusal, Rule
from marias.hall.players.session import Session
from marias.hall.table import Table
from marias.protocol.replies import AdjournedListed, LobbyEnd

MAX_ADJOURNED_A_PLAYER = 5
MAX_ADJOURNED = 1000

TOO_MANY_ADJOURNED = Rule("tooManyAdjourned", "too many matches are adjourned already")


class AdjournedMatches:
    def __init__(self) -> None:
        self._tables: dict[Table, None] = {}
        """Those too at which the last deal before the adjournment is still being played."""

    def note_change(self, table: Table) -> None:
        summary = table.summary
        if summary.match and summary.match.adjournment and not summary.closed:
            self._tables[table] = None
        else:
            self._tables.pop(table, None)

    def check_room(self, session: Session) -> None:
        if len(self._tables) >= MAX_ADJOURNED:
            raise Refusal(TOO_MANY_ADJOURNED, f"at most {MAX_ADJOURNED} on this server")
        if len(self._of(session)) >= MAX_ADJOURNED_A_PLAYER:
            raise Refusal(TOO_MANY_ADJOURNED, f"at most {MAX_ADJOURNED_A_PLAYER} of yours")

    def show(self, session: Session) -> None:
        for listed in self._of(session):
            session.tell(listed)
        session.tell(LobbyEnd("adjourned"))

    def _of(self, session: Session) -> list[AdjournedListed]:
        listings = (_listing(table, session.player_id) for table in self._tables)
        return [listed for listed in listings if listed is not None]


def _listing(table: Table, player: str) -> AdjournedListed | None:
    summary = table.summary
    if summary.match is None or (held := summary.match.adjournment) is None:
        return None
    if held.until is None or player not in held.places:
        return None
    names = {seat: one.name for seat, one in summary.seating.items()} | dict(held.places.values())
    players = ",".join(name for _, name in sorted(names.items()))
    return AdjournedListed(
        table.id, table.plan.game, summary.match.played, held.until, players, table.plan.match
    )
