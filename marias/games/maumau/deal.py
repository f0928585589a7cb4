"""One deal of Mau-Mau."""

from marias.games import (
    PACK,
    Answer,
    Card,
    CardsDealt,
    Deal,
    Layout,
    Question,
    Result,
    Rule,
    Seat,
    Setup,
    Suit,
    in_order,
)
from marias.games.maumau import messages
from marias.games.maumau.demand import Demand
from marias.games.maumau.messages import Draw, Pass, Put, PutWithMau
from marias.games.maumau.rules import DEBT_CARDS, DEBT_RANK, MauMauRules
from marias.games.maumau.scoring import FinishingOrder, pips
from marias.games.refusal import NOT_IN_HAND
from marias.games.seating import round_from

MAX_TURNS = 1000

ONLY_DRAWN = Rule("onlyDrawn", "only the card just drawn may be played", about_card=True)
NAME_SUIT = Rule("nameSuit", "a wild card is played together with the suit that you wish for")
NO_WISH = Rule("noWish", "only a wild card names a suit")
MAU_UNSAID = Rule("mauUnsaid", "players do not say MAU themselves at this table")
MAU_TOO_SOON = Rule("mauTooSoon", "MAU is said with the card that leaves you one")
DRAW_ONCE = Rule("drawOnce", "you may draw only once in a turn")
NOTHING_TO_DRAW = Rule("nothingToDraw", "there is no card left to draw")
SKIPPED = Rule("skipped", "you miss this turn unless you pass the skip on")
DRAW_FIRST = Rule("drawFirst", "you must draw before you pass")
MUST_PLAY = Rule("mustPlay", "with nothing to draw you must play if you can")


