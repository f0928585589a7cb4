"""One battery of checks that every game must pass. It is public, for games in other packages.

@given(seed=integers(), settings=...)
def test_the_battery(seed, settings):
    check_game(MY_GAME, MY_GAME.rules.parse(settings), seed)
"""

import json
import warnings
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from marias.bots import Strategy, play_at_random
from marias.games import PACK, Answer, Card, Deal, Notice, Refusal, Rules, Seat, Setup, Shuffle
from marias.games.game import AnyGame
from marias.games.options import Number
from marias.presenters.checks import check_presenter
from marias.protocol.codec import answer_text, codec_of, options_of
from marias.protocol.content import MAX_NAME, MAX_SERVER_LINE
from marias.protocol.grammar import render
from marias.protocol.table import TERM_KEYS, describe_clash

__all__ = ["check_game", "check_presenter", "random_rules"]

MAX_MOVES = 5000
_COMINGS_AND_GOINGS = 0.04
_BRANCHES_A_DEAL = 3

Move = Callable[[Deal], object]


def random_rules(game: AnyGame, random: Random) -> Any:
    """Any possible mix of the game's options."""
    while True:
        settings = []
        for key, (_, kind, _) in game.rules.declared().items():
            words = [word for word in kind.allowed if ".." not in word]
            if isinstance(kind, Number):
                words.append(str(random.randint(kind.low, min(kind.high, kind.low + 40))))
            if random.random() < 0.6:
                settings.append(f"{key}={random.choice(words)}")
        try:
            return game.rules.parse(settings)
        except Refusal:
            continue


def check_game(
    game: AnyGame,
    rules: Rules,
    seed: int,
    *,
    deals: int = 3,
    zero_sum: bool = True,
    strategy: Strategy = play_at_random,
) -> None:
    """Play some deals in a row, and raise `AssertionError` at the first broken promise.

    Cards are conserved. A legal answer always exists. Every listed answer is accepted and no
    other. Scores sum to zero. A replay gives the same state. No seat is told a hidden card. Each
    view holds its seat's hand. Every message survives the wire. In a `drop_in` game all this holds
    while players come and go.
    """
    for key in TERM_KEYS & game.rules.declared().keys():
        warnings.warn(describe_clash(game.name, key), stacklevel=2)
    random = Random(seed)
    assert game.rules.parse(rules.settings()) == rules, "the rules do not survive being stored"
    count = random.randint(game.players_needed(rules), rules.seats)
    seated = set(map(Seat, random.sample(range(rules.seats), count)))
    carried, stayed = None, set[Seat]()
    for _ in range(deals):
        while len(seated) < game.players_needed(rules):
            seated.add(Seat(random.randrange(rules.seats)))
        players = tuple(sorted(seated))
        setup = Setup(players, Shuffle(b""), carried, tuple(sorted(seated - stayed)))
        trial = _Trial(game, rules, setup, random, strategy)
        result = trial.play_out()
        assert not zero_sum or trial.settled + sum(result.payments.values()) == 0, "not zero-sum"
        assert set(result.payments) <= trial.playing, "a payment names a seat that has left"
        carried = json.loads(json.dumps(result.carried))
        seated, stayed = trial.seated, trial.playing


