"""All that can happen at a table, and its stored form, whose spelling and meaning are fixed."""

from msgspec import Struct, json

from marias.games import Card, Seat
from marias.games.state import Hands
from marias.hall.players.player_ids import id_from_name
from marias.hall.storage import Entry
from marias.hall.table.claims import Moves
from marias.hall.table.snapshot import Occupant
from marias.protocol.commands import Level
from marias.protocol.table import MatchEnd


class SitDown(Struct, frozen=True):
    seat: Seat
    who: Occupant


class SitOut(Struct, frozen=True):
    """Sit down, but stay out of the running deal."""

    seat: Seat
    who: Occupant


class GetUp(Struct, frozen=True):
    seat: Seat


class AbandonSeat(Struct, frozen=True):
    """Leave, while a bot finishes the deal."""

    seat: Seat


class ForfeitDeal(Struct, frozen=True):
    seat: Seat


class HandToBot(Struct, frozen=True):
    seat: Seat
    who: Occupant


class BeginEarly(Struct, frozen=True):
    pass


class PromiseShuffle(Struct, frozen=True):
    secret: str


class MixEntropy(Struct, frozen=True):
    seat: Seat
    entropy: str


class StartDeal(Struct, frozen=True):
    prepared: Hands | None


class DecideRating(Struct, frozen=True):
    rated: bool


class GiveAnswer(Struct, frozen=True):
    seat: Seat
    answer: str
    by_stand_in: bool = False


class SettleDeal(Struct, frozen=True):
    time: int
    """In seconds since 1970."""


class LayDown(Struct, frozen=True):
    """It holds the moves that finish the deal, so that a better search cannot change them."""

    seat: Seat
    hand: tuple[Card, ...]
    moves: Moves


class ConcedeDeal(Struct, frozen=True):
    seat: Seat


class NoteTime(Struct, frozen=True):
    seconds: int
    """How long the match has run."""


class BeginLastRound(Struct, frozen=True):
    seat: Seat


class CallAdjournment(Struct, frozen=True):
    seat: Seat


class BeginAdjournment(Struct, frozen=True):
    until: int
    """In seconds since 1970."""


class FinishMatch(Struct, frozen=True):
    why: MatchEnd
    time: int
    """In seconds since 1970."""


class BeginRematch(Struct, frozen=True):
    seat: Seat


class StepIn(Struct, frozen=True):
    """Come to one's reserved seat. A guest may spell their name in another letter case."""

    seat: Seat
    name: str


class StepOut(Struct, frozen=True):
    """Leave the table, and keep one's reserved seat."""

    seat: Seat


class RetirePlayer(Struct, frozen=True):
    """A stand-in plays this reserved seat to the end."""

    seat: Seat


class AddTime(Struct, frozen=True):
    seconds: int


class RevealSecrets(Struct, frozen=True):
    pass


TableEntry = (
    SitDown
    | SitOut
    | GetUp
    | AbandonSeat
    | ForfeitDeal
    | HandToBot
    | BeginEarly
    | PromiseShuffle
    | MixEntropy
    | StartDeal
    | DecideRating
    | GiveAnswer
    | SettleDeal
    | LayDown
    | ConcedeDeal
    | NoteTime
    | BeginLastRound
    | CallAdjournment
    | BeginAdjournment
    | FinishMatch
    | BeginRematch
    | StepIn
    | StepOut
    | RetirePlayer
    | AddTime
    | RevealSecrets
)