class MauMauDeal(Deal):
    def __init__(self, rules: MauMauRules, setup: Setup) -> None:
        super().__init__()
        self._rules, self._shuffle = rules, setup.shuffle
        self._stock = setup.shuffle(PACK)
        self._finishers = FinishingOrder(by_pips=rules.scoring == "pips")
        self._direction = 1
        self._turns = 0
        self._drawn: Card | None = None
        self._shown: list[Card] = []
        self._dealer = setup.players[-1]
        if setup.carried is not None:
            self._dealer = round_from(setup.carried["dealer"], setup.players)[0]
        self._mover = self._dealer
        self._hands: dict[Seat, list[Card]] = {}
        self._deal_hands(round_from(self._dealer, setup.players))
        self._pile = [self._first_card()]
        self._demand = Demand(self._pile[0])
        self.tell(messages.PileStarted(self._pile[0]))
        self.tell(messages.StockIs(len(self._stock)))
        if rules.first_card == "active":
            self._take_effect(self._pile[0])
        self._next_turn()

    def advance(self, answer: Answer) -> None:
        if isinstance(answer, Put):
            self._put(answer)
        elif isinstance(answer, Pass):
            self._pass()
        elif self._demand.debt:
            self._draw_penalty()
        else:
            self._draw_one()

    def objection(self, answer: Answer) -> Rule | None:
        if isinstance(answer, Put):
            return self._card_objection(answer.card) or self._call_objection(answer)
        if isinstance(answer, Draw):
            if self._demand.skip:
                return SKIPPED
            return DRAW_ONCE if self._drawn else NOTHING_TO_DRAW
        if isinstance(answer, Pass):
            return DRAW_FIRST if self._supply or self._demand.debt else MUST_PLAY
        return None

    def join(self, seat: Seat) -> bool:
        size = max(map(len, self._hands.values()))
        if size > self._supply:
            return False
        self._hands[seat] = []
        self.tell(messages.PlayerJoined(seat))
        self._draw(seat, size)
        self._ask()
        return True

    def before_leaving(self, seat: Seat) -> list[Answer]:
        if seat != self._mover:
            return []
        return [Draw()] if self._demand.debt else [Pass()] if self._demand.skip else []

    def leave(self, seat: Seat) -> int:
        hand = self._hands.pop(seat)
        self._stock = self._shuffle(self._stock + hand)
        self.tell(messages.PlayerLeft(seat))
        self.tell(messages.StockIs(len(self._stock)))
        # Someone who plays alone has nobody to pay.
        settled = self._finishers.release(seat, hand) if self._hands else 0
        if len(self._holders) < 2:
            self._end()
        elif seat == self._mover:
            self._next_turn()
        else:
            self._ask()
        return settled

    def layout(self) -> Layout:
        return Layout(self._hands, self._stock, self._pile, self._shown)

    @property
    def _hand(self) -> list[Card]:
        return self._hands[self._mover]

    @property
    def _holders(self) -> list[Seat]:
        return [seat for seat, hand in self._hands.items() if hand]

    @property
    def _supply(self) -> int:
        """How many cards can still be drawn."""
        return len(self._stock) + len(self._pile) - 1

    def _deal_hands(self, seats: list[Seat]) -> None:
        size = self._rules.hand_size
        self.tell(messages.Dealt(self._dealer, size, tuple(seats)))
        for seat in seats:
            self._hands[seat] = [self._stock.pop(0) for _ in range(size)]
            self.tell(CardsDealt(in_order(self._hands[seat])), seat)

    def _first_card(self) -> Card:
        if self._rules.first_card == "active":
            # A stock of nothing but wild cards goes round once, and its top card starts the pile.
            for _ in range(len(self._stock)):
                if self._stock[0].rank is self._rules.wild_rank:
                    self._stock.append(self._stock.pop(0))
        return self._stock.pop(0)

    def _ask(self) -> None:
        fitting = [card for card in in_order(self._hand) if not self._card_objection(card)]
        answers: list[Answer] = [put for card in fitting for put in self._ways_to_put(card)]
        if self._drawn or self._demand.skip:
            answers.append(Pass())
        elif self._supply or self._demand.debt:
            answers.append(Draw())
        word = messages.DRAWN if self._drawn else messages.PUT
        self.question = Question(self._mover, word, tuple(answers or [Pass()]))

    def _ways_to_put(self, card: Card) -> list[Put]:
        wishes = tuple(Suit) if card.rank is self._rules.wild_rank else (None,)
        kinds = (
            (PutWithMau, Put) if self._rules.mau == "manual" and len(self._hand) == 2 else (Put,)
        )
        return [kind(card, wish) for kind in kinds for wish in wishes]

    def _card_objection(self, card: Card) -> Rule | None:
        if card not in self._hand:
            return NOT_IN_HAND
        if self._rules.after_draw == "drawn" and self._drawn not in (None, card):
            return ONLY_DRAWN
        return self._demand.objection(card, self._rules, last=len(self._hand) == 1)

    def _call_objection(self, put: Put) -> Rule:
        if (put.card.rank is self._rules.wild_rank) == (put.wish is None):
            return NAME_SUIT if put.wish is None else NO_WISH
        return MAU_TOO_SOON if self._rules.mau == "manual" else MAU_UNSAID

    def _put(self, put: Put) -> None:
        self._hand.remove(put.card)
        self._pile.append(put.card)
        self._demand = Demand(put.card, put.wish, self._demand.debt)
        self.tell(messages.Played(self._mover, put.card, put.wish))
        if len(self._hand) == 1:
            self._announce_last_card(said=isinstance(put, PutWithMau))
        elif not self._hand:
            self.tell(messages.WentOut(self._mover, self._finishers.place(self._mover)))
            if self._rules.finish == "first" or len(self._holders) < 2:
                self._turns += 1
                self._end()
                return
        self._take_effect(put.card)
        self._end_turn()

    def _announce_last_card(self, said: bool) -> None:
        if said or self._rules.mau == "auto":
            self.tell(messages.MauSaid(self._mover))
        elif self._rules.mau == "manual":
            self.tell(messages.MauForgotten(self._mover))
            self._draw(self._mover, 1)

    def _take_effect(self, card: Card) -> None:
        if card.rank is DEBT_RANK:
            self._set_debt(self._demand.debt + DEBT_CARDS)
        elif card.rank is self._rules.skip_rank:
            self._demand = self._demand._replace(skip=True)
            self.tell(messages.SkipPending())
        elif card.rank is self._rules.reverse_rank:
            self._direction = -self._direction
            self.tell(messages.Reversed())

    def _set_debt(self, count: int) -> None:
        self._demand = self._demand._replace(debt=count)
        self.tell(messages.DebtIs(count))

    def _pass(self) -> None:
        if self._demand.skip:
            self._miss_turn()
        else:
            self.tell(messages.Passed(self._mover))
        self._end_turn()

    def _miss_turn(self) -> None:
        self._demand = self._demand._replace(skip=False)
        self.tell(messages.Skipped(self._mover))

    def _draw_penalty(self) -> None:
        self._draw(self._mover, min(self._demand.debt, self._supply))
        self._set_debt(0)
        if self._rules.play_after_penalty:
            self._ask()
        else:
            self._end_turn()

    def _draw_one(self) -> None:
        self._draw(self._mover, 1)
        if self._rules.after_draw == "none":
            self._end_turn()
        else:
            # Asked even when nothing fits: a quick pass would tell the others so.
            self._drawn = self._hand[-1]
            self._ask()

    def _draw(self, seat: Seat, count: int) -> None:
        if count > len(self._stock):
            self._stock += self._shuffle(self._pile[:-1])
            del self._pile[:-1]
            self.tell(messages.Reshuffled())
        cards, self._stock = self._stock[:count], self._stock[count:]
        self._hands[seat] += cards
        self.tell(messages.Drew(seat, count))
        if cards:
            self.tell(CardsDealt(tuple(cards)), seat)
        self.tell(messages.StockIs(len(self._stock)))

    def _end_turn(self) -> None:
        self._turns += 1
        if self._turns < MAX_TURNS:
            self._next_turn()
        else:
            self._end()

    def _next_turn(self) -> None:
        self._drawn = None
        self._mover = round_from(self._mover, self._holders, self._direction)[0]
        if self._demand.skip and not self._rules.skip_counter:
            self._miss_turn()
            self._next_turn()
        else:
            self._ask()

    def _end(self) -> None:
        winners = self._finishers.winners(self._hands)
        for seat, hand in self._hands.items():
            if self._finishers.by_pips and hand and seat not in winners:
                self._shown += hand
                self.tell(messages.HandCounted(seat, pips(hand), in_order(hand)))
        self.tell(messages.Ended(self._turns, winners))
        payments = self._finishers.payments(self._hands)
        self.finish(Result(payments, carried={"dealer": self._dealer}, have_dealt=(self._dealer,)))
