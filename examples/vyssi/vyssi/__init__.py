"""Vyšší bere: everyone plays a card, and the first of the highest wins a point from each other."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from marias.games import (
    PACK,
    Answer,
    Card,
    CardsDealt,
    Choice,
    Deal,
    Event,
    Game,
    Layout,
    Number,
    Question,
    Rank,
    Result,
    Rules,
    Seat,
    Setup,
    View,
    option,
)

TRANSLATIONS = Path(__file__).parent / "locale"


@dataclass(frozen=True)
class VyssiRules(Rules):
    preset: str = option("plain", Choice("plain"), "The set of rules to start from")
    seats: int = option(2, Number(2, 4), "Players at the table")
    tricks: int = option(3, Number(1, 8), "Cards dealt to each player")


class Put(Answer, form="put {card}"):
    card: Card


class Played(Event, form="ginf {seat} put {card}"):
    seat: Seat
    card: Card


class Took(Event, form="ginf {seat} takes"):
    seat: Seat


def height(card: Card) -> int:
    return list(Rank).index(card.rank)


class VyssiDeal(Deal):
    def __init__(self, rules: VyssiRules, setup: Setup) -> None:
        super().__init__()
        self._stock = setup.shuffle(PACK)
        self._played: list[Card] = []
        self._trick: dict[Seat, Card] = {}
        self._payments = dict.fromkeys(setup.players, 0)
        self._hands: dict[Seat, list[Card]] = {}
        for seat in setup.players:
            self._hands[seat] = [self._stock.pop() for _ in range(rules.tricks)]
            self.tell(CardsDealt(tuple(self._hands[seat])), seat)
        self._ask(setup.players[0])

    def advance(self, answer: Answer) -> None:
        assert isinstance(answer, Put)
        seat, seats = self._mover, list(self._hands)
        self._hands[seat].remove(answer.card)
        self._played.append(answer.card)
        self._trick[seat] = answer.card
        self.tell(Played(seat, answer.card))
        if len(self._trick) < len(seats):
            self._ask(seats[(seats.index(seat) + 1) % len(seats)])
        else:
            self._end_trick()

    def layout(self) -> Layout:
        return Layout(self._hands, face_down=self._stock, face_up=self._played)

    def _ask(self, seat: Seat) -> None:
        self._mover = seat
        self.question = Question(seat, "put", tuple(map(Put, self._hands[seat])))

    def _end_trick(self) -> None:
        winner = max(self._trick, key=lambda seat: height(self._trick[seat]))
        for seat in self._trick:
            self._payments[seat] -= 1
            self._payments[winner] += 1
        self._trick.clear()
        self.tell(Took(winner))
        if self._hands[winner]:
            self._ask(winner)
        else:
            self.finish(Result(self._payments))


class VyssiView(View):
    def __init__(self, rules: VyssiRules, seat: Seat | None) -> None:
        super().__init__(seat)
        self.rules = rules
        self.trick: dict[Seat, Card] = {}
        self.last_trick: dict[Seat, Card] = {}
        self.winners: list[Seat] = []

    def see(self, event: Event) -> None:
        super().see(event)
        match event:
            case Played(seat, card):
                self.trick[seat] = card
                if seat == self.seat:
                    self.hand.remove(card)
            case Took(seat):
                self.last_trick, self.trick = self.trick, {}
                self.winners.append(seat)


def play_thriftily(view: VyssiView, question: Question, random: Random) -> Answer:
    """The lowest card that beats the trick so far, or else the lowest of all."""
    to_beat = max(map(height, view.trick.values()), default=-1)
    return Put(min(view.hand, key=lambda card: (height(card) <= to_beat, height(card))))


VYSSI = Game(
    name="vyssi",
    title="Vyšší bere",
    rules=VyssiRules,
    deal=VyssiDeal,
    view=VyssiView,
    answers=(Put,),
    events=(CardsDealt, Played, Took),
)