class _Trial:
    """One deal, checked after every move."""

    def __init__(
        self, game: AnyGame, rules: Rules, setup: Setup, random: Random, strategy: Strategy
    ) -> None:
        self.game, self.rules, self.random, self.strategy = game, rules, random, strategy
        self.setup, self.seed = setup, random.randbytes(8)
        self.deal = self._new_deal()
        self.seated, self.playing = set(setup.players), set(setup.players)
        self.names = {Seat(n): f"{n}".rjust(MAX_NAME, "ř") for n in range(rules.seats)}
        self.views = {seat: game.view(rules, seat) for seat in (None, *setup.players)}
        self.known: dict[Seat | None, set[Card]] = {seat: set() for seat in self.views}
        self.moves: list[Move] = []
        self.told: list[Notice] = []
        self.offered: dict[Answer, None] = {}
        self.settled = 0

    def play_out(self) -> Any:
        self._check_state()
        branches = 0
        while (question := self.deal.question) is not None:
            assert len(self.moves) < MAX_MOVES, "the deal does not end"
            assert question.answers, f"{question.word} has no legal answer"
            assert question.seat in self.playing, "a seat outside the deal is asked"
            self._check_refusals()
            if branches < _BRANCHES_A_DEAL and self.random.random() < 0.1:
                branches += 1
                for answer in question.answers:
                    self._replayed().apply(question.seat, answer)
            if self.game.drop_in and self.random.random() < _COMINGS_AND_GOINGS:
                self._come_or_go(Seat(self.random.randrange(self.rules.seats)))
            else:
                self._say(
                    question.seat, self.strategy(self.views[question.seat], question, self.random)
                )
            self._check_state()
        replayed = self._replayed()
        assert replayed.take_notices() == self.told, "a replay tells something else"
        assert (replayed.layout(), replayed.result) == (self.deal.layout(), self.deal.result)
        assert self.deal.result is not None, "there is neither a question nor a result"
        return self.deal.result

    def _new_deal(self) -> Deal:
        return self.game.deal(self.rules, replace(self.setup, shuffle=Shuffle(self.seed)))

    def _say(self, seat: Seat, answer: Answer) -> None:
        self.moves.append(lambda deal: deal.apply(seat, answer))
        self.deal.apply(seat, answer)

    def _come_or_go(self, seat: Seat) -> None:
        if seat not in self.seated:
            self.seated.add(seat)
            self.views[seat], self.known[seat] = (
                self.game.view(self.rules, seat),
                set(self.known[None]),
            )
            for event, audience in self.told:
                if audience is None:
                    self.views[seat].see(event)
            self.moves.append(lambda deal: deal.join(seat))
            if self.deal.join(seat):
                self.playing.add(seat)
            return
        self.seated.remove(seat)
        del self.views[seat], self.known[seat]
        if seat in self.playing:
            self.playing.remove(seat)
            self.moves.append(lambda deal: deal.leave(seat))
            self.settled += self.deal.leave(seat)

    def _replayed(self) -> Deal:
        deal = self._new_deal()
        for move in self.moves:
            move(deal)
        return deal

    def _check_refusals(self) -> None:
        """Answers offered earlier in the deal are the likeliest to be let through by mistake."""
        question, layout = self.deal.question, repr(self.deal.layout())
        assert question is not None
        codec, options = codec_of(self.game), options_of(question.answers)
        assert len(render(options).encode()) <= MAX_SERVER_LINE, "the options do not fit a line"
        assert codec.parse_options(options) == question.answers, "an answer changes on the wire"
        self.offered.update(dict.fromkeys(question.answers))
        tries = [(seat, question.answers[0]) for seat in self.seated - {question.seat}]
        others = [answer for answer in self.offered if answer not in set(question.answers)]
        tries += [(question.seat, a) for a in self.random.sample(others, min(8, len(others)))]
        for seat, answer in tries:
            try:
                self.deal.apply(seat, answer)
            except Refusal:
                continue
            raise AssertionError(f"seat {seat} was not offered {answer_text(answer)!r}")
        unchanged = self.deal.question == question and repr(self.deal.layout()) == layout
        assert unchanged, "a refusal changed the deal"
        assert not self.deal.take_notices(), "a refusal told something"

    def _check_state(self) -> None:
        hands, face_down, face_up, shown = self.deal.layout()
        everywhere = [*face_down, *face_up, *(card for hand in hands.values() for card in hand)]
        assert sorted(everywhere) == sorted(PACK), "cards are not conserved"
        for seat, cards in self.known.items():
            cards.update(face_up, shown, () if seat is None else hands.get(seat, ()))
        for notice in self.deal.take_notices():
            self._check_notice(notice)
        for seat in self.playing:
            assert sorted(self.views[seat].hand) == sorted(hands.get(seat, ())), "a view is wrong"

    def _check_notice(self, notice: Notice) -> None:
        self.told.append(notice)
        line = render(notice.event, self.names)
        assert len(line.encode()) <= MAX_SERVER_LINE, "an event does not fit a line"
        assert codec_of(self.game).parse_event(line, self.names) == notice.event, line
        named = {card for card in PACK if str(card) in line}
        for seat, view in self.views.items():
            if notice.audience is None or seat in notice.audience:
                assert named <= self.known[seat], f"seat {seat} is told a hidden card: {line}"
                view.see(notice.event)
