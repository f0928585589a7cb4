"""The tuples that the C extension reads. Their fields are those of its structures, in order."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from marias.bots.solver.position import Position, Stakes
from marias.games import Card, Suit
from marias.games.marias_core.bill import DVE_SEDMY_RATE
from marias.games.marias_core.contract import Contract, Part, Side, Stake
from marias.games.marias_core.rules import MariasRules
from marias.games.marias_core.tricks import strengths

NONE = -1
SIDES = {Side.DECLARER: 0, Side.DEFENCE: 1}

SUITS = {None: NONE} | {suit: number for number, suit in enumerate(Suit)}
_POINTS_PARTS = {Part.HRA: 1, Part.STO: 2}
FEATS = {Part.SEDMA: 1, Part.DVE_SEDMY: 2, Part.BETL: 3, Part.DURCH: 4}
_MOST_SEATS = 4

Places = tuple[int, ...]
"""A set of cards for each of four seats, and one for the talon."""


class Numbering:
    """The bit of each card: a byte for each suit, from its weakest card up."""

    def __init__(self, trumps: Suit | None) -> None:
        self.bits = {card: 8 * SUITS[card.suit] + at for card, at in strengths(trumps).items()}
        self._masks = {card: 1 << bit for card, bit in self.bits.items()}
        self.cards = sorted(self.bits, key=self.bits.__getitem__)

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(map(self._masks.__getitem__, cards))

    def places(self, hands: Iterable[Iterable[Card]], talon: Iterable[Card] = ()) -> Places:
        masks = [self.mask(hand) for hand in hands]
        return (*masks, *[0] * (_MOST_SEATS - len(masks)), self.mask(talon))

    def sequence(self, cards: Iterable[Card]) -> bytes:
        return bytes(map(self.bits.__getitem__, cards))


NUMBERINGS = {trumps: Numbering(trumps) for trumps in SUITS}
DEALT = NUMBERINGS[Suit.KULE]
"""Until the first lead, cards are numbered as in a game with trumps."""


class Price(NamedTuple):
    kind: int
    owner: int
    price: float


class PointsRates(NamedTuple):
    hra: float
    sto: float
    quiet_sto: float
    hundreds_double: bool
    lost_sto_marriages: bool


class EncodedTerms(NamedTuple):
    players: int
    involved: int
    declarer: int
    leader: int
    called: int
    trumps: int
    helper: int
    points: Price
    feat: Price
    red: float
    limit: float
    rates: PointsRates
    first_marriage_counts: bool
    svrsek_first: bool


class EncodedPosition(NamedTuple):
    terms: EncodedTerms
    world: Places
    history: bytes


class TableRules(NamedTuple):
    game: int
    sitters: int
    play: int
    max_flek: int
    rates: PointsRates
    sedma: float
    quiet_sedma: float
    betl: float
    durch: float
    limit: float
    red_doubles: bool
    limit_rises: bool
    first_marriage_counts: bool
    svrsek_first: bool
    must_flek: bool
    blind_trump: bool
    stosedma_at_once: bool


class Knowledge(NamedTuple):
    nets: bytes
    rules: TableRules
    moves: bytes
    seat: int
    hand: int
    possible: Places
    declarer_has_marriage: bool
    no_four_helpers: bool
    history: bytes
    reads_bids: bool = True
    reads_play: bool = True


class Draw(NamedTuple):
    seed: int
    worlds: int


class Method(NamedTuple):
    blind_worlds: int
    open_worlds: int
    most_positions: int
    open_share: float


Sums = tuple[float, float, float, float, float, list[tuple[float, float]]]
"""An `Outlook` of `playout.h`: money, swing, doubled, points, with trumps, and the parts."""


def _split(contract: Contract) -> tuple[Stake | None, Stake | None]:
    """The part that is about points, and the feat: the one that is about particular tricks."""
    if contract.main.part in _POINTS_PARTS:
        return contract.main, contract.seven
    return None, contract.main


def _points_price(stake: Stake | None) -> Price:
    if stake is None:
        return Price(0, 0, 0)
    return Price(_POINTS_PARTS[stake.part], SIDES[stake.owner], stake.multiplier)


def encode_rates(rules: MariasRules) -> PointsRates:
    doubling = rules.hundred_scale == "doubling"
    return PointsRates(rules.hra, rules.sto, rules.quiet_sto, doubling, rules.lost_sto_marriages)


def encode_terms(stakes: Stakes) -> EncodedTerms:
    contract, rules = stakes.contract, stakes.rules
    points, feat = _split(contract)
    feat_price = Price(0, 0, rules.quiet_sedma)
    if feat is not None:
        rate = {
            Part.SEDMA: rules.sedma,
            Part.DVE_SEDMY: DVE_SEDMY_RATE,
            Part.BETL: rules.betl,
            Part.DURCH: rules.durch,
        }[feat.part]
        feat_price = Price(FEATS[feat.part], SIDES[feat.owner], rate * feat.multiplier)
    return EncodedTerms(
        players=stakes.players,
        involved=stakes.players + stakes.sitters,
        declarer=contract.declarer,
        leader=stakes.leader,
        called=NONE if stakes.called is None else NUMBERINGS[contract.trumps].bits[stakes.called],
        trumps=SUITS[contract.trumps],
        helper=SUITS[contract.helper],
        points=_points_price(points),
        feat=feat_price,
        red=2 if contract.trumps is Suit.CERVENE and rules.red_doubles else 1,
        limit=rules.limit or inf,
        rates=encode_rates(rules),
        first_marriage_counts=rules.hundred_marriage == "first",
        svrsek_first=rules.marriage_card == "svrsek" and contract.trumps is not None,
    )


def encode_position(position: Position) -> EncodedPosition:
    numbering = NUMBERINGS[position.stakes.contract.trumps]
    world, history = numbering.places(position.hands), numbering.sequence(position.played)
    return EncodedPosition(encode_terms(position.stakes), world, history)
