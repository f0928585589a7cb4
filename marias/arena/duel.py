"""One duplicate deal: all B, and then the same cards with A in each seat."""

from collections.abc import Generator, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from marias.arena import luck
from marias.arena.calibration import Promise, promises_in
from marias.arena.conduct import Conduct, conduct_in
from marias.arena.entrants import InnerBot
from marias.arena.play import CUT, Overrule, PlayedDeal, play_out
from marias.arena.player import ArenaError, Entrant, Player
from marias.arena.sampling import CardSampler
from marias.arena.saving import record_of
from marias.bots import Advisor, Hindsight, OpenHands
from marias.bots.sparring import sparring_partners
from marias.games import Answer, Question, Rules, Seat, Setup, Shuffle, View
from marias.games.game import AnyGame

Players = Mapping[Seat, Player]


@dataclass(frozen=True)
class Duel:
    game: AnyGame
    rules: Rules
    a: Entrant
    b: Entrant
    seed: int
    hindsight: Hindsight | None = None
    """With it, a duel of Mariáš is sharp: it samples the card play and takes out luck."""
    advise: Advisor | None = None
    """With it, each trial has the promises that this advisor makes for A's bids."""
    keeps_records: bool = False


class Trial(NamedTuple):
    """A in one seat of one deal. `role` and `contract` are from a rehearsal without A."""

    seat: Seat
    gain: float
    role: str
    contract: str
    conducts: tuple[Conduct, ...] = ()
    """One for each seat of this play."""
    promises: tuple[Promise, ...] = ()
    record: str = ""


Trials = tuple[Trial, ...]
"""One deal's, a trial for each seat."""


def play_duel(duel: Duel, numbers: Iterable[int]) -> Generator[Trials, None, None]:
    """Play the deals of these numbers. Each depends only on the duel and its own number."""
    with ExitStack() as stack:

        def seated(entrant: Entrant) -> Players:
            seats = map(Seat, range(duel.rules.seats))
            return {s: stack.enter_context(entrant(duel.game, duel.rules, s)) for s in seats}

        b = seated(duel.b)
        a = b if duel.a is duel.b else seated(duel.a)
        by_rule = sparring_partners(duel.game.name).get("normal")
        rehearsers = seated(InnerBot.of(by_rule)) if by_rule else b
        for number in numbers:
            try:
                trials = _DuplicateDeal(duel, number).trials(a, b, rehearsers)
            except ArenaError as error:
                raise ArenaError(f"deal {number + 1}: {error}") from None
            yield trials


class _DuplicateDeal:
    def __init__(self, duel: Duel, number: int) -> None:
        self._duel, self._seed = duel, f"{duel.seed} {number}"
        self._by_rule = sparring_partners(duel.game.name).get("normal")
        self._random = Random(f"{self._seed} arena")
        self._coin = self._random.random()

    def trials(self, a: Players, b: Players, rehearsers: Players) -> Trials:
        # Labels taken from the baseline would sort the deals by B's luck in it.
        rehearsal = self._play(rehearsers, _any_card if self._by_rule else None, " rehearsal")
        _, base = self._counted(b)
        trials = []
        for seat in b:
            play, payments = self._counted({**b, seat: a[seat]})
            gain = payments[seat] - base[seat]
            if seat == luck.FORHONT:
                gain -= self._luck(a, b, play)
            role, contract = _role(seat, rehearsal), rehearsal.result.contract
            conducts = tuple(conduct_in(play, each, payments[each]) for each in b)
            promises, record = self._promises(play, seat), self._record(play, seat)
            trials.append(Trial(seat, gain, role, contract, conducts, promises, record))
        return tuple(trials)

    def _play(self, players: Players, overrule: Overrule | None, dice: str = "") -> PlayedDeal:
        duel, setup = self._duel, Setup(tuple(players), Shuffle(self._seed.encode()))
        return play_out(duel.game.deal(duel.rules, setup), players, self._seed + dice, overrule)

    def _counted(self, players: Players) -> tuple[PlayedDeal, Mapping[Seat, float]]:
        duel = self._duel
        # Records and promises need the cards as the bots really play them.
        if duel.hindsight is None or duel.keeps_records or duel.advise is not None:
            play = self._play(players, None)
            return play, play.result.payments
        sampler = CardSampler(duel.hindsight, self._coin)
        play = self._play(players, sampler.overrule)
        return play, sampler.payments(play)

    def _luck(self, a: Players, b: Players, play: PlayedDeal) -> float:
        duel = self._duel
        # To a bot that sees all hands, no card lies at random.
        peeks = any(isinstance(bot, InnerBot) and bot.sees_hands for bot in (duel.a, duel.b))
        if duel.hindsight is None or peeks or duel.game.name not in luck.FIRST_PACKETS:
            return 0
        assert self._by_rule is not None
        openings = [self._opening({**b, luck.FORHONT: side[luck.FORHONT]}) for side in (a, b)]
        model = luck.Luck(duel.game, duel.rules, self._by_rule, duel.hindsight)
        return model.of(openings[0], openings[1], play.result.hands, self._random)

    def _opening(self, players: Players) -> luck.Opening:
        """A counted play would not do: whether the game is taken over depends on unseen cards."""
        moves = self._play(players, _only_the_opening).moves
        return [(move.question, move.answer) for move in moves if luck.is_opening(move.question)]

    def _promises(self, play: PlayedDeal, seat: Seat) -> tuple[Promise, ...]:
        duel = self._duel
        if duel.advise is None:
            return ()
        random = Random(f"{self._seed} {seat} promises")
        return tuple(promises_in(play, seat, duel.game, duel.rules, duel.advise, random))

    def _record(self, play: PlayedDeal, seat: Seat) -> str:
        duel = self._duel
        if not duel.keeps_records:
            return ""
        return record_of(play, seat, duel.game, duel.rules, self._seed).to_json()


def _any_card(view: View, question: Question, hands: OpenHands) -> Answer | None:
    return question.answers[0] if question.word == "put" else None


def _only_the_opening(view: View, question: Question, hands: OpenHands) -> Answer | None:
    return None if luck.is_opening(question) else luck.quiet_answer(question)


def _role(seat: Seat, play: PlayedDeal) -> str:
    if not play.result.declarers:
        return ""
    if seat in play.result.declarers:
        return "declarer"
    asked = {move.question.seat for move in play.moves if move.question.word != CUT}
    return "defender" if seat in asked else "idle"
