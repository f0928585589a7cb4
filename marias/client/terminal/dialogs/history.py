"""A player's past deals, matches and statistics, and the leaderboard."""

from collections.abc import Callable, Sequence
from typing import Any

import urwid

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.client.look.times import local_time
from marias.client.look.writing import spaced
from marias.client.terminal.dialogs.notices import signed
from marias.client.terminal.dialogs.options import game_choice
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import labelled
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.presenters.registry import presenter_class
from marias.presenters.sheet import listed_totals
from marias.protocol import commands, replies
from marias.protocol.content import name_key
from marias.text.i18n import _, ngettext

_WIDTH = 78
_ROWS, _COMPANY_ROWS = 14, 2


class _Listing(Dialog):
    """A list that the server fills."""

    def __init__(
        self,
        session: ClientSession,
        title: str,
        picker: Picker[str],
        above: Sequence[urwid.Widget] = (),
        below: Sequence[urwid.Widget] = (),
        actions: Sequence[UserAction] = (),
    ) -> None:
        self._session, self._picker = session, picker
        rows = [*above, urwid.BoxAdapter(picker, _ROWS), *below]
        super().__init__(title, rows, [UserAction(_("Close")), *actions], _WIDTH)

    def _fetch(
        self, command: commands.Command, show: Callable[[list[replies.Reply]], None]
    ) -> None:
        self._session.ask(command, show, self.complain)


class DealsDialog(_Listing):
    def __init__(
        self,
        session: ClientSession,
        lobby: LobbyModel,
        name: str,
        replay: Callable[[str, Dialog], None],
    ) -> None:
        self._lobby, self._name = lobby, name
        self._rows: list[Row[str]] = []
        self._others: dict[str, str] = {}
        self._company = urwid.Text("")
        columns = [Column(_("When"), 17), Column(_("Game"), 20), Column(_("Contract"))]
        columns += [Column(_("Result"), 8, right=True)]
        picker: Picker[str] = Picker(columns, lambda deal: replay(deal, self), _("No deals yet."))
        older = UserAction(_("Older deals"), self._fetch_older, closes=False)
        title = _("Deals of {name}").format(name=name)
        company = urwid.Filler(urwid.Padding(self._company, left=1), "top")
        below = [urwid.BoxAdapter(company, _COMPANY_ROWS)]
        super().__init__(session, title, picker, below=below, actions=[older])
        self._fetch_older()

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        others = self._others.get(self._picker.chosen or "")
        self._company.set_text(("faint", _("With: {names}").format(names=others) if others else ""))
        return super().render(size, focus)

    def _fetch_older(self) -> None:
        before = self._rows[-1].value if self._rows else None
        self._fetch(commands.ListDeals(self._name, before), self._add)

    def _add(self, lines: list[replies.Reply]) -> None:
        known = {row.value for row in self._rows}
        deals = [line for line in lines if isinstance(line, replies.DealListed)]
        presets = {it.deal: it.preset for it in lines if isinstance(it, replies.PresetOfDeal)}
        rows = [
            Row(deal.deal, self._cells(deal, presets.get(deal.deal, "")))
            for deal in deals
            if deal.deal not in known
        ]
        if self._rows and not rows:
            self.complain(_("There are no older deals."))
        self._rows += rows
        self._others |= {deal.deal: self._others_in(deal) for deal in deals}
        self._picker.show(self._rows, rows[0].value if rows else None)

    def _cells(self, deal: replies.DealListed, preset: str) -> list[str]:
        me = name_key(self._name)
        result = sum(amount for name, amount in deal.payments if name_key(name) == me)
        game = self._lobby.title_under(deal.game, preset)
        contract = presenter_class(deal.game).contract_name(deal.contract)
        return [local_time(deal.ended), game, contract, signed(result)]

    def _others_in(self, deal: replies.DealListed) -> str:
        me = name_key(self._name)
        return ", ".join(name for name, _amount in deal.payments if name_key(name) != me)


