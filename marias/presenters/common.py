"""The words of any table. A game that the client knows adds its own in a subclass."""

import contextlib
import itertools
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar, cast

from marias.client.look.library import FRENCH
from marias.games import Answer, Card, CardsDealt, Event, Rank, Seat, Suit, Text, View
from marias.games.spelling import read_integer
from marias.presenters.signs import TIE, sign, signs
from marias.protocol import table as lines
from marias.protocol.codec import answer_text
from marias.protocol.grammar import render
from marias.protocol.table_model import Fairness, OpenQuestion, RawAnswer, RawEvent, TableModel
from marias.text.i18n import N_, _

V = TypeVar("V", bound=View)

Pick = Card | int | str
"""One step towards an answer: a card of the hand, a number, or the label of a button."""
Path = tuple[Pick, ...]

_MOST_ORDERS = 6
_MOST_PICKS = 12
_RANKS = tuple(Rank)
_WAITS = {
    lines.WaitReason.NEXT_DEAL: N_("You cannot be dealt in now, and play from the next deal."),
    lines.WaitReason.RETURNED: N_("You have left this deal, so you play from the next one."),
    lines.WaitReason.RATED: N_("This deal is rated, so you play from the next one."),
}


class Wording:
    """Texts hold the signs of `signs.py`. Word an event right after the model has heard it."""

    def __init__(self, model: TableModel) -> None:
        self.model = model

    @property
    def customary_deck(self) -> str:
        return FRENCH

    def title(self) -> str:
        return _(self.model.game.title) if self.model.game else self.model.game_name

    def headline(self, brief: bool = False) -> str:
        """What the deal is about, in one line. A `brief` one leaves out what shows elsewhere."""
        return ""

    @property
    def sits_out(self) -> bool:
        """Whether we have a seat, but no part in this deal."""
        return False

    def why_sitting_out(self) -> str:
        why = self.model.waits.get(self.model.me)
        return _(_WAITS[why]) if why else self.why_passed_over()

    def why_passed_over(self) -> str:
        """For one who had a seat when the deal began."""
        return _("You sit this deal out.")

    def strength(self, card: Card) -> int:
        """For sorting a hand."""
        return _RANKS.index(card.rank)

    def name(self, seat: Seat) -> str:
        return self.model.last_names.get(seat, "?")

    def question(self, question: OpenQuestion, picked: Path = ()) -> str:
        if question.word != lines.START:
            so_far = (sign(pick) if isinstance(pick, Card) else str(pick) for pick in picked)
            return " ".join((_("Your move ({question}):").format(question=question.word), *so_far))
        return self.invitation() if self.model.view else _("Ready to play?")

    def invitation(self) -> str:
        return _("Ready for the next deal?")

    def answer(self, answer: Answer) -> str:
        if isinstance(answer, lines.Start):
            return _("Deal")
        return _with_signs(answer_text(answer))

    def paths(self, answer: Answer) -> Iterable[Path]:
        """The series of picks that lead to an answer, the most natural one first."""
        path = self._words_of(answer)
        if isinstance(answer, lines.Start) or not 0 < len(path) <= _MOST_PICKS:
            return [(self.answer(answer),)]
        cards = tuple(itertools.takewhile(_is_card, path[1:]))
        if not cards:
            return [path]
        offered = self.model.question.answers if self.model.question else ()
        rivals = (other for other in offered if not answer_text(other).startswith(f"{path[0]} "))
        # If all that can be done with a card has one name, picking the card says enough.
        is_needed = any(_is_card(pick) for other in rivals for pick in self._words_of(other)[:2])
        verb = path[:1] if is_needed else ()
        orders = itertools.islice(itertools.permutations(cards), _MOST_ORDERS)
        return [(*verb, *order, *path[1 + len(cards) :]) for order in orders]

    def safe_pick(self, question: OpenQuestion) -> Pick | None:
        """Where the cursor starts, if a bare Enter on the first pick would be rash."""
        return None

    def asks_for_card(self, question: OpenQuestion) -> bool:
        """Whether the player would try a card even when none is offered."""
        return False

    def attempt(self, card: Card, question: OpenQuestion) -> Answer | None:
        """An answer with a card that is not offered, so that the server says why not."""
        offered = [answer_text(answer).split() for answer in question.answers]
        if any(str(card) in words for words in offered):
            return None
        for words in offered:
            for at, word in enumerate(words):
                if _is_card(self._pick(word)):
                    return RawAnswer(Text(" ".join([*words[:at], str(card), *words[at + 1 :]])))
        return None

    def refusal(self, why: str) -> str:
        return _("Not allowed: {rule}.").format(rule=_reason(why))

    def pause(self, why: str) -> str:
        """The server's reason says by itself that play is paused."""
        reason = _reason(why)
        return reason[:1].upper() + reason[1:]

    def waiting(self) -> str:
        """What goes on while nothing is asked of us."""
        model = self.model
        if model.pending:
            return _("Sent. Waiting for the server…")
        if model.gathering:
            return _("Waiting for more players.")
        if model.turn is not None:
            return _("Waiting for {name}…").format(name=model.turn.name)
        late = [p.name for p in model.players.values() if not (p.ready or p.level or model.in_deal)]
        return _("Waiting for {name}…").format(name=", ".join(late)) if late else ""

    def verdict(self, verdict: Fairness | None) -> str:
        match verdict:
            case Fairness.FAIR:
                return _("✓ fair")
            case Fairness.UNFAIR:
                return _("! NOT FAIR")
        return _("unchecked") if verdict else ""

    def payments(self, payments: Iterable[tuple[str, int]]) -> str:
        return ", ".join(f"{name}{TIE}{signed(amount)}" for name, amount in payments)

    def event(self, event: Event) -> str | None:
        """A sentence for the table's history, or `None` for what needs no mention."""
        match event:
            case lines.DealBegun():
                return _("A new deal begins.")
            case lines.Paid(_, payments):
                return _("Paid: {payments}.").format(payments=self.payments(payments))
            case lines.StandInSaid(text):
                answer = self.answer(self.model.parse_answer(text))
                return _("A stand-in answered for you: {answer}").format(answer=answer)
            case lines.Paused(why):
                return self.pause(why)
            case lines.Continued():
                return _("The table goes on.")
            case lines.TableEvent():
                return self._presence(event)
            case CardsDealt(cards):
                return _("You get {cards}.").format(cards=signs(cards))
            case RawEvent(line):
                return _raw(line)
        return self.game_event(event)

    def game_event(self, event: Event) -> str | None:
        return _raw(render(event, self.model.last_names))

    def remark(self, event: Event) -> Mapping[Seat, str]:
        """What a player says aloud by this event, to stand beside their name."""
        return {}

    def _presence(self, event: Event) -> str | None:
        match event:
            case lines.Away(name):
                return _("{name} has lost the connection.").format(name=name)
            case lines.Back(name):
                return _("{name} is back.").format(name=name)
            case lines.Abandoned(name):
                return _("{name} has left. A bot finishes the deal.").format(name=name)
            case lines.Waits(name) if name == self.model.me:
                return self.why_sitting_out()
            case lines.Waits(name):
                return _("{name} plays from the next deal.").format(name=name)
            case lines.StoodIn(name) if name != self.model.me:
                return _("A stand-in moves for {name}.").format(name=name)
        return None

    def _words_of(self, answer: Answer) -> Path:
        return tuple(map(self._pick, answer_text(answer).split()))

    def _pick(self, word: str) -> Pick:
        with contextlib.suppress(ValueError):
            return read_integer(word)
        with contextlib.suppress(ValueError):
            card = Card.parse(word)
            return card if card in self.model.hand else sign(card)
        return word


class GameWording(Wording, Generic[V]):
    """The words of a game whose view is a `V`."""

    @property
    def view(self) -> V:
        return cast(V, self.model.view or self.model.blank_view())

    def paths(self, answer: Answer) -> Iterable[Path]:
        return [(self.answer(answer),)]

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


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


def _reason(why: str) -> str:
    """A server's `rule` or `rule: detail`. A detail may be another rule, or be free text."""
    return ": ".join(map(_, why.split(": ", 1)))


def _is_card(pick: Pick) -> bool:
    return isinstance(pick, Card)


def _raw(line: str) -> str:
    return _with_signs(line.removeprefix("ginf ").removeprefix("server "))


def _with_signs(line: str) -> str:
    def shown(word: str) -> str:
        try:
            return sign(Card.parse(word))
        except ValueError:
            return word

    return " ".join(map(shown, line.split()))
