"""The words that the variants of Mariáš share."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, TypeVar

from marias.games import PACK, Answer, Card, Event, Rank, Seat, Suit, in_order
from marias.games.marias_core import answers, events
from marias.games.marias_core.contract import Flek, GameType, HigherGame, Part, Side, Stake
from marias.games.marias_core.view import MariasView
from marias.presenters.contract import (
    as_announced,
    contract_text,
    contract_title,
    flek_text,
    game_name,
    stake_name,
)
from marias.presenters.display import (
    CardRow,
    Centre,
    LaidCard,
    Note,
    Pick,
    Picks,
    Plate,
    TrickCentre,
)
from marias.presenters.marias_bill import TOTALS, MariasBillPresenter
from marias.presenters.presenter import CZECH, RANKS
from marias.presenters.signs import sign, signs
from marias.presenters.words import capital
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import N_, _, ngettext, pgettext

V = TypeVar("V", bound=MariasView)

_QUESTIONS = {
    "rotate": N_("Cut the pack. How many cards do you lift?"),
    "trumf": N_("Pick a card. Its suit will be trumps."),
    "talon": N_("Pick two cards for the talon."),
    "gameType": N_("What do you play?"),
    "betlType": N_("Will you take no trick (betl) or every trick (durch)?"),
    "vys": N_("Do you double?"),
}
_SENTENCES: dict[type[Event], str] = {
    events.PackCut: N_("{name} cuts the pack."),
    events.TrumpPicked: N_("{name} picks trumps."),
    events.YouPicked: N_("You picked {card}."),
    events.Passed: N_("{name} passes."),
    events.TalonTaken: N_("The talon held {cards}."),
    events.YouDiscarded: N_("You laid {cards} aside."),
    events.TrumpsAre: N_("Trumps are {suit}."),
    events.CardShown: N_("{name} shows {card}."),
    events.CardPlayed: N_("{name} plays {card}."),
    events.MarriageAnnounced: N_("{name} announces {points} in {suit}."),
    events.NotPlayed: N_("The deal is not played out."),
    events.Forfeited: N_("{name} forfeits the deal."),
    events.Totals: TOTALS,
}


_TEN_HIGH = (*RANKS[:3], *RANKS[4:7], Rank.TEN, Rank.ESO)
_TALON_SIZE = 2
_DURATIONS: dict[type[Event], float] = {
    events.CardPlayed: 0.35,
    events.TrickTaken: 1.0,
    **dict.fromkeys((events.TrickBegun, events.TrickEnded, events.Billed, events.PlayersAre), 0),
}


class MariasPresenter(MariasBillPresenter[V]):
    hand_size: ClassVar[int] = 10

    @classmethod
    def contract_name(cls, word: str) -> str:
        return contract_title(word)

    @classmethod
    def value_name(cls, key: str, value: str) -> str:
        phrases = {
            ("play", "flek"): pgettext("when to play", "flek"),
            ("play", "re"): pgettext("when to play", "re"),
            ("shuffle", "first"): pgettext("when to shuffle", "first"),
        }
        return phrases.get((key, value)) or super().value_name(key, value)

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
        if not view.tricks and view.trick is None:
            return Plate(seat, name, role, remark=self.remark_of(seat), cards=cards)
        notes = [Note(self.takings(seat))]
        own = [each for each in view.marriages if each.seat == seat]
        if len(own) == 1:
            notes.append(Note(f"+{own[0].points} {sign(own[0].suit)}", "good"))
        elif own:
            notes.append(Note(" ".join(f"+{each.points}" for each in own), "good"))
        return Plate(seat, name, role, tuple(notes), cards=cards)

    def cards(self, seat: Seat) -> tuple[Card | None, ...]:
        view, turn = self.view, self.model.turn
        if not self.model.in_deal or (turn and turn.question == "rotate"):
            return ()
        return (None,) * (self.hand_size - len(view.tricks) - (seat in (view.trick or ())))

    def centre(self) -> Centre:
        view = self.view
        if view.trick:
            return TrickCentre(tuple(map(LaidCard, view.trick, view.trick.values())))
        if view.tricks or view.trick is not None:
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

    def takings(self, seat: Seat) -> str:
        view = self.view
        count = sum(trick.winner == seat for trick in view.tricks)
        tricks = ngettext("{count} trick", "{count} tricks", count).format(count=count)
        if view.trumps is None:
            return tricks
        return _("{tricks}, {points} pts").format(
            tricks=tricks, points=view.trick_points.get(seat, 0)
        )

    def prompt(self, question: OpenQuestion, picked: Picks = ()) -> str:
        if question.word == "put":
            return _("Your turn: play a card.") if self.view.trick else _("Your turn: lead a card.")
        if question.word == "talon" and picked:
            return _("Pick one more card.") if len(picked) == 1 else _("Lay these two aside?")
        if question.word in _QUESTIONS:
            return _(_QUESTIONS[question.word])
        return super().prompt(question)

    def label(self, answer: Answer) -> str:
        match answer:
            case answers.Cut(count):
                return ngettext("Cut {count} card", "Cut {count} cards", count).format(count=count)
            case answers.PickTrump(card) | answers.Put(card):
                return sign(card)
            case answers.Discard():
                return _("Discard {cards}").format(cards=signs(answer.cards))
            case answers.Pass():
                return _("Pass")
            case answers.Double(Flek.NO):
                return pgettext("no flek", "Pass")
            case answers.NameGame(game):
                return capital(self._game(game, self.model.seat))
            case answers.NameHigherGame(higher):
                return capital(higher_name(higher))
            case answers.Double(flek) if self.view.contract:
                return capital(flek_text(self.view.contract, flek, ahead=1))
        return super().label(answer)

    def paths(self, answer: Answer) -> Iterable[Picks]:
        match answer:
            case answers.Cut(count):
                return [(count,)]
            case answers.Discard(first, second):
                return [(first, second, self.label(answer)), (second, first, self.label(answer))]
        return super().paths(answer)

    def suggested(self, question: OpenQuestion) -> Pick | None:
        middle = question.answers[len(question.answers) // 2]
        return middle.count if isinstance(middle, answers.Cut) else None

    def part_name(self, part: str) -> str:
        stake = self._stake(part)
        return (
            stake_name(stake)
            if stake
            else contract_title("normal" if part == Part.HRA else part.lower())
        )

    def defends(self, part: str, answer: Answer) -> bool:
        stake, seat = self._stake(part), self.model.seat
        side = None if seat is None else self.side(seat)
        if stake is not None:
            return side is stake.owner.other
        return not (answer.bold or self.view.leader == seat or side is Side.DECLARER)

    def _stake(self, part: str) -> Stake | None:
        stakes = self.view.contract.stakes if self.view.contract else ()
        return next((stake for stake in stakes if stake.part == part), None)

    def advantages(self, better: Answer, answer: Answer) -> Iterable[str]:
        if not (isinstance(answer, answers.Discard) and isinstance(better, answers.Discard)):
            return
        view = self.view
        if view.contract is not None and view.contract.trumps is None:
            return
        lost = [card for card in answer.cards if card not in better.cards]
        for suit in Suit:
            pair = {Card(suit, Rank.KRAL), Card(suit, Rank.SVRSEK)}
            if pair.intersection(lost) and pair <= set(view.hand).difference(better.cards):
                yield _("It keeps the marriage in {suit}.").format(suit=sign(suit))

    def duration(self, event: Event) -> float:
        return _DURATIONS.get(type(event), 0.45 if super().duration(event) else 0)

    def brisk_duration(self, event: Event) -> float:
        """Only a full trick leaves the felt. A card or a remark stays in sight by itself."""
        return super().brisk_duration(event) if isinstance(event, events.TrickTaken) else 0

    def sentence(self, event: Event) -> str | None:
        if isinstance(event, events.Forfeited) and self.model.match.shortcut:
            return None
        if type(event) in _SENTENCES:
            return self.say(_(_SENTENCES[type(event)]), event)
        match event:
            case events.Discarded(seat) if seat != self.model.seat:
                return self.say(_("{name} lays the talon aside."), event)
            case events.GameNamed() | events.HigherGameNamed():
                game = as_announced(self.remark(event)[event.seat])
                return self.say(_("{name} announces {game}."), event, game=game)
            case events.Doubled(_, Flek.NO):
                return self.say(pgettext("no flek", "{name} passes."), event)
            case events.Doubled(seat) if said := self.remark(event):
                return self.say(_("{name}: {flek}!"), event, flek=said[seat])
            case events.TrickTaken(_, points):
                plain, worth = _("{name} takes the trick."), _("{name} takes {points} points.")
                return self.say(worth if points else plain, event)
            case events.Billed():
                row = self.bill_row(event)
                return f"{row.label}: {row.amount}"
            case events.Ended():
                return f"{self.outcome()}."
        return None

    def remark(self, event: Event) -> Mapping[Seat, str]:
        match event:
            case events.Passed(seat):
                return {seat: _("pass")}
            case events.Doubled(seat, Flek.NO):
                return {seat: pgettext("no flek", "pass")}
            case events.Doubled(seat, flek) if self.view.contract:
                return {seat: flek_text(self.view.contract, flek, ahead=0)}
            case events.GameNamed(seat, game):
                return {seat: self._game(game, seat)}
            case events.HigherGameNamed(seat, higher):
                return {seat: higher_name(higher)}
        return {}

    def _game(self, game: GameType, speaker: Seat | None) -> str:
        return game_name(game, (None if speaker is None else self.side(speaker)) or Side.DECLARER)


def higher_name(game: HigherGame) -> str:
    return contract_title(game)
