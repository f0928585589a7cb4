"""How a deal of Mariáš has ended: who has won, why, and what is paid."""

from typing import TypeVar

from marias.games import Event, Seat
from marias.games.marias_core import events
from marias.games.marias_core.bill import net
from marias.games.marias_core.contract import Part, Side
from marias.games.marias_core.view import MariasView
from marias.presenters.contract import (
    bill_row,
)
from marias.presenters.display import (
    Bill,
    BillRow,
)
from marias.presenters.presenter import Presenter
from marias.protocol.table import GaveUp
from marias.text.i18n import N_, _

V = TypeVar("V", bound=MariasView)

TOTALS = N_("Points: declarer {declarer}, defence {defence}.")
# By whether a pair has declared, whether the parts went both ways, and whether it has won.
_OUTCOMES = {
    (False, False, True): N_("{name} has won the game"),
    (False, False, False): N_("{name} has lost the game"),
    (False, True, True): N_("{name} wins on balance"),
    (False, True, False): N_("{name} loses on balance"),
    (True, False, True): N_("{name} and {partner} have won the game"),
    (True, False, False): N_("{name} and {partner} have lost the game"),
    (True, True, True): N_("{name} and {partner} win on balance"),
    (True, True, False): N_("{name} and {partner} lose on balance"),
}
_ADJUSTMENTS = (events.Item.RED, events.Item.LIMIT)


class MariasBillPresenter(Presenter[V]):
    def played(self) -> tuple[str, tuple[Seat, ...], int]:
        if (contract := self.view.contract) is None:
            return super().played()
        return contract.name, contract.declarers, sum(stake.fleks for stake in contract.stakes)

    def bill(self) -> Bill:
        rows = tuple(map(self.bill_row, self.view.bill))
        return Bill(self.outcome(), tuple(self.reasons()), rows, self._total())

    def outcome(self) -> str:
        """It follows the money, which the main part alone does not decide."""
        view, amount = self.view, net(self.view.bill)
        if isinstance(shortcut := self.model.match.shortcut, GaveUp):
            return _("{name} has given up").format(name=shortcut.name)
        if self._forfeit:
            return self.say(_("{name} has forfeited the deal"), self._forfeit)
        seats = view.contract.declarers if view.contract else (view.leader,)
        names = [self.name(seat) for seat in seats if seat is not None]
        if not names or not view.bill:
            return _("The deal is over")
        if not amount:
            return _("The parts of the bill cancel out")
        parts = [item for item in view.bill if item.item not in _ADJUSTMENTS]
        mixed = any(item.amount * amount < 0 for item in parts)
        text = _(_OUTCOMES[len(names) > 1, mixed, amount > 0])
        return text.format(name=names[0], partner=names[-1])

    def reasons(self) -> list[str]:
        """Why the bill is as it is."""
        view = self.view
        if view.totals is not None:
            return [self.say(_(TOTALS), view.totals), *self._short_sto()]
        if not view.played_out:
            return [_("The deal is not played out.")]
        if view.contract and view.trumps is None and view.tricks and net(view.bill) < 0:
            return [_("{name} has taken a trick.").format(name=self.name(view.tricks[-1].winner))]
        return []

    def bill_row(self, item: events.Billed) -> BillRow:
        return BillRow(bill_row(item).label, self.money(item.amount))

    def _total(self) -> BillRow:
        """What changes hands, and in which direction."""
        contract, amount = self.view.contract, net(self.view.bill)
        if not amount:
            label = _("Nobody pays")
        elif self._forfeit:
            label = self.say(_("{name} pays each of the others"), self._forfeit)
        elif amount > 0:
            label = _("Each defender pays")
        elif contract and contract.partner is not None:
            label = _("Each of the pair pays")
        else:
            label = _("Each defender gets")
        return BillRow(label, self.money(abs(amount), signed=False))

    @property
    def _forfeit(self) -> Event | None:
        return next((e for e in self.model.events if isinstance(e, events.Forfeited)), None)

    def _short_sto(self) -> list[str]:
        """A side can have a hundred points and still lose its sto."""
        view = self.view
        if not (
            view.contract and view.totals and view.bill and view.contract.main.part is Part.STO
        ):
            return []
        own = view.contract.main.owner is Side.DECLARER
        points = view.totals.declarer if own else view.totals.defence
        lost = (view.bill[0].amount < 0) == own
        return [_("Only one marriage counts towards a sto.")] if lost and points >= 100 else []
