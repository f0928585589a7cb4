"""Having the coach go through the player's recent deals, for mistakes to practise."""

from collections.abc import Callable, Sequence

from marias.client.connection.records import REVIEW_TIMEOUT, keep_mistakes
from marias.client.connection.session import ClientSession
from marias.learning.practice import found_text
from marias.protocol import commands, replies


def look_for_mistakes(
    session: ClientSession, done: Callable[[str], object], failed: Callable[[str], object]
) -> None:
    """Either of them gets a sentence for the player."""

    def begin(lines: list[replies.Reply]) -> None:
        listed = (line for line in lines if isinstance(line, replies.DealListed))
        review(session.learning.schedule().to_review(listed), 0)

    def review(deals: Sequence[str], found: int) -> None:
        def keep(lines: list[replies.Reply]) -> None:
            review(deals[1:], found + keep_mistakes(session, deals[0], lines))

        def skip(why: str) -> None:
            # A deal of a tournament, for one, is refused until its round is over.
            review(deals[1:], found) if session.online else failed(why)

        if deals:
            session.ask(commands.AskReview(deals[0]), keep, skip, replies.ReviewEnd, REVIEW_TIMEOUT)
        else:
            done(found_text(found))

    session.ask(commands.ListDeals(session.name), begin, failed)
