"""Deals of Mariáš as text.

A word such as `kAT7` is short for some cards of one suit. The suits are c(ervene), k(ule),
z(aludy) and l(isty, for zelene), and the ranks 7 8 9 T J Q K A. The players are F, M, D and the
sitter S, and in křížový the forhont F and those to the left, opposite and to the right: L, O, R.
"""

import re

import pytest

from marias.games import PACK, Card, Rank, Refusal, Seat, Setup, Shuffle, Suit
from marias.games.krizovy import KRIZOVY
from marias.games.licitovany import LICITOVANY
from marias.games.voleny import VOLENY
from marias.protocol.codec import answer_text, codec_of
from marias.protocol.grammar import render

SPECTATOR = "spectator"
GAMES = [VOLENY, LICITOVANY, KRIZOVY]
TABLES = [(VOLENY, 3), (VOLENY, 4), (LICITOVANY, 3), (LICITOVANY, 4), (KRIZOVY, 4)]

_SUITS = dict(zip("ckzl", Suit, strict=True))
_RANKS = dict(zip("789TJQKA", Rank, strict=True))
_SHORT = re.compile(r"\b([ckzl])([789TJQKA]+)\b")


def name_of(value):
    """A game's name, as the id of a test."""
    return getattr(value, "name", None)


def spelled(text):
    """The text with its short cards written out."""
    return _SHORT.sub(
        lambda short: " ".join(f"{_SUITS[short[1]]}:{_RANKS[rank]}" for rank in short[2]), text
    )


def cards(text):
    return [Card.parse(word) for word in spelled(text).split()]


def in_red(text):
    """The text with kule and červené exchanged."""
    other = {"k": "c", "c": "k"}
    text = _SHORT.sub(lambda short: other.get(short[1], short[1]) + short[2], text)
    return text.replace("kule", "cervene")


def meek_answers(question):
    return [answer for answer in question.answers if not answer.bold]


def mostly_meek(view, question, random):
    """Uniform choices would turn nearly every deal into a durch or dvě sedmy."""
    meek = meek_answers(question)
    forced = len(question.answers) == 1 or (
        question.word == "vys" and view and view.rules.must_flek
    )
    assert meek or forced, "a stand-in has no answer"
    return random.choice(meek if meek and random.random() < 0.75 else question.answers)


class Table:
    """One deal, already cut, and all that each player has heard. Hands are `|`-separated."""

    def __init__(self, game, hands="", rules="", *, seed=b"", carried=None, cut=True):
        self.game, self.rules = game, game.rules.parse(rules.split())
        letters = "FLOR" if game is KRIZOVY else "FMDS"[: self.rules.seats]
        self.names = {Seat(number): letter for number, letter in enumerate(letters)}
        self.seats = {letter: seat for seat, letter in self.names.items()}
        prepared = tuple(tuple(cards(hand)) for hand in hands.split("|")) if hands else None
        if prepared:
            assert tuple(map(len, prepared)) == game.prepared_sizes
            assert sorted(sum(prepared, ())) == sorted(PACK)
        setup = Setup(tuple(self.names), Shuffle(seed), carried, prepared=prepared)
        self.deal = game.deal(self.rules, setup)
        self.views = {name: game.view(self.rules, seat) for name, seat in self.seats.items()}
        self.views[SPECTATOR] = game.view(self.rules, None)
        self.heard = {name: [] for name in self.views}
        self._turns = []
        self._listen()
        if cut:
            self.say("rotate 2")

    @property
    def asked(self):
        """Who is asked what, such as `M vys`."""
        question = self.deal.question
        return question and f"{self.names[question.seat]} {question.word}"

    @property
    def options(self):
        return [answer_text(answer) for answer in self.deal.question.answers]

    @property
    def payments(self):
        return {self.names[seat]: amount for seat, amount in self.deal.result.payments.items()}

    @property
    def bill(self):
        return {str(item.item): item.amount for item in self.views[SPECTATOR].bill}

    def lines(self, name=SPECTATOR):
        return [render(event, self.names) for event in self.heard[name]]

    def classic_lines(self, name):
        return [render(event, self.names) for event in self.heard[name] if event.classic]

    def knowledge(self, name):
        """All that `name` was told, with every turn, and the options of its own."""
        turns = [(asked, answers if asked[0] == name else ()) for asked, answers in self._turns]
        return self.lines(name), turns

    def say(self, moves):
        """Make `;`-separated moves. One that starts with a name checks whose turn it is."""
        for move in filter(None, map(str.strip, spelled(moves).split(";"))):
            name, _, rest = move.partition(" ")
            if name in self.seats:
                assert self.asked[0] == name, f"{move!r} does not answer {self.asked!r}"
                move = rest
            self.answer(codec_of(self.game).parse_answer(move))
        return self

    def answer(self, answer):
        self.deal.apply(self.deal.question.seat, answer)
        self._listen()

    def put(self, text):
        return self.say(";".join(f"put {card}" for card in cards(text)))

    def play_on(self, preferred="", tricks=None):
        """Raise nothing, and play the first legal card of `preferred`, or else of the hand."""
        wishes = [f"put {card}" for card in cards(preferred)]
        while self.deal.question and len(self.views[SPECTATOR].tricks) != tricks:
            meek = [answer_text(answer) for answer in meek_answers(self.deal.question)]
            self.say(next((wish for wish in wishes if wish in meek), meek[0]))
        return self

    def refusal(self, move):
        """The code of the rule that forbids a move."""
        with pytest.raises(Refusal) as refused:
            self.say(move)
        return refused.value.rule.code

    def forfeit(self, name):
        self.deal.forfeit(self.seats[name])
        self._listen()
        return self

    def _listen(self):
        for event, audience in self.deal.take_notices():
            for name, view in self.views.items():
                if audience is None or view.seat in audience:
                    view.see(event)
                    self.heard[name].append(event)
        if self.asked:
            self._turns.append((self.asked, self.deal.question.answers))
