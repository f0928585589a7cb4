"""The adjourned matches: their players find them here, and their number is bounded."""

from operator import countOf

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule
from marias.hall.limits.quotas import Quotas
from marias.hall.players.session import Session
from marias.hall.table import Adjournment, Table
from marias.protocol.replies import AdjournedListed, LobbyEnd

MAX_ADJOURNED_A_PLAYER = 5
MAX_ADJOURNED_AN_ADDRESS = 50
MAX_ADJOURNED = 1000

TOO_MANY_ADJOURNED = Rule("tooManyAdjourned", "too many matches are adjourned already")


class AdjournedMatches:
    def __init__(self, quotas: Quotas) -> None:
        self._quotas = quotas
        self._tables: dict[Table, Adjournment] = {}
        """Those too at which the last deal before the adjournment is still being played."""
        self._households: dict[Table, str | None] = {}
        """Where each was adjourned from. No address is stored, so a restart forgets them."""

    def note_change(self, table: Table) -> None:
        summary = table.summary
        if summary.match and summary.match.adjournment and not summary.closed:
            self._tables[table] = summary.match.adjournment
        elif self._tables.pop(table, None) or summary.closed:
            self._households.pop(table, None)

    def adjourn(self, session: Session, table: Table) -> Deferred[None]:
        household = session.calling_from
        if len(self._tables) >= MAX_ADJOURNED:
            raise Refusal(TOO_MANY_ADJOURNED, f"at most {MAX_ADJOURNED} on this server")
        if len(self._of(session)) >= MAX_ADJOURNED_A_PLAYER:
            raise Refusal(TOO_MANY_ADJOURNED, f"at most {MAX_ADJOURNED_A_PLAYER} of yours")
        most = int(MAX_ADJOURNED_AN_ADDRESS * self._quotas.scale)
        if household is not None and countOf(self._households.values(), household) >= most:
            raise Refusal(TOO_MANY_ADJOURNED, f"at most {most} from your address")
        told = table.adjourn(session)
        self._households[table] = household
        return told

    def show(self, session: Session) -> None:
        for table in self._of(session):
            if (until := self._tables[table].until) is not None:
                session.tell(_listing(table, self._tables[table], until))
        session.tell(LobbyEnd("adjourned"))

    def _of(self, session: Session) -> list[Table]:
        return [table for table, held in self._tables.items() if session.player_id in held.places]


def _listing(table: Table, held: Adjournment, until: int) -> AdjournedListed:
    summary = table.summary
    assert summary.match is not None
    names = {seat: one.name for seat, one in summary.seating.items()} | dict(held.places.values())
    players = ",".join(name for _, name in sorted(names.items()))
    return AdjournedListed(
        table.id, table.plan.game, summary.match.played, until, players, table.plan.match
    )
