"""The steps that the variants of Mariáš put together into a deal."""

import functools
import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from marias.games import PACK, Answer, Card, CardsDealt, Layout, Result, Rule, Seat, Setup
from marias.games.marias_core import events
from marias.games.marias_core.answers import FEWEST_CUT, MOST_CUT, Cut, Discard, PickTrump
from marias.games.marias_core.bill import Tally, net
from marias.games.marias_core.contract import Contract
from marias.games.marias_core.rules import MariasRules
from marias.games.marias_core.script import A, Objection, Script, ScriptedDeal, no_objection
from marias.games.marias_core.tricks import Trick
from marias.games.refusal import NOT_IN_HAND
from marias.games.state import Hands

TWO_CARDS = Rule("twoCards", "the talon takes two different cards", about_card=True)
KEEP_SHARP = Rule("keepSharp", "no eso or 10 goes to the talon in a trump game", about_card=True)

_CUTS = tuple(Cut(count) for count in range(FEWEST_CUT, MOST_CUT + 1))
_discard, _pick_trump = functools.cache(Discard), functools.cache(PickTrump)


class MariasDeal(ScriptedDeal):
    """The cards and the players of one deal. `order` holds the active seats from the forhont on."""

    def __init__(self, rules: MariasRules, setup: Setup, active: int) -> None:
        super().__init__()
        self.rules = rules
        self.setup = setup
        self._carried: dict[str, Any] = setup.carried or {}
        self._first = self._carried.get("forhont", 0) % len(setup.players)
        seats = setup.players[self._first :] + setup.players[: self._first]
        self.order, self.sitters = seats[:active], seats[active:]
        self._cutter = seats[-2]
        self.hands: dict[Seat, list[Card]] = {seat: [] for seat in self.order}
        self.dealt: Hands = ()
        self.face_down = self._stacked_pack()
        self.shown: list[Card] = []
        self.trick: list[Card] = []
        self.tricks: list[Trick] = []
        self.contract: Contract | None = None
        """Set once the cards are being played."""
        self.tally = Tally()
        self.tell(events.PlayersAre(self.order))

    def layout(self) -> Layout:
        played = [card for trick in self.tricks for card in trick.cards]
        return Layout(self.hands, self.face_down, played + self.trick, self.shown)

    def starting_with(self, seat: Seat) -> tuple[Seat, ...]:
        position = self.order.index(seat)
        return self.order[position:] + self.order[:position]

    def left_of(self, seat: Seat) -> tuple[Seat, ...]:
        """The other active seats, in playing order."""
        return self.starting_with(seat)[1:]

    def cut(self) -> Script[None]:
        """The player before the dealer cuts."""
        count = (yield from self.ask(self._cutter, "rotate", _CUTS)).count
        self.face_down = self.face_down[count:] + self.face_down[:count]
        self.tell(events.PackCut(self._cutter, count))

    def count_out(self, *rounds: Sequence[int]) -> Hands:
        """Split the pack into packets, a size for each hand in each round. Nobody sees them yet."""
        pack = iter(self.face_down)
        packets = [[tuple(itertools.islice(pack, size)) for size in sizes] for sizes in rounds]
        self.dealt = self.setup.prepared or tuple(
            sum(own, ()) for own in zip(*packets, strict=True)
        )
        return self.dealt

    def give(self, seat: Seat, cards: Sequence[Card]) -> None:
        given = set(cards)
        self.face_down = [card for card in self.face_down if card not in given]
        self.hands[seat].extend(cards)
        self.tell(CardsDealt(tuple(cards)), seat)

    def give_talon(self, seat: Seat) -> None:
        talon, self.face_down = self.face_down, []
        self.hands[seat].extend(talon)
        self.tell(events.TalonTaken(tuple(talon)), seat)

    def name_leader(self, seat: Seat) -> None:
        self.tell(events.YouLead(), seat)
        self.tell(events.LeaderIs(seat))

    def show(self, seat: Seat, card: Card) -> None:
        self.shown.append(card)
        self.tell(events.CardShown(seat, card))

    def ask_trump(
        self, seat: Seat, *alternatives: A, otherwise: Objection = no_objection
    ) -> Script[PickTrump | A]:
        """Ask for a trump card among those that `seat` has seen."""

        def objection(answer: Answer) -> Rule | None:
            return NOT_IN_HAND if isinstance(answer, PickTrump) else otherwise(answer)

        answers: list[PickTrump | A] = [*map(_pick_trump, self.hands[seat]), *alternatives]
        return self.ask(seat, "trumf", answers, objection)

    def ask_discard(
        self,
        seat: Seat,
        must_keep: Callable[[Card], Rule | None] = lambda card: None,
        alternatives: Iterable[Answer] = (),
    ) -> Script[Answer]:
        """Ask for two cards and lay them aside, unless one of the `alternatives` is chosen."""
        hand = self.hands[seat]

        def objection(answer: Answer) -> Rule | None:
            if not isinstance(answer, Discard):
                return None
            if answer.first == answer.second:
                return TWO_CARDS
            if answer.first not in hand or answer.second not in hand:
                return NOT_IN_HAND
            return must_keep(answer.first) or must_keep(answer.second)

        spare = [card for card in hand if must_keep(card) is None]
        pairs = itertools.starmap(_discard, itertools.combinations(spare, 2))
        answer = yield from self.ask(seat, "talon", (*pairs, *alternatives), objection)
        if isinstance(answer, Discard):
            self.face_down = list(answer.cards)
            self.hands[seat] = [card for card in hand if card not in self.face_down]
            self.tell(events.YouDiscarded(answer.cards), seat)
            self.tell(events.Discarded(seat))
        return answer

    def settle(self, contract: Contract, bill: list[events.Billed]) -> Result:
        """Tell the bill, whose first item is the main part, and share it out."""
        for item in bill:
            self.tell(item)
        self.tell(events.Ended(events.Outcome.WON if bill[0].amount > 0 else events.Outcome.LOST))
        return self.result_of(contract, contract.declarers, net(bill))

    def result_of(self, contract: Contract, collectors: Sequence[Seat], amount: int) -> Result:
        """The result in which each other player pays `amount`, and `collectors` share the sum."""
        involved = self.order + self.sitters if self.rules.sitter_pays else self.order
        payers = [seat for seat in involved if seat not in collectors]
        payments = dict.fromkeys(self.setup.players, 0)
        payments |= dict.fromkeys(payers, -amount)
        payments |= dict.fromkeys(collectors, amount * len(payers) // len(collectors))
        stacked = self.rules.shuffle == "first" and self.setup.prepared is None
        carried: dict[str, Any] = {"forhont": self._first + 1}
        if stacked:
            carried["piles"] = [[str(card) for card in pile] for pile in self._piles() if pile]
        # Once the last card is played, everyone knows the piles already.
        secret = stacked and any(self.hands.values())
        fleks = sum(stake.fleks for stake in contract.stakes)
        return Result(
            payments, contract.name, contract.declarers, carried, secret, self.dealt, fleks
        )

    def _piles(self) -> list[Sequence[Card]]:
        tricks = [trick.cards for trick in self.tricks]
        return [*tricks, self.trick, *self.hands.values(), self.face_down]

    def _stacked_pack(self) -> list[Card]:
        piles = self._carried.get("piles")
        if piles is None:
            return self.setup.shuffle(PACK)
        return [Card.parse(word) for pile in self.setup.shuffle(piles) for word in pile]
