"""What things are worth in the play of a trump game. bench/marias_tuning.py adjusts them."""

from typing import NamedTuple


class Values(NamedTuple):
    # In trick points.
    own_trump: float
    others_trump: float
    trump_rank: float
    """For each step above the seven."""
    plain_rank: float
    last_trump: float
    """Having a trump that should outlast the opponents'."""
    seven_fight: float
    """Added to each trump that can make or break an announced seven."""
    quiet_seven: float
    master: float
    """Keeping the highest card left of a plain suit, which would have to beat a partner's."""
    eso_over_ten: float
    """Keeping an eso while its 10 is out."""
    ten_set_up: float
    """Drawing the eso that sits over one's 10."""
    lead: float
    late_lead: float
    """Added to `lead` in the last tricks."""
    long_suit_lead: float
    """For each card held in the suit."""
    trump_lead: float

    # The chances that a sharp card which stays in hand comes home later.
    unruffed: float
    after_drawing: float
    """An opponent could trump it now, but has fewer trumps."""
    outnumbered: float
    """An opponent could trump it, and has trumps enough."""
    guarded_ten: float
    bare_ten: float
    others_eso: float
    others_ten: float


ALONE = Values(
    own_trump=9.21,
    others_trump=7.11,
    trump_rank=0.64,
    plain_rank=0.29,
    last_trump=6.54,
    seven_fight=2.74,
    quiet_seven=12.92,
    master=-1.13,
    eso_over_ten=2.1,
    ten_set_up=2.38,
    lead=2.27,
    late_lead=0.14,
    long_suit_lead=0.6,
    trump_lead=-1.17,
    unruffed=0.72,
    after_drawing=0.51,
    outnumbered=0.19,
    guarded_ten=0.59,
    bare_ten=0.33,
    others_eso=0.87,
    others_ten=0.68,
)
PARTNERED = Values(
    own_trump=7.87,
    others_trump=7.49,
    trump_rank=0.64,
    plain_rank=0.03,
    last_trump=4.6,
    seven_fight=5.69,
    quiet_seven=12.6,
    master=-0.67,
    eso_over_ten=2.81,
    ten_set_up=0.47,
    lead=1.94,
    late_lead=0.21,
    long_suit_lead=0.58,
    trump_lead=0.85,
    unruffed=0.87,
    after_drawing=0.65,
    outnumbered=0.37,
    guarded_ten=0.62,
    bare_ten=0.2,
    others_eso=0.72,
    others_ten=0.67,
)
