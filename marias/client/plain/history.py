"""What the server remembers: score sheets, and each of their deals with its review."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from marias.client.connection import records
from marias.client.connection.lobby import LobbyModel
from marias.client.connection.mistakes import look_for_mistakes
from marias.client.connection.session import ClientSession
from marias.client.look.library import built_in
from marias.client.look.times import local_time
from marias.client.look.writing import spaced, spelled
from marias.client.plain.console import Console, TypedCommand
from marias.client.plain.prompts import MenuItem, Mistyped, NumberedMenu
from marias.client.plain.transcript import transcript
from marias.client.plain.waiting import PendingReplies
from marias.client.terminal.appearance import Appearance
from marias.games.game import AnyGame
from marias.learning.practice import LOOK_FOR_MISTAKES, LOOKING
from marias.presenters.review import PLAY_ON, ReviewDisplay
from marias.presenters.sheet import PastMatch, ScoreRow, ScoreSheet, listed_totals
from marias.protocol import commands, replies
from marias.records.record import BadRecord, DealRecord
from marias.text.i18n import _


class PlainHistory:
    """`back` is called when the player leaves a menu."""

    def __init__(
        self,
        console: Console,
        session: ClientSession,
        lobby: LobbyModel,
        appearance: Appearance,
        pending: PendingReplies,
        back: Callable[[], None],
    ) -> None:
        self._console, self._session, self._lobby = console, session, lobby
        self._appearance, self._pending, self._back = appearance, pending, back
        self._past: Sequence[ScoreRow] = ()
        """Those of the finished match that was told last."""

    def vocabulary(self, live: Callable[[], ScoreSheet] | None) -> list[TypedCommand]:
        """`live` is the sheet of the player's table, if they have one."""

        def with_deal(then: Callable[[DealRecord, AnyGame], None], number: str) -> None:
            self._fetch(_deal_in(live().rows if live else self._past, number), then)

        replay = _("a deal of the score sheet, move by move; the last without N")
        review = _("the coach's review of such a deal")
        words = [
            TypedCommand("replay [N]", replay, partial(with_deal, self._tell_deal)),
            TypedCommand("review [N]", review, partial(with_deal, self._review)),
        ]
        words.append(TypedCommand("mistakes", _(LOOK_FOR_MISTAKES), self._look_for_mistakes))
        if live:
            return [TypedCommand("sheet", _("the score sheet"), lambda: self._tell(live())), *words]
        matches = TypedCommand("matches", _("your finished matches"), self._list_matches)
        return [matches, *words] if self._lobby.has_matches else []

    def replay(self, deal: str) -> None:
        self._fetch(deal, self._tell_deal)

    def review(self, deal: str) -> None:
        self._fetch(deal, self._review)

    def _look_for_mistakes(self) -> None:
        self._console.say(_(LOOKING))
        look_for_mistakes(self._session, *self._pending.expect(self._console.say))

    def _ask(self, question: str, options: Sequence[MenuItem]) -> None:
        self._console.ask(NumberedMenu(question, [*options, MenuItem(_("Back"), self._back)]))

    def _list_matches(self, before: str | None = None) -> None:
        def offer(lines: list[replies.Reply]) -> None:
            listed = [line for line in lines if isinstance(line, replies.MatchListed)]
            if not listed:
                self._console.say(
                    _("There are no older matches.") if before else _("No matches yet.")
                )
                return
            options = [
                MenuItem(self._label(it), partial(self._show_match, it.match)) for it in listed
            ]
            older = MenuItem(_("Older matches"), partial(self._list_matches, listed[-1].match))
            self._ask(_("Which match?"), [*options, older])

        self._session.ask(
            commands.ListMatches(self._session.name, before), *self._pending.expect(offer)
        )

    def _label(self, match: replies.MatchListed) -> str:
        game = self._lobby.title_under(match.game, match.preset)
        return spaced(f"{local_time(match.ended)}, {game}: {listed_totals(match)}")

    def _show_match(self, key: str) -> None:
        def tell(match: PastMatch) -> None:
            self._past = match.sheet.rows
            self._tell(match.sheet)
            self._console.say(*map(spaced, match.result.transfers))

        records.fetch_match(self._session, key, *self._pending.expect(tell))

    def _tell(self, sheet: ScoreSheet) -> None:
        self._console.say(*map(spaced, _sheet_lines(sheet)))

    def _fetch(self, deal: str, then: Callable[[DealRecord, AnyGame], None]) -> None:
        def take(record: DealRecord) -> None:
            if game := self._session.games.get(record.game):
                then(record, game)
            else:
                self._console.say(
                    _("The game {game} is not installed here.").format(game=record.game)
                )

        records.fetch_record(self._session, deal, *self._pending.expect(take))

    def _tell_deal(self, record: DealRecord, game: AnyGame) -> None:
        try:
            self._console.say(*transcript(record, game, self._appearance))
        except BadRecord as error:
            self._console.say(_("The deal cannot be read: {cause}").format(cause=error))

    def _review(self, record: DealRecord, game: AnyGame) -> None:
        def tell(reviewed: records.FetchedReview) -> None:
            review = reviewed.display
            deck = self._appearance.look.deck or built_in().decks["czech"]
            self._console.say(*(spelled(line, deck) for line in _review_lines(review)))
            self._console.say(reviewed.remark)
            options = [
                MenuItem(decision.title, partial(self._ask_to_play_on, review.deal, decision.step))
                for decision in review.decisions
            ]
            if options and review.can_play_on and self._lobby.has_matches:
                self._ask(_("From which decision do you want to play on?"), options)

        records.fetch_review(self._session, record, game, *self._pending.expect(tell))

    def _ask_to_play_on(self, deal: str, step: int) -> None:
        def go() -> None:
            records.play_on(self._session, deal, step, *self._pending.expect(lambda _lines: None))

        if warning := records.leaving_to_play_on(self._session):
            self._ask(warning, [MenuItem(_(PLAY_ON), go)])
        else:
            go()


def _deal_in(rows: Sequence[ScoreRow], number: str) -> str:
    deals = {str(row.number): row.deal for row in rows if row.deal}
    if deal := deals.get(number.removesuffix(".") or next(reversed(deals), "")):
        return deal
    raise Mistyped(_("The score sheet has no such deal."))


def _sheet_lines(sheet: ScoreSheet) -> Iterator[str]:
    def of_all(amounts: Sequence[str]) -> str:
        pairs = zip(sheet.names, amounts, strict=True)
        return "; ".join(f"{name} {it} {sheet.currency}".rstrip() for name, it in pairs if it)

    for row in sheet.rows:
        played = ", ".join(filter(None, (row.declarer, row.contract, row.fleks)))
        sentences = (
            _("Deal {number}").format(number=row.number) + (played and f": {played}") + ".",
            _("Paid: {payments}.").format(payments=of_all(row.payments)),
            _("Score: {totals}.").format(totals=of_all(row.totals)),
        )
        yield " ".join(sentences)
    if not sheet.rows:
        yield _("No deal has ended yet.")


def _review_lines(review: ReviewDisplay) -> Iterator[str]:
    yield from (review.summary.text, review.chart_text)
    for decision in review.decisions:
        yield f"{decision.title}. {decision.chosen}. {decision.verdict.text}"
        if decision.mistake:
            yield from decision.reasons
        yield decision.hindsight.text
