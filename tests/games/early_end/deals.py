"""Seeded deals of every contract, dealt and played so that many of them last to the end."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from marias.games import PACK, Card, Rank, Rules, Seat, Setup, Shuffle, Suit
from marias.games.game import AnyGame
from marias.games.krizovy import KRIZOVY
from marias.games.licitovany import LICITOVANY
from marias.games.marias_core.answers import Put
from marias.games.marias_core.contract import Part
from marias.games.marias_core.tricks import strengths
from marias.games.voleny import VOLENY
from marias.protocol.codec import answer_text
from tests.games.marias_table import meek_answers


def _even(card):
    return 0


def _low(card):
    return -strengths(None)[card] / 5


def _high(card):
    return strengths(None)[card] / 3


def _long_in_two_suits(card):
    return (card.suit in (Suit.KULE, Suit.ZALUDY)) * (0.3 + (card.rank is Rank.SEVEN))


class Kind(NamedTuple):
    game: AnyGame
    wish: str = ""
    """Said whenever it can be."""
    favour: object = _even
    """How much likelier a card is to be the forhont's."""


KINDS = {
    "voleny": Kind(VOLENY),
    "voleny-sto": Kind(VOLENY, "gameType sto"),
    "voleny-sedma": Kind(VOLENY, "gameType sedma"),
    "voleny-betl": Kind(VOLENY, "betlType betl", _low),
    "voleny-durch": Kind(VOLENY, "betlType durch", _high),
    "licitovany": Kind(LICITOVANY, "announce 1 kule", _long_in_two_suits),
    "licitovany-stosedma": Kind(LICITOVANY, "raise 4 kule"),
    "licitovany-betl": Kind(LICITOVANY, "raise 7", _low),
    "licitovany-dvesedmy": Kind(LICITOVANY, "raise 9 kule zaludy", _long_in_two_suits),
    "licitovany-dvesedmysto": Kind(LICITOVANY, "raise 10 kule zaludy", _long_in_two_suits),
    "krizovy": Kind(KRIZOVY),
    "krizovy-sedma": Kind(KRIZOVY, "gameType sedma"),
    "krizovy-betl": Kind(KRIZOVY, "higher betl", _low),
    "krizovy-durch": Kind(KRIZOVY, "higher durch", _high),
}
OPTIONS = (
    "marriage_card=svrsek",
    "must_flek=yes",
    "quiet_sedma=9",
    "lost_sto_marriages=no",
    "limit=12",
)
VOLENY_OPTIONS = ("hundred_marriage=first", "hundred_scale=doubling", "stosedma_at_once=yes")


@dataclass(frozen=True)
class Course:
    """A deal as far as its `moves` go."""

    game: AnyGame
    rules: Rules
    hands: tuple[tuple[Card, ...], ...]
    moves: tuple = ()

    def then(self, *moves):
        return replace(self, moves=(*self.moves, *moves))

    def deal(self):
        seats = tuple(map(Seat, range(self.rules.seats)))
        deal = self.game.deal(self.rules, Setup(seats, Shuffle(b""), prepared=self.hands))
        for move in self.moves:
            deal.apply(deal.question and deal.question.seat, move)
        return deal

    def heard_by(self, seat):
        notices = self.deal().take_notices()
        return [event for event, audience in notices if audience is None or seat in audience]

    def view(self, seat):
        view = self.game.view(self.rules, seat)
        for event in self.heard_by(seat):
            view.see(event)
        return view


def turns(name, seed):
    """The course so far, and the deal itself, whenever a card is asked for."""
    kind, random = KINDS[name], Random(f"{name} {seed}")
    options = OPTIONS + VOLENY_OPTIONS * (kind.game is VOLENY)
    rules = kind.game.rules.parse(["play=always", *(o for o in options if random.random() < 0.4)])
    pack = iter(sorted(PACK, key=lambda card: random.random() - kind.favour(card)))
    first, *others = kind.game.prepared_sizes
    own = random.sample([next(pack) for _ in range(first)], first)
    rest = iter(random.sample(list(pack), len(PACK) - first))
    hands = (tuple(own), *(tuple(next(rest) for _ in range(size)) for size in others))
    course = Course(kind.game, rules, hands)
    deal = course.deal()
    while deal.question:
        if deal.question.word == "put":
            yield course, deal
        move = _move(kind, deal, random)
        deal.apply(deal.question.seat, move)
        course = course.then(move)


def _move(kind, deal, random):
    question = deal.question
    if question.word == "put":
        if deal.contract.main.part is Part.BETL and question.seat == deal.contract.declarer:
            return _ducking(question.answers, deal.trick)
        return random.choice(question.answers)
    wishes = [kind.wish]
    if question.word == "trumf" and kind.wish.startswith("betlType"):
        wishes.append("barva spatna")
    wished = [answer for answer in question.answers if answer_text(answer) in wishes]
    is_free = question.word == "vys" and random.random() < 0.2
    return random.choice(wished or (not is_free and meek_answers(question)) or question.answers)


def _ducking(answers: tuple[Put, ...], trick):
    follows = not trick or answers[0].card.suit is trick[0].suit
    return (min if follows else max)(answers, key=lambda put: strengths(None)[put.card])
