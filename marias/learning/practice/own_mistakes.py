"""What a review adds to a player's practice."""

from collections.abc import Iterable

from marias.learning.practice.schedule import MISTAKE, REVIEWED
from marias.protocol.coach import PuzzleFound
from marias.protocol.replies import Reply, ReviewEnd
from marias.text.i18n import N_, _, ngettext

LOOK_FOR_MISTAKES = N_("Look for mistakes in my recent deals")
LOOKING = N_("The coach is going through your recent deals…")


def lines_of_review(replies: Iterable[Reply]) -> list[str]:
    """To append to a schedule's lines. `replies` are those that answer `coach review`."""
    lines = []
    for reply in replies:
        if isinstance(reply, PuzzleFound):
            lines.append(f"{MISTAKE} {reply.word}")
        elif isinstance(reply, ReviewEnd):
            lines.append(f"{REVIEWED} {reply.deal}")
    return lines


def found_text(count: int) -> str:
    if not count:
        return _("The coach found no new mistake to practise.")
    return ngettext(
        "{count} mistake of yours is ready to practise.",
        "{count} mistakes of yours are ready to practise.",
        count,
    ).format(count=count)
