"""A decision in which one answer is clearly best, and the single word that stores it.

A puzzle holds what one seat heard and what the coach makes of that. No hidden card is in it, so
it gives away nothing that its player did not know. The word is short enough for a client's line,
because a browser keeps its puzzles itself and hands them back to the server.
"""

import base64
import hashlib
import zlib
from enum import StrEnum
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from marias.games import Seat
from marias.protocol.content import brief

FORMAT = "1"
MAX_WORD = 940
ID_LENGTH = 8
SEAT_NAMES = {Seat(number): letter for number, letter in enumerate("ABCD")}
"""The players in a puzzle's lines. Nobody's real name is kept."""

_MAX_UNPACKED = 16_384
# What most puzzles hold, for the compressor to start from. A change here is a new `FORMAT`.
_USUAL_TEXT = (
    b'"krizovy","licitovany","voleny",["preset=pub","seats=3","marriage_card=either","limit=500",'
    b'"shuffle=always","betl=5","durch=10","play=flek","hundred_scale=adding","play=re",'
    b'"hundred_marriage=highest","max_flek=12","sitter_pays=yes"],"ginf server players A B C",'
    b'"info leader A","ginf C rotate 2","game cards ","ginf A trumf","game trumf ","game talon ",'
    b'"ginf A call eso","ginf B pass","ginf C bid 1","ginf A hold 2","ginf A declares 1","raise ",'
    b'"ginf A announce ","ginf B barva dobra","ginf A shows ","ginf A gameType normal","betl",'
    b'"ginf C vys hra","ginf B vys no","ginf server newTrick","ginf server endTrick","defence",'
    b'["coach holds 0 ","coach lacks 1 ","coach likely 2 "],{"hra":0.5,"sedma":0.0,"flek":0.1,'
    b'"points":40}],["put zaludy:svrsek","ginf A put cervene:spodek","ginf B put zelene:kral",'
    b'"ginf C put kule:eso","ginf D put kule:10",'
)

Line = Annotated[str, Meta(pattern=r"\A[ -~]{1,200}\Z")]
Word = Annotated[str, Meta(pattern=r"\A[!-~]{1,60}\Z")]
Amount = Annotated[float, Meta(ge=-1e9, le=1e9)]
SeatNumber = Annotated[int, Meta(ge=0, lt=len(SEAT_NAMES))]


class BadPuzzle(ValueError):
    def __init__(self, cause: str) -> None:
        super().__init__(brief(cause))


class Topic(StrEnum):
    PICK = "pick"
    DISCARD = "discard"
    BID = "bid"
    CONTRACT = "contract"
    FLEK = "flek"
    PLAY = "play"
    DEFENCE = "defence"
    BETL = "betl"


class ValuedAnswer(Struct, frozen=True, array_like=True):
    text: Line
    money: Amount
    is_right: bool
    """Several are, if they come to the same, as two neighbouring cards do."""
    figures: dict[Word, Amount]
    """As in `coach outlook`."""


class Puzzle(Struct, frozen=True, array_like=True):
    game: Word
    rules: tuple[Word, ...]
    seat: SeatNumber
    heard: Annotated[tuple[Line, ...], Meta(max_length=200)]
    question: Word
    topic: Topic
    answers: Annotated[tuple[ValuedAnswer, ...], Meta(max_length=100)]
    """In the question's order."""
    other_hands: Annotated[tuple[Line, ...], Meta(max_length=12)]
    """The coach's lines about them."""
    given: str = ""
    """The wrong answer that the player gave in a real deal."""

    def __post_init__(self) -> None:
        if {answer.is_right for answer in self.answers} != {True, False}:
            raise ValueError("it needs a right answer and a wrong one")
        if self.given and self.given not in (answer.text for answer in self.answers):
            raise ValueError("the answer that was given is not among the answers")

    @property
    def id(self) -> str:
        """It depends on the decision alone, and not on the coach's opinion of it."""
        decision = msgspec.json.encode((self.game, self.rules, self.seat, self.heard))
        return hashlib.sha256(decision).hexdigest()[:ID_LENGTH]

    @property
    def best(self) -> ValuedAnswer:
        return max(self.answers, key=lambda answer: (answer.is_right, answer.money))

    @property
    def runner_up(self) -> ValuedAnswer:
        """The best of the wrong answers."""
        return max(self.answers, key=lambda answer: (not answer.is_right, answer.money))

    def word(self) -> str:
        packer = zlib.compressobj(zlib.Z_BEST_COMPRESSION, zdict=_USUAL_TEXT)
        packed = packer.compress(msgspec.json.encode(self)) + packer.flush()
        return f"{FORMAT}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"

    @classmethod
    def from_word(cls, word: str) -> Self:
        """Raises `BadPuzzle`. Whether its game can make sense of its lines is not checked here."""
        version, dot, letters = word.partition(".")
        if not (dot and version.isdecimal()):
            raise BadPuzzle("it does not begin with the number of its format")
        if version != FORMAT:
            raise BadPuzzle(f"this version reads format {FORMAT}, not {version:.20}")
        if len(word) > MAX_WORD:
            raise BadPuzzle(f"it is longer than {MAX_WORD} characters")
        unpacker = zlib.decompressobj(zdict=_USUAL_TEXT)
        try:
            text = unpacker.decompress(base64.urlsafe_b64decode(f"{letters}=="), _MAX_UNPACKED)
        except (ValueError, zlib.error):
            raise BadPuzzle("it is damaged") from None
        if not unpacker.eof or unpacker.unused_data:
            raise BadPuzzle("it is cut off, or too large")
        try:
            return msgspec.json.decode(text, type=cls)
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise BadPuzzle(str(error)) from None
