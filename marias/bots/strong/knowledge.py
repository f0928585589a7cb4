"""A seat's facts and tells, put together for the C extension."""

from marias.bots import OpenHands
from marias.bots.solver.encoding import NUMBERINGS, Knowledge, Places, Terms, encode_terms
from marias.bots.strong.facts import (
    declarer_has_marriage,
    place_of,
    plays_of,
    stakes_of,
    whereabouts_of,
)
from marias.bots.strong.nets import habits_for
from marias.bots.strong.tells import tells_of
from marias.games.marias_core.contract import Part
from marias.games.marias_core.view import MariasView


def knowing_only(
    terms: Terms, habits: tuple[bytes, bytes], seat: int, possible: Places
) -> Knowledge:
    """The knowledge of a seat that has heard no bid and seen no card played."""
    return Knowledge(terms, seat, possible, False, False, b"", (), *habits)


def knowledge_of(view: MariasView, hands: OpenHands | None = None) -> Knowledge:
    """Once the contract is public. Only the oracle passes `hands`."""
    assert view.contract is not None
    stakes, known = stakes_of(view, view.contract), whereabouts_of(view)
    for seat, hand in (hands or {}).items():
        known.give(seat, hand)
    numbering = NUMBERINGS[view.contract.trumps]
    possible = numbering.places(known.hands.values(), known.talon)
    seat = place_of(view, view.seat)
    return knowing_only(encode_terms(stakes), habits_for(stakes), seat, possible)._replace(
        declarer_has_marriage=declarer_has_marriage(view),
        no_four_helpers=view.contract.main.part is Part.DVE_SEDMY and view.trick is not None,
        history=numbering.sequence(card for _, card in plays_of(view)),
        tells=tells_of(view, stakes),
    )
