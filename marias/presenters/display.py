"""What a table looks like from one seat, as a plain value that any screen can draw.

Every part is immutable and compares by value, so a screen can tell which parts have changed.
Texts are in the player's language, and hold cards, suits and ranks as the signs of `signs.py`.
"""

from typing import Literal

from msgspec import Struct

from marias.games import Card, Rank, Seat

Pick = Card | int | str
"""One step towards an answer: a card of the hand, a number, or the label of a button."""
Picks = tuple[Pick, ...]
Tone = Literal["text", "title", "faint", "accent", "good", "bad"]


class Note(Struct, frozen=True, gc=False):
    text: str
    tone: Tone = "text"
    is_drawn: bool = False
    """Whether the plate's card groups tell it too, so that a screen with those can leave it out."""


class CardGroup(Struct, frozen=True, gc=False):
    """Cards that lie together on the table, outside the hands and the trick."""

    label: str
    cards: tuple[Card | None, ...] = ()
    """`None` is one that the viewer does not know."""
    face_down: bool = False
    """Even so the viewer may know them, as a player knows their own talon."""
    named: str = ""
    """In place of cards, the sign of a card or a rank that has only been spoken of."""


class Marker(Struct, frozen=True, gc=False):
    """One of the things that the deal is played for or under, such as a sedma or trumps."""

    text: str
    doublings: int = 0
    call: str = ""
    """What was said at the last doubling."""


class Plate(Struct, frozen=True, gc=False):
    """What the game shows beside the name of a player who has a part in the deal."""

    seat: Seat
    name: str
    role: str = ""
    notes: tuple[Note, ...] = ()
    remark: Note | None = None
    """What the player last said aloud."""
    cards: tuple[Card | None, ...] = ()
    """`None` lies face down."""
    total: str = ""
    """What those cards add up to, in a game that counts them."""
    tricks: int = 0
    """How many lie face down before the player."""
    card_groups: tuple[CardGroup, ...] = ()
    """What else lies there."""


class LaidCard(Struct, frozen=True, gc=False):
    seat: Seat
    card: Card


class TrickCentre(Struct, frozen=True, gc=False, tag="trick", tag_field="kind"):
    cards: tuple[LaidCard, ...] = ()
    """In the order played."""
    winner: Seat | None = None
    in_play: bool = True
    """If not, the cards are only shown, before the first trick."""


class PilesCentre(Struct, frozen=True, gc=False, tag="piles", tag_field="kind"):
    stock: int
    pile: tuple[Card, ...]
    """The last few cards, the top one last."""
    pile_size: int = 0
    played_by: Seat | None = None
    """Who laid the top card."""
    notes: tuple[Note, ...] = ()
    stock_pick: Pick | None = None
    """What a click on the stock picks, while that is offered."""


class LadderCentre(Struct, frozen=True, gc=False, tag="ladder", tag_field="kind"):
    rungs: tuple[str, ...]
    """From the lowest up. One whose text is an offered pick is a button."""
    reached: int = 0
    """The number of the rung that stands, from 1."""


class BankRow(Struct, frozen=True, gc=False):
    seat: Seat
    chips: int
    stake: int | None = None


class BankCentre(Struct, frozen=True, gc=False, tag="bank", tag_field="kind"):
    """One player against the others. Everyone's cards are on their plates."""

    banker: Seat | None
    chips: int
    notes: tuple[Note, ...]
    """About the bank, the chief one first."""
    rows: tuple[BankRow, ...]


class ListCentre(Struct, frozen=True, gc=False, tag="list", tag_field="kind"):
    """The last sentences of the table's history, which the screen has heard one by one."""


Centre = TrickCentre | PilesCentre | LadderCentre | BankCentre | ListCentre


class BillRow(Struct, frozen=True, gc=False):
    label: str
    amount: str


class Bill(Struct, frozen=True, gc=False):
    outcome: str
    reasons: tuple[str, ...] = ()
    rows: tuple[BillRow, ...] = ()
    total: BillRow | None = None
    payments: tuple[tuple[str, int], ...] = ()
    paid: tuple[BillRow, ...] = ()
    """The payments in words, in the table's stake."""


class MatchOutcome(Struct, frozen=True, gc=False):
    title: str
    standings: tuple[BillRow, ...]
    """The best first."""
    transfers: tuple[str, ...]
    """Who pays whom, in sentences."""


class Offer(Struct, frozen=True, gc=False):
    """Something that the player may do just now, beside answering the question."""

    kind: Literal["claim", "give_up", "rematch", "last_round", "adjourn", "end", "daily"]
    label: str
    line: str
    """What to send."""
    confirm: str = ""
    """What to ask first, if anything."""


class AnswerPath(Struct, frozen=True, gc=False):
    picks: Picks
    answer: str
    """As it is sent, after `game`."""
    label: str


class Choices(Struct, frozen=True, gc=False):
    """The open question."""

    word: str
    prompt: str
    paths: tuple[AnswerPath, ...]
    """Modest answers first. No path is the beginning of another."""
    later_prompts: tuple[tuple[Picks, str], ...] = ()
    """What is asked after these picks, where that is not `prompt`."""
    wants_card: bool = False
    """Whether the player would try a card, even if none is offered."""
    attempts: tuple[tuple[Card, str], ...] = ()
    """What to send for a card that is not offered, so that the server says why not."""
    suggested: Pick | None = None
    """Where the cursor or a slider starts, if not on the first pick."""


class CardRow(Struct, frozen=True, gc=False):
    label: str
    cards: tuple[Card, ...]


class TableDisplay(Struct, frozen=True, gc=False):
    title: str
    deck: str
    """The name of the built-in deck that the game is played with."""
    headline: str
    brief_headline: str
    plates: tuple[Plate, ...]
    """In playing order."""
    centre: Centre
    last_trick: TrickCentre | None
    aside: CardRow | None
    """Cards that lie aside and that the viewer knows, such as their own talon."""
    hand: tuple[Card, ...]
    """By suit, high cards first."""
    ranks: tuple[Rank, ...]
    """From the lowest up, for a screen that sorts in other ways."""
    open_hands: tuple[CardRow, ...]
    """In a replay, everyone's cards under their names."""
    absence: str
    """Why we have a seat, but no part in this deal."""
    choices: Choices | None
    waiting: str
    """What goes on while nothing is asked of us."""
    bill: Bill | None
    """From the end of a deal until the next one begins."""
    progress: str = ""
    """How far the match is."""
    offers: tuple[Offer, ...] = ()
    laid_down: CardRow | None = None
    """It stays until the next deal begins, so that the others can check it."""
    result: MatchOutcome | None = None
    card_groups: tuple[CardGroup, ...] = ()
    """What lies in the middle. They stand for `aside`, and for a centre's cards not in play."""
    markers: tuple[Marker, ...] = ()
    """The headline in pieces, for a screen that lays them on the table in its place."""