class MatchesDialog(_Listing):
    def __init__(
        self,
        session: ClientSession,
        lobby: LobbyModel,
        name: str,
        show: Callable[[replies.MatchListed, Dialog], None],
    ) -> None:
        self._lobby, self._name = lobby, name
        self._matches: dict[str, replies.MatchListed] = {}
        columns = [Column(_("When"), 16), Column(_("Game"), 16)]
        columns += [Column(_("Deals"), 6, right=True), Column(_("Result"))]
        picker: Picker[str] = Picker(
            columns, lambda match: show(self._matches[match], self), _("No matches yet.")
        )
        older = UserAction(_("Older matches"), self._fetch_older, closes=False)
        super().__init__(session, _("My matches"), picker, actions=[older])
        self._fetch_older()

    def _fetch_older(self) -> None:
        before = next(reversed(self._matches), None)
        self._fetch(commands.ListMatches(self._name, before), self._add)

    def _add(self, lines: list[replies.Reply]) -> None:
        new = {line.match: line for line in lines if isinstance(line, replies.MatchListed)}
        if self._matches and not new:
            self.complain(_("There are no older matches."))
        self._matches |= new
        rows = [Row(key, self._cells(match)) for key, match in self._matches.items()]
        self._picker.show(rows, next(iter(new), None))

    def _cells(self, match: replies.MatchListed) -> list[str]:
        game = self._lobby.title_under(match.game, match.preset)
        return [local_time(match.ended), game, str(match.deals), spaced(listed_totals(match))]


class StatisticsDialog(_Listing):
    def __init__(self, session: ClientSession, lobby: LobbyModel, name: str) -> None:
        self._lobby = lobby
        numbers = [Column(heading, 9, right=True) for heading in (_("Deals"), _("Won"), _("Net"))]
        columns = [Column(_("Contract")), Column(_("Role")), *numbers]
        title = _("Statistics of {name}").format(name=name)
        super().__init__(session, title, Picker(columns, empty=_("No deals yet.")))
        self._fetch(commands.ShowStats(name), self._show)

    def _show(self, lines: list[replies.Reply]) -> None:
        headings: dict[str, str] = {}
        rows: dict[str, list[Row[str]]] = {}
        for number, line in enumerate(lines):
            if isinstance(line, replies.Statistic):
                rows.setdefault(line.game, []).append(Row(str(number), _statistic_cells(line)))
            elif isinstance(line, replies.Rating):
                rows.setdefault(line.game, [])
                headings[line.game] = ngettext(
                    "{game}: rated {rating} after {deals} deal",
                    "{game}: rated {rating} after {deals} deals",
                    abs(line.deals),
                ).format(game=self._lobby.title_of(line.game), rating=line.rating, deals=line.deals)
        listing: list[Row[str]] = []
        for game, its_rows in rows.items():
            listing += [Row(None, (headings.get(game, self._lobby.title_of(game)),)), *its_rows]
        self._picker.show(listing)


def _statistic_cells(line: replies.Statistic) -> list[str]:
    role = _("declarer") if line.declared else _("defender")
    contract = presenter_class(line.game).contract_name(line.contract)
    played = [f"  {contract}", "" if line.contract == "-" else role]
    return [*played, str(line.deals), str(line.won), signed(line.net)]


class LeaderboardDialog(_Listing):
    def __init__(self, session: ClientSession, lobby: LobbyModel) -> None:
        self._game = game_choice(lobby.offers, self._fetch_game)
        columns = [Column("#", 4, right=True), Column(_("Name"))]
        columns += [Column(_("Rating"), 10, right=True), Column(_("Deals"), 10, right=True)]
        empty = _("Nobody is rated yet. Only deals among registered players count.")
        picker: Picker[str] = Picker(columns, empty=empty)
        super().__init__(session, _("Leaderboard"), picker, [labelled(_("Game"), self._game)])
        self._fetch_game()

    def _fetch_game(self) -> None:
        self._fetch(commands.ShowTop(self._game.value), self._show)

    def _show(self, lines: list[replies.Reply]) -> None:
        best = [line for line in lines if isinstance(line, replies.Rating)]
        rank = {line.rating: number for number, line in reversed(list(enumerate(best, 1)))}
        self._picker.show(
            [Row(p.name, (str(rank[p.rating]), p.name, str(p.rating), str(p.deals))) for p in best]
        )
