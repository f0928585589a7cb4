"""A set of puzzles from the bots' play against themselves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from random import Random
from typing import NamedTuple

from marias.arena.entrants import InnerBot
from marias.arena.play import PlayedDeal, play_out
from marias.bots.coach import expert_of
from marias.bots.decisions import view_after
from marias.bots.hints import FEWEST_POINTS, SMALLEST_CHANCE
from marias.bots.marias_core.style import LOOSE
from marias.bots.puzzles import Clarity, KnownDecision, keeps_its_answer, puzzle_of
from marias.bots.sparring import in_style, sparring_partners
from marias.games import Rules, Seat, Setup, Shuffle
from marias.games.marias_core.contract import HigherGame
from marias.games.marias_core.view import MariasView
from marias.plugin import GamePlugin
from marias.protocol.coach import FLEK, POINTS
from marias.protocol.codec import answer_text
from marias.protocol.puzzle import Puzzle, Topic

TOPICS = {
    "voleny": set(Topic) - {Topic.BID},
    "licitovany": set(Topic) - {Topic.PICK},
    "krizovy": set(Topic) - {Topic.BID, Topic.DISCARD},
}
"""In the order in which a newcomer meets the games."""
CLARITY = Clarity(opinions=8, least_lead=0.4, deviations=4.5)
CONFIRMATIONS = 8
DEALS_A_PUZZLE = 200
"""The search gives up on a rare topic after so many deals for each puzzle that is wanted of it."""

_PLAYING_EFFORT = 0.05
_FIRST_LOOK = CLARITY._replace(opinions=1, effort=0.1)
_OBVIOUS_LEAD, _OBVIOUS_IN_A_BETL = 5, 15
_ABOUT_THE_STAKE = (Topic.BID, Topic.CONTRACT, Topic.FLEK)
"""Here the chance to win is the reason, even if no answer changes it."""
_LATER_GAME = 0.3
"""So much of one game's puzzles comes before the first of the next game."""


class Found(NamedTuple):
    puzzle: Puzzle
    difficulty: float


def search(plugin: GamePlugin, each: int, seed: str) -> Iterator[Found]:
    """So many puzzles of each of the game's topics, and at most one of each from a deal."""
    game, rules = plugin.game, plugin.game.rules.parse()
    wanted = dict.fromkeys(TOPICS[game.name], each)
    for number in range(each * DEALS_A_PUZZLE):
        topics = {topic for topic, count in wanted.items() if count}
        if not topics:
            return
        dice = f"{seed} {game.name} {number}"
        only_betl = topics == {Topic.BETL}
        played = _self_play(plugin, rules, dice, daring=only_betl)
        if only_betl and played.result.contract not in tuple(HigherGame):
            continue
        decisions = list(_decisions(plugin, rules, played))
        random = Random(dice)
        random.shuffle(decisions)
        for decision in decisions:
            if decision.topic in topics and (found := _examine(decision, random)):
                topics.remove(decision.topic)
                wanted[decision.topic] -= 1
                yield found


def easiest_first(found: Iterable[Found]) -> list[Puzzle]:
    """Each topic goes from its easiest to its hardest, and the topics take turns."""
    kinds: dict[tuple[str, Topic], list[Puzzle]] = defaultdict(list)
    for puzzle, _ in sorted(found, key=lambda each: each.difficulty):
        kinds[puzzle.game, puzzle.topic].append(puzzle)
    placed = (
        (rank / len(puzzles) + _LATER_GAME * list(TOPICS).index(game), puzzle)
        for (game, _), puzzles in kinds.items()
        for rank, puzzle in enumerate(puzzles)
    )
    return [puzzle for _, puzzle in sorted(placed, key=lambda pair: pair[0])]


def _self_play(plugin: GamePlugin, rules: Rules, dice: str, daring: bool) -> PlayedDeal:
    """The strong bot seldom risks a betl, so `daring` deals are left to a looser one."""
    seats = tuple(map(Seat, range(rules.seats)))
    bot = InnerBot.thinking(expert_of(plugin).think, _PLAYING_EFFORT)
    if daring:
        bot = InnerBot.of(in_style(plugin.game.name, LOOSE))
    deal = plugin.game.deal(rules, Setup(seats, Shuffle(dice.encode())))
    with ExitStack() as stack:
        players = {seat: stack.enter_context(bot(plugin.game, rules, seat)) for seat in seats}
        return play_out(deal, players, dice)


def _decisions(plugin: GamePlugin, rules: Rules, played: PlayedDeal) -> Iterator[KnownDecision]:
    settings = rules.settings()
    for seat in map(Seat, range(rules.seats)):
        for move in played.choices(seat):
            heard = tuple(played.heard(seat, move))
            view = view_after(heard, plugin.game, rules, seat)
            assert isinstance(view, MariasView)
            yield KnownDecision(plugin, settings, heard, move.question, view)


def _examine(decision: KnownDecision, random: Random) -> Found | None:
    plugin, _, _, question, view = decision
    bots = sparring_partners(plugin.game.name).values()
    by_rule = [answer_text(bot(view, question, random)) for bot in bots]

    def look(clarity: Clarity) -> Found | None:
        puzzle = puzzle_of(decision, random, clarity)
        if puzzle is None or not _has_a_reason(puzzle):
            return None
        difficulty = _difficulty(puzzle, decision, by_rule)
        return None if difficulty is None else Found(puzzle, difficulty)

    # A first look spares most decisions the other opinions.
    if not look(_FIRST_LOOK) or not (found := look(CLARITY)):
        return None
    is_confirmed = all(keeps_its_answer(found.puzzle, plugin, random) for _ in range(CONFIRMATIONS))
    return found if is_confirmed else None


def _has_a_reason(puzzle: Puzzle) -> bool:
    """Whether the coach has more to say than that one answer pays better."""
    best, rival = puzzle.best.figures, puzzle.runner_up.figures
    if puzzle.topic in _ABOUT_THE_STAKE or best.keys() != rival.keys():
        return True
    gains = {what: round(best[what] - rival[what], 2) for what in best.keys() - {FLEK}}
    return (
        gains.pop(POINTS, 0) >= FEWEST_POINTS or max(gains.values(), default=0) >= SMALLEST_CHANCE
    )


def _difficulty(puzzle: Puzzle, decision: KnownDecision, by_rule: Sequence[str]) -> float | None:
    """Harder if rules of thumb fail, a guess would too, or the lead is small. `None` is trivial."""
    right = {answer.text for answer in puzzle.answers if answer.is_right}
    wrong = [answer for answer in decision.question.answers if answer_text(answer) not in right]
    lead = puzzle.best.money - puzzle.runner_up.money
    misled = sum(text not in right for text in by_rule) / len(by_rule)
    bad_guess = len(wrong) / len(puzzle.answers)
    only_declines = all(answer.bold for answer in wrong)
    is_far_ahead = lead >= (_OBVIOUS_IN_A_BETL if puzzle.topic is Topic.BETL else _OBVIOUS_LEAD)
    is_obvious = only_declines or is_far_ahead or len(wrong) == len(right)
    if len(wrong) < len(right) or (is_obvious and not misled):
        return None
    return 2 * misled + bad_guess + 1 / (1 + lead)
