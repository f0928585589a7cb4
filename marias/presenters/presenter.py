"""All that a game can say about how it looks and reads, each with a plain default."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

from marias.games import Answer, Card, CardsDealt, Event, Rank, Seat, Suit, View
from marias.presenters.display import (
    Bill,
    CardGroup,
    CardRow,
    Centre,
    ListCentre,
    Marker,
    Note,
    Pick,
    Picks,
    Plate,
    TrickCentre,
)
from marias.presenters.money import money_text
from marias.presenters.rules.section import RulesSection
from marias.presenters.signs import sign, signs, with_signs
from marias.presenters.words import table_sentence
from marias.protocol import table as lines
from marias.protocol.codec import answer_text
from marias.protocol.grammar import render
from marias.protocol.table_model import OpenQuestion, RawEvent, TableModel
from marias.text.i18n import _

V = TypeVar("V", bound=View)

CZECH, FRENCH = "czech", "french"
RANKS = tuple(Rank)
BRISK_SHARE = 0.4


class Presenter(Generic[V]):
    """Of a game whose view is a `V`. An event is worded right after the view has seen it."""

    position: ClassVar[int] = 100
    """Where the lobby lists the game, the lowest first."""
    emblem: ClassVar[tuple[str, ...]] = ()
    """A deck's name and two cards as the protocol writes them, for the game's tile in a lobby."""
    preset_titles: ClassVar[Mapping[str, str]] = {}
    """Presets that are games with names of their own, in English."""

    def __init__(self, model: TableModel) -> None:
        self.model = model
        self.remarks: dict[Seat, str] = {}
        """What each player last said in this deal."""
        self.open_hands: Mapping[Seat, Sequence[Card]] = {}
        """In a replay, everyone's cards."""

    @property
    def view(self) -> V:
        return cast(V, self.model.view or self.model.blank_view())

    def name(self, seat: Seat) -> str:
        return self.model.last_names.get(seat, "?")

    def money(self, units: int, signed: bool = True) -> str:
        """In the table's stake, if it has one."""
        return money_text(units, self.model.match.stake, signed)

    def say(self, template: str, event: Event, **more: object) -> str:
        """Fill in the event's fields, and `{name}` for the player in its `seat`."""
        fields = dict(vars(event))
        for key, value in fields.items():
            if isinstance(value, Card | Suit | Rank):
                fields[key] = sign(value)
        if "cards" in fields:
            fields["cards"] = signs(fields["cards"])
        if "seat" in fields:
            fields["name"] = self.name(fields["seat"])
        return template.format_map(fields | more)

    # The game

    @classmethod
    def contract_name(cls, word: str) -> str:
        """A `Result.contract` in words."""
        return word

    @classmethod
    def value_name(cls, key: str, value: str) -> str:
        """The value of an option, as it answers the option's label."""
        return _(value or "-")

    def title(self) -> str:
        game, rules = self.model.game, self.model.rules
        if game is None:
            return self.model.game_name
        return _(self.preset_titles.get(rules.preset if rules else "", game.title))

    def deck(self) -> str:
        return FRENCH

    def rules(self) -> Sequence[RulesSection]:
        """In plain words, as this table's options make them."""
        return ()

    # The table

    def headline(self, brief: bool = False) -> str:
        """What the deal is about, in one line. A `brief` one leaves out what shows elsewhere."""
        return ""

    def seats(self) -> Iterable[Seat]:
        """Those who have a plate, in playing order."""
        return self.model.names

    def plate(self, seat: Seat) -> Plate:
        return Plate(seat, self.name(seat), remark=self.remark_of(seat))

    def remark_of(self, seat: Seat) -> Note | None:
        return Note(remark, "accent") if (remark := self.remarks.get(seat)) else None

    def centre(self) -> Centre:
        return ListCentre()

    def last_trick(self) -> TrickCentre | None:
        return None

    def aside(self) -> CardRow | None:
        return None

    def card_groups(self) -> Iterable[CardGroup]:
        return ()

    def markers(self) -> Iterable[Marker]:
        return ()

    def ranks(self) -> tuple[Rank, ...]:
        """From the lowest up, for sorting a hand."""
        return RANKS

    def absence(self) -> str:
        """Why we have no part in this deal, though we had a seat when it began."""
        return ""

    def played(self) -> tuple[str, tuple[Seat, ...], int]:
        """The finished deal's contract, declarers and fleks, where the server keeps no sheet."""
        return "", (), 0

    def bill(self) -> Bill:
        """The payments are added to it."""
        return Bill(_("The deal is over."))

    # Questions

    def prompt(self, question: OpenQuestion, picked: Picks = ()) -> str:
        so_far = (sign(pick) if isinstance(pick, Card) else str(pick) for pick in picked)
        return " ".join((_("Your move ({question}):").format(question=question.word), *so_far))

    def invitation(self) -> str:
        return _("Ready for the next deal?")

    def label(self, answer: Answer) -> str:
        return _("Deal") if isinstance(answer, lines.Start) else with_signs(answer_text(answer))

    def paths(self, answer: Answer) -> Iterable[Picks]:
        """The series of picks that lead to an answer, the most natural one first."""
        match list(vars(answer).values()):
            case [Card() as card] if card in self.view.hand:
                return [(card,)]
        return [(self.label(answer),)]

    def suggested(self, question: OpenQuestion) -> Pick | None:
        """Where the cursor starts, if not on the first pick."""
        return None

    def asks_for_card(self, question: OpenQuestion) -> bool:
        """Whether the player would try a card even when none is offered."""
        return False

    def attempts(self, question: OpenQuestion) -> Mapping[Card, str]:
        """Answers with the cards that are not offered, so that the server says why not."""
        offered = [answer_text(answer).split() for answer in question.answers]
        words, hand = set[str]().union(*offered), {str(card): card for card in self.view.hand}
        places = ((like, at) for like in offered for at, word in enumerate(like) if word in hand)
        like, at = next(places, (None, 0))
        return {
            card: " ".join([*like[:at], word, *like[at + 1 :]])
            for word, card in hand.items()
            if like and word not in words
        }

    # The coach

    def part_name(self, part: str) -> str:
        """A key of `Outlook.parts` in words."""
        return part

    def defends(self, part: str, answer: Answer) -> bool:
        """Whether after this answer that part is the other side's to make."""
        return False

    def advantages(self, better: Answer, answer: Answer) -> Iterable[str]:
        """Sentences on what the better answer keeps, which the other plainly gives up."""
        return ()

    # Events

    def describe(self, event: Event) -> str | None:
        """A sentence for any event, also for those that every table has."""
        match event:
            case lines.StandInSaid(text):
                answer = self.label(self.model.parse_answer(text))
                return _("A stand-in answered for you: {answer}").format(answer=answer)
            case lines.TableEvent():
                return table_sentence(event, self.model)
            case CardsDealt(cards):
                return _("You get {cards}.").format(cards=signs(cards))
            case RawEvent(line):
                return _as_sent(line)
        return self.sentence(event)

    def sentence(self, event: Event) -> str | None:
        """One of the game's own events for the table's history, or `None` if it needs no words."""
        return _as_sent(render(event, self.model.last_names))

    def remark(self, event: Event) -> Mapping[Seat, str]:
        """What players say aloud by this event, to stand beside their names."""
        return {}

    def duration(self, event: Event) -> float:
        """For how many seconds the event deserves to be looked at."""
        return 0 if isinstance(event, lines.TableEvent | CardsDealt) else 0.3

    def brisk_duration(self, event: Event) -> float:
        """The same at the brisk pace."""
        return BRISK_SHARE * self.duration(event)


AnyPresenter = Presenter[Any]


def _as_sent(line: str) -> str:
    return with_signs(line.removeprefix("ginf ").removeprefix("server "))
