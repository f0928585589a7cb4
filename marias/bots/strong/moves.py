"""The bidding of the three games as the moves of `bidding.h`, four bytes each."""

import struct
from enum import IntEnum, auto

from marias.bots.solver.encoding import DEALT, FEATS, NONE, SIDES, SUITS
from marias.games import Answer, Card, Event, Rank, Seat, Suit
from marias.games.krizovy import messages as krizovy
from marias.games.krizovy.view import KrizovyView
from marias.games.licitovany import messages as licitovany
from marias.games.licitovany.view import LicitovanyView
from marias.games.marias_core import answers, events
from marias.games.marias_core.contract import Flek, GameType, HigherGame, Part, Side
from marias.games.marias_core.view import MariasView
from marias.games.voleny.messages import Colour, ColourSaid, PickBlind, SayColour
from marias.games.voleny.rules import VolenyRules
from marias.games.voleny.view import VolenyView

GAME_NUMBERS = {VolenyView: 0, LicitovanyView: 1, KrizovyView: 2}
_POINTS, _FEAT = 0, 1


class Verb(IntEnum):
    PASS = 0
    PICK = auto()
    PICK_BLIND = auto()
    CALL = auto()
    DISCARD = auto()
    TAKE_OVER = auto()
    NAME_HIGHER = auto()
    NAME = auto()
    BID = auto()
    ANNOUNCE = auto()
    FOLD = auto()
    DOUBLE = auto()
    ADD = auto()

    def move(self, a: int = 0, b: int = 0, c: int = 0) -> bytes:
        return struct.pack("4b", self, a, b, c)


_SECRET_DISCARD = Verb.DISCARD.move(NONE, NONE)
_COLOURS = {Colour.GOOD: Verb.PASS.move(), Colour.BAD: Verb.TAKE_OVER.move()}
_PLAIN_ANSWERS = {
    answers.Pass(): Verb.PASS.move(),
    PickBlind(): Verb.PICK_BLIND.move(),
    licitovany.Fold(): Verb.FOLD.move(),
} | {SayColour(colour): move for colour, move in _COLOURS.items()}


def move_of(view: MariasView, answer: Answer) -> bytes:
    """The move that the view's own seat would make with this answer."""
    match answer:
        case answers.PickTrump(card):
            move = Verb.PICK.move(DEALT.bits[card])
        case krizovy.Call(rank):
            move = _call(rank)
        case answers.Discard():
            move = Verb.DISCARD.move(*sorted(DEALT.sequence(answer.cards)))
        case answers.NameHigherGame(game) | krizovy.TakeOver(game):
            move = _higher_game(game)
        case answers.NameGame(game):
            move = _contract(game) if view.contract is None else _addition(view, view.seat, game)
        case licitovany.Bid(rung):
            move = Verb.BID.move(rung)
        case licitovany.Hold() if isinstance(view, LicitovanyView) and view.auction:
            move = Verb.BID.move(view.auction.rung)
        case licitovany.Announce(rung, trumps, helper):
            move = Verb.ANNOUNCE.move(rung, SUITS[trumps], SUITS[helper])
        case answers.Double(flek):
            move = _flek(view, flek)
        case _:
            move = _PLAIN_ANSWERS[answer]
    return move


def names_early(view: MariasView) -> bool:
    """Whether the forhont chooses the contract in secret, right after the discard."""
    return isinstance(view.rules, VolenyRules) and view.rules.stosedma_at_once


def moves_heard(view: MariasView, is_naming: bool = False) -> bytes:
    """`is_naming` says that the seat is being asked for its contract."""
    moves: list[bytes] = []
    is_named, named_at = False, None
    for event in view.bidding:
        match event:
            case events.GameNamed(seat, game):
                if is_named:
                    moves.append(_addition(view, seat, game))
                elif named_at is not None:
                    moves[named_at] = _contract(game)
                elif not isinstance(view, KrizovyView):  # There the hra is nobody's choice.
                    moves.append(_contract(game))
                is_named = True
            case events.Discarded() if names_early(view) and _has_just_picked(moves):
                # A hra stands in for the contract until that is heard.
                moves += (
                    [_SECRET_DISCARD]
                    if is_naming
                    else [_SECRET_DISCARD, _contract(GameType.NORMAL)]
                )
                named_at = len(moves) - 1
            case licitovany.YouAnnounced(rung, trumps, helper):
                moves.append(Verb.ANNOUNCE.move(rung, SUITS[trumps], SUITS[helper]))
            case licitovany.Announced(seat, rung, trumps, helper) if seat != view.seat:
                # The others hear of it only after the discard.
                moves.insert(-1, Verb.ANNOUNCE.move(rung, SUITS[trumps], SUITS[helper]))
            case _ if move := _move_heard(view, event):
                moves.append(move)
    return b"".join(moves)


def _has_just_picked(moves: list[bytes]) -> bool:
    return moves[-1][0] == Verb.PICK


def _move_heard(view: MariasView, event: Event) -> bytes | None:
    move = None
    match event:
        case events.TrumpPicked():
            picked = view.picked or next(iter(view.shown), None)
            move = Verb.PICK.move(NONE if picked is None else DEALT.bits[picked])
        case krizovy.Called(_, rank):
            move = _call(rank)
        case events.Discarded():
            move = _SECRET_DISCARD
        case events.Passed():
            move = Verb.PASS.move()
        case ColourSaid(_, colour):
            move = _COLOURS[colour]
        case events.HigherGameNamed(_, game):
            move = _higher_game(game)
        case licitovany.BidMade(_, rung) | licitovany.BidHeld(_, rung):
            move = Verb.BID.move(rung)
        case events.Doubled(_, flek):
            move = _flek(view, flek)
    return move


def _call(rank: Rank) -> bytes:
    return Verb.CALL.move(DEALT.bits[Card(Suit.CERVENE, rank)])


def _higher_game(game: HigherGame) -> bytes:
    return Verb.NAME_HIGHER.move(FEATS[Part(game)])


def _contract(game: GameType) -> bytes:
    return Verb.NAME.move(game.has_sto, game.has_sedma)


def _addition(view: MariasView, seat: Seat | None, game: GameType) -> bytes:
    assert seat is not None
    side = view.sides[seat] if isinstance(view, KrizovyView) else Side.DEFENCE
    return Verb.ADD.move(_POINTS if game.has_sto else _FEAT, SIDES[side])


def _flek(view: MariasView, flek: Flek) -> bytes:
    assert view.contract is not None
    main = _POINTS if view.contract.main.part in (Part.HRA, Part.STO) else _FEAT
    on_main, on_seven = flek in (Flek.HRA, Flek.BOTH), flek in (Flek.SEDMA, Flek.BOTH)
    return Verb.DOUBLE.move(on_main << main | on_seven << _FEAT)
