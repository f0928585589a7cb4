"""Fetching a finished deal, its review or a match, and playing on from a decision."""

from collections.abc import Callable
from typing import NamedTuple

from marias.client.connection.session import ClientSession
from marias.client.connection.status import leaving_warning
from marias.games.game import AnyGame
from marias.learning.practice import found_text, lines_of_review
from marias.presenters.review import ReviewDisplay, review_display
from marias.presenters.sheet import PastMatch, past_match
from marias.protocol import commands, replies
from marias.protocol.content import printable
from marias.protocol.table import MatchStage
from marias.records.record import BadRecord, DealRecord
from marias.text.i18n import _

REVIEW_TIMEOUT = 120


class FetchedReview(NamedTuple):
    display: ReviewDisplay
    remark: str
    """On the mistakes that it has added to the player's practice."""


def fetch_record(
    session: ClientSession,
    deal: str,
    done: Callable[[DealRecord], object],
    failed: Callable[[str], object],
) -> None:
    def assemble(parts: list[replies.Reply]) -> None:
        head = next((part.json for part in parts if isinstance(part, replies.RecordHead)), "")
        steps = [part.json for part in parts if isinstance(part, replies.RecordStep)]
        try:
            record = DealRecord.from_parts(head, steps)
        except BadRecord as error:
            failed(_("The deal cannot be read: {cause}").format(cause=printable(str(error))))
        else:
            done(record)

    session.ask(commands.ShowDeal(deal), assemble, failed)


def fetch_match(
    session: ClientSession,
    key: str,
    done: Callable[[PastMatch], object],
    failed: Callable[[str], object],
) -> None:
    def assemble(lines: list[replies.Reply]) -> None:
        match = past_match(lines)
        done(match) if match else failed(_("The server does not answer."))

    session.ask(commands.ShowSheet(key), assemble, failed)


def fetch_review(
    session: ClientSession,
    record: DealRecord,
    game: AnyGame,
    done: Callable[[FetchedReview], object],
    failed: Callable[[str], object],
) -> None:
    def assemble(lines: list[replies.Reply]) -> None:
        found = keep_mistakes(session, record.id, lines)
        remarks = [found_text(found)] * bool(found) + session.learning.new_faults()
        done(FetchedReview(review_display(lines, record, game), " ".join(remarks)))

    session.ask(commands.AskReview(record.id), assemble, failed, replies.ReviewEnd, REVIEW_TIMEOUT)


def keep_mistakes(session: ClientSession, deal: str, review: list[replies.Reply]) -> int:
    """Returns how many are new to the player's practice. A reply comes without its last line."""
    return session.learning.add_to_practice(lines_of_review([*review, replies.ReviewEnd(deal)]))


def play_on(
    session: ClientSession,
    deal: str,
    step: int,
    done: Callable[[list[replies.Reply]], object],
    failed: Callable[[str], object],
) -> None:
    """It takes a table of its own, so the player first gets up from the present one."""

    def retry(_lines: object = None) -> None:
        session.ask(commands.Retry(deal, step), done, failed, replies.Joined)

    if session.table is None:
        retry()
    else:
        session.replaces_table = True
        way_out = commands.Adjourn() if _adjourns(session) else commands.Leave()
        session.ask(way_out, retry, failed, replies.Left)


def leaving_to_play_on(session: ClientSession) -> str:
    """What `play_on` would cost. It is empty if that is nothing."""
    table = session.table
    if table is None or table.watching or table.match.retrying or table.match.daily:
        return ""
    if _adjourns(session):
        return _("Your match is adjourned meanwhile, and you can continue it from the lobby.")
    return leaving_warning(table) if table.in_deal else _("For that you leave your table.")


def _adjourns(session: ClientSession) -> bool:
    table = session.table
    if table is None or table.in_deal or not session.target.solo:
        return False
    is_running = table.match.stage in (MatchStage.PLAYING, MatchStage.LAST_ROUND)
    return is_running and not table.match.reserved_for
