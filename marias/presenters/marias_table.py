"""What lies on the table in a deal of Mariáš, and what stands beside each player's name."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, TypeVar

from marias.games import PACK, Card, Event, Rank, Seat, in_order
from marias.games.marias_core import events
from marias.games.marias_core.contract import Side
from marias.games.marias_core.view import MariasView
from marias.presenters.contract import contract_text, flek_name, stake_name
from marias.presenters.display import (
    CardGroup,
    CardRow,
    Centre,
    LaidCard,
    Marker,
    Note,
    Plate,
    TrickCentre,
)
from marias.presenters.marias_bill import MariasBillPresenter
from marias.presenters.presenter import CZECH, RANKS
from marias.presenters.signs import sign
from marias.text.i18n import _, ngettext

V = TypeVar("V", bound=MariasView)

_TEN_HIGH = (*RANKS[:3], *RANKS[4:7], Rank.TEN, Rank.ESO)
_TALON_SIZE = 2


def unknown_cards(label: str, count: int) -> CardGroup:
    return CardGroup(label, (None,) * count, face_down=True)


class MariasTablePresenter(MariasBillPresenter[V]):
    hand_size: ClassVar[int] = 10

    @property
    def is_bidding(self) -> bool:
        return self.view.trick is None and not self.view.tricks

    def has_heard(self, kind: type[Event]) -> bool:
        """Before the first trick."""
        return kind in map(type, self.view.bidding)

    def deck(self) -> str:
        return CZECH

    def headline(self, brief: bool = False) -> str:
        view, parts = self.view, []
        if view.contract is not None:
            names = " & ".join(map(self.name, view.contract.declarers))
            contract = contract_text(view.contract, brief)
            parts.append(contract if brief else f"{names}: {contract}")
        if view.trumps is not None:
            parts.append(_("trumps {suit}").format(suit=sign(view.trumps)))
        return " · ".join(parts)

    def markers(self) -> Iterator[Marker]:
        view = self.view
        for stake in view.contract.stakes if view.contract else ():
            call = flek_name(stake.fleks) if stake.fleks else ""
            yield Marker(stake_name(stake), stake.fleks, call)
        if view.trumps is not None:
            yield Marker(_("trumps {suit}").format(suit=sign(view.trumps)))

    def absence(self) -> str:
        order = self.view.order
        sits_out = order and self.model.seat not in order
        return _("As the dealer, you sit this deal out.") if sits_out else ""

    def ranks(self) -> tuple[Rank, ...]:
        contract = self.view.contract
        return RANKS if contract is not None and contract.trumps is None else _TEN_HIGH

    def seats(self) -> Iterable[Seat]:
        return self.view.order

    def plate(self, seat: Seat) -> Plate:
        view, name, role, cards = self.view, self.name(seat), self.role(seat), self.cards(seat)
        if self.is_bidding:
            return Plate(seat, name, role, remark=self.remark_of(seat), cards=cards)
        tricks = sum(trick.winner == seat for trick in view.tricks)
        notes = [Note(self._takings(seat, tricks))]
        own = [each for each in view.marriages if each.seat == seat]
        if len(own) == 1:
            notes.append(Note(f"+{own[0].points} {sign(own[0].suit)}", "good", is_drawn=True))
        elif own:
            notes.append(Note(" ".join(f"+{each.points}" for each in own), "good", is_drawn=True))
        groups = tuple(map(self._marriage, own))
        return Plate(seat, name, role, tuple(notes), cards=cards, tricks=tricks, card_groups=groups)

    def _marriage(self, marriage: events.MarriageAnnounced) -> CardGroup:
        """The card that announced it stays face up before its player."""
        view, pair = self.view, (Card(marriage.suit, Rank.KRAL), Card(marriage.suit, Rank.SVRSEK))
        tricks = (*(trick.cards for trick in view.tricks), (view.trick or {}).values())
        played = (card for cards in tricks for card in cards if card in pair)
        return CardGroup(f"+{marriage.points}", (next(played, None),))

    def cards(self, seat: Seat) -> tuple[Card | None, ...]:
        view, turn = self.view, self.model.turn
        if not self.model.in_deal or (turn and turn.question == "rotate"):
            return ()
        return (None,) * (self.hand_size - len(view.tricks) - (seat in (view.trick or ())))

    def centre(self) -> Centre:
        view = self.view
        if view.trick:
            return TrickCentre(tuple(map(LaidCard, view.trick, view.trick.values())))
        if not self.is_bidding:
            return self.last_trick() or TrickCentre()
        shown = {view.seat: view.picked} if view.picked and view.seat is not None else {}
        shown |= {seat: card for card, seat in view.shown.items()}
        return TrickCentre(tuple(map(LaidCard, shown, shown.values())), in_play=False)

    def last_trick(self) -> TrickCentre | None:
        if not (tricks := self.view.tricks):
            return None
        last = tricks[-1]
        return TrickCentre(tuple(map(LaidCard, last.seats, last.cards)), last.winner)

    def aside(self) -> CardRow | None:
        view = self.view
        if not self.open_hands:
            is_ours = view.discarded and view.leader == view.seat
            return CardRow(_("Your talon"), view.discarded) if is_ours else None
        held = [*self.open_hands.values(), *(trick.cards for trick in view.tricks)]
        rest = in_order(set(PACK).difference(*held, (view.trick or {}).values()))
        return CardRow(_("talon"), rest) if len(rest) == _TALON_SIZE else None

    def card_groups(self) -> Iterator[CardGroup]:
        if self.is_bidding and not self.has_heard(events.PackCut):
            yield unknown_cards(_("pack"), len(PACK))
            return
        if self.is_bidding:
            yield from self.trump_cards()
        if self.talon_lies():
            known = self.aside()
            cards = known.cards if known else (None,) * _TALON_SIZE
            yield CardGroup(_("talon"), cards, face_down=not (known and self.open_hands))

    def trump_cards(self) -> Iterator[CardGroup]:
        """What the picking of trumps has left on the table, until the first trick."""
        view = self.view
        if view.shown:
            yield CardGroup(_("trump card"), tuple(view.shown))
        elif view.contract is None and self.has_heard(events.TrumpPicked):
            yield CardGroup(_("trump card"), (view.picked,), face_down=True)

    def talon_lies(self) -> bool:
        """Whoever becomes the leader takes it up, and has to lay another aside."""
        if not self.is_bidding:
            return True
        moves = (events.Discarded, events.LeaderIs)
        last = next((each for each in reversed(self.view.bidding) if isinstance(each, moves)), None)
        return not isinstance(last, events.LeaderIs)

    def side(self, seat: Seat) -> Side | None:
        """Whom a player is known to play for."""
        return self.view.contract.side(seat) if self.view.contract else None

    def role(self, seat: Seat) -> str:
        contract, side = self.view.contract, self.side(seat)
        if contract is None:
            return _("forhont") if self.view.order[:1] == (seat,) else ""
        if seat == contract.declarer:
            return _("declarer")
        if side is None:
            return _("side unknown")
        return _("defender") if side is Side.DEFENCE else _("partner")

    def _takings(self, seat: Seat, count: int) -> str:
        view = self.view
        tricks = ngettext("{count} trick", "{count} tricks", count).format(count=count)
        if view.trumps is None:
            return tricks
        return _("{tricks}, {points} pts").format(
            tricks=tricks, points=view.trick_points.get(seat, 0)
        )