def encode(entry: TableEntry) -> Entry:  # noqa: C901 (a flat list of cases)
    match entry:
        case GiveAnswer(seat, answer, by_stand_in):
            return Entry("standIn" if by_stand_in else "say", seat, answer)
        case SitDown(seat, who):
            return Entry("sit", seat, _occupant_text(who))
        case SitOut(seat, who):
            return Entry("wait", seat, _occupant_text(who))
        case HandToBot(seat, who):
            return Entry("replace", seat, _occupant_text(who))
        case GetUp(seat):
            return Entry("leave", seat)
        case AbandonSeat(seat):
            return Entry("abandon", seat)
        case ForfeitDeal(seat):
            return Entry("forfeit", seat)
        case BeginEarly():
            return Entry("startEarly")
        case PromiseShuffle(secret):
            return Entry("promise", text=secret)
        case MixEntropy(seat, entropy):
            return Entry("entropy", seat, entropy)
        case StartDeal(prepared):
            return Entry("deal", text=",".join(" ".join(map(str, hand)) for hand in prepared or ()))
        case DecideRating(rated):
            return Entry("rate", text="yes" if rated else "no")
        case SettleDeal(time):
            return Entry("settle", text=str(time))
        case LayDown(seat, hand, moves):
            return Entry("claim", seat, json.encode((list(map(str, hand)), moves)).decode())
        case ConcedeDeal(seat):
            return Entry("giveUp", seat)
        case NoteTime(seconds):
            return Entry("time", text=str(seconds))
        case BeginLastRound(seat):
            return Entry("lastRound", seat)
        case CallAdjournment(seat):
            return Entry("adjourning", seat)
        case BeginAdjournment(until):
            return Entry("adjourn", text=str(until))
        case FinishMatch(why, time):
            return Entry("over", text=f"{why} {time}")
        case BeginRematch(seat):
            return Entry("rematch", seat)
        case StepIn(seat, name):
            return Entry("stepIn", seat, name)
        case StepOut(seat):
            return Entry("stepOut", seat)
        case RetirePlayer(seat):
            return Entry("retire", seat)
        case AddTime(seconds):
            return Entry("addTime", text=str(seconds))
        case RevealSecrets():
            return Entry("reveal")


def decode(stored: Entry) -> TableEntry:  # noqa: C901 (a flat list of cases)
    kind, seat, text = stored
    match kind:
        case "say" | "standIn":
            return GiveAnswer(seat, text, by_stand_in=kind == "standIn")
        case "sit":
            return SitDown(seat, _occupant(text))
        case "wait":
            return SitOut(seat, _occupant(text))
        case "replace":
            return HandToBot(seat, _occupant(text))
        case "leave":
            return GetUp(seat)
        case "abandon":
            return AbandonSeat(seat)
        case "forfeit":
            return ForfeitDeal(seat)
        case "startEarly":
            return BeginEarly()
        case "promise":
            return PromiseShuffle(text)
        case "entropy":
            return MixEntropy(seat, text)
        case "deal":
            hands = (tuple(map(Card.parse, hand.split())) for hand in text.split(",") if hand)
            return StartDeal(tuple(hands) or None)
        case "rate":
            return DecideRating(text == "yes")
        case "settle":
            return SettleDeal(int(text))
        case "claim":
            hand, moves = json.decode(text, type=tuple[list[str], Moves])
            return LayDown(seat, tuple(map(Card.parse, hand)), moves)
        case "giveUp":
            return ConcedeDeal(seat)
        case "time":
            return NoteTime(int(text))
        case "lastRound":
            return BeginLastRound(seat)
        case "adjourning":
            return CallAdjournment(seat)
        case "adjourn":
            return BeginAdjournment(int(text))
        case "over":
            why, time = text.split()
            return FinishMatch(MatchEnd(why), int(time))
        case "rematch":
            return BeginRematch(seat)
        case "stepIn":
            return StepIn(seat, text)
        case "stepOut":
            return StepOut(seat)
        case "retire":
            return RetirePlayer(seat)
        case "addTime":
            return AddTime(int(text))
        case "reveal":
            return RevealSecrets()
    raise KeyError(kind)


def _occupant_text(who: Occupant) -> str:
    if who.level is not None:
        return f"{who.name} {who.level}"
    nature = "classic" if who.classic else "matched" if who.matched else "person"
    return f"{who.name} {nature} {who.player}"


def _occupant(text: str) -> Occupant:
    name, nature, *ids = text.split()
    if nature not in ("person", "classic", "matched"):
        return Occupant(name, Level(nature))
    # Store format 5 knew people only by name.
    player = ids[0] if ids else id_from_name(name)
    return Occupant(name, classic=nature == "classic", player=player, matched=nature == "matched")
