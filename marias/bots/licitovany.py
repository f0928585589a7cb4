"""The `normal` bot of licitovaný Mariáš."""

from collections.abc import Collection, Iterable, Iterator
from random import Random
from statistics import fmean

from marias.bots.marias_core import roles
from marias.bots.marias_core.cards import play_card
from marias.bots.marias_core.dve_sedmy import FEWEST_HELPERS, dve_sedmy_chance
from marias.bots.marias_core.fleks import double_at_three
from marias.bots.marias_core.hand import length
from marias.bots.marias_core.higher_games import chance_after_discard, is_worth_a_talon
from marias.bots.marias_core.prospects import Prospects, bet, with_red
from marias.bots.marias_core.style import NORMAL, Style, hopeful_chance, hopeful_role
from marias.bots.marias_core.talon import (
    best_discard,
    for_higher_games,
    higher_game_value,
    likely_talons,
    without_junk,
)
from marias.games import Answer, Card, Question, Rank, Suit
from marias.games.licitovany.deal import OMYL_RATE
from marias.games.licitovany.ladder import LADDER, LOWEST_RUNG
from marias.games.licitovany.messages import Announce, Bid, Hold
from marias.games.licitovany.view import LicitovanyView
from marias.games.marias_core.answers import Pass
from marias.games.marias_core.bill import DVE_SEDMY_RATE
from marias.games.marias_core.contract import HigherGame, Part
from marias.games.marias_core.rules import MariasRules

Plan = tuple[int, Suit | None, Suit | None]
"""A rung, its trumps and its helper suit."""

_HOPELESS = -60.0
"""The value of a rung for which the hand has no plan at all."""
_SHORTEST_TRUMPS = 4
_HIGHER_RUNGS = {HigherGame(rung.name): n for n, rung in LADDER.items() if not rung.trumps}


def play_licitovany(
    view: LicitovanyView, question: Question, random: Random, style: Style = NORMAL
) -> Answer:
    match question.word:
        case "put":
            return play_card(view, question)
        case "bid" | "hold":
            return _call(view, question, style)
        case "announce":
            return _announce(view, question, style)
        case "talon":
            return _discard(view, question)
        case "vys":
            return double_at_three(view, question, random, style)
    return random.choice(question.answers)


def _call(view: LicitovanyView, question: Question, style: Style) -> Answer:
    """Goes up one rung at a time, for as long as the average talon would make it pay."""
    assert view.auction is not None
    holds = question.word == "hold"
    rung = view.auction.rung + (not holds)
    call = Hold() if holds else Bid(rung)
    if call not in question.answers:
        return Pass()
    games = [game for game in HigherGame if is_worth_a_talon(game, view.hand)]
    suits = [suit for suit in Suit if length(view.hand, suit) >= _SHORTEST_TRUMPS - 1]
    fallback = -OMYL_RATE if rung == LOWEST_RUNG else _HOPELESS

    def best(cards: list[Card]) -> float:
        long = [suit for suit in suits if length(cards, suit) >= _SHORTEST_TRUMPS]
        plans = _plans(cards, long, games, view.rules, style)
        return max([fallback, *(value for plan, value in plans if plan[0] >= rung)])

    value = fmean(best([*view.hand, *talon]) for talon in likely_talons(view.hand))
    return call if value > 0 else Pass()


def _announce(view: LicitovanyView, question: Question, style: Style) -> Answer:
    values = dict(_plans(view.hand, Suit, HigherGame, view.rules, style))

    def value(answer: Answer) -> tuple[float, int]:
        if not isinstance(answer, Announce):
            return -OMYL_RATE, 0
        lost = with_red(bet(0, DVE_SEDMY_RATE), answer.trumps, view.rules)
        return values.get((answer.rung, answer.trumps, answer.helper), lost), -answer.rung

    return max(question.answers, key=value)


def _discard(view: LicitovanyView, question: Question) -> Answer:
    assert view.rung is not None
    rung, trumps = LADDER[view.rung], view.trumps
    if trumps is None:
        games = [HigherGame(rung.name)]
        return best_discard(view.hand, question, for_higher_games(games, view.rules))[1]

    def appraise(kept: list[Card], gone: tuple[Card, ...]) -> float:
        prospects = Prospects.of(kept, trumps, roles.DECLARER)
        values = _part_values(kept, trumps, view.helper, prospects, view.rules)
        return sum(values[part] for part in rung.parts) + prospects.promise

    return best_discard(view.hand, question, appraise)[1]


def _plans(
    cards: Collection[Card],
    suits: Iterable[Suit],
    games: Iterable[HigherGame],
    rules: MariasRules,
    style: Style,
) -> Iterator[tuple[Plan, float]]:
    """What twelve cards are worth in these higher games, and with each of these trumps."""
    for game in games:
        hope = hopeful_chance(chance_after_discard(game, cards), style.bidding)
        yield (_HIGHER_RUNGS[game], None, None), higher_game_value(game, hope, rules)
    role = hopeful_role(roles.DECLARER, style.bidding)
    for trumps in suits:
        for helper in (None, *_helpers(cards, trumps)):
            kept = without_junk(cards, trumps, helper)
            prospects = Prospects.of(kept, trumps, role)
            values = _part_values(kept, trumps, helper, prospects, rules)
            for number, rung in LADDER.items():
                fits = trumps in rung.trumps and (Part.DVE_SEDMY in rung.parts) == bool(helper)
                if fits and (Part.HRA not in rung.parts or Card(trumps, Rank.SEVEN) in kept):
                    value = sum(values[part] for part in rung.parts)
                    yield (number, trumps, helper), with_red(value, trumps, rules)


def _part_values(
    hand: Collection[Card],
    trumps: Suit,
    helper: Suit | None,
    prospects: Prospects,
    rules: MariasRules,
) -> dict[Part, float]:
    seven = prospects.seven_chance() if Card(trumps, Rank.SEVEN) in hand else 0
    sevens = dve_sedmy_chance(hand, trumps, helper) if helper else 0
    return {
        Part.HRA: bet(prospects.hra_chance(), rules.hra),
        Part.STO: prospects.sto_value(rules),
        Part.SEDMA: bet(seven, rules.sedma),
        Part.DVE_SEDMY: bet(sevens, DVE_SEDMY_RATE),
    }


def _helpers(cards: Collection[Card], trumps: Suit) -> list[Suit]:
    sevens = [suit for suit in Suit if Card(suit, Rank.SEVEN) in cards]
    if trumps not in sevens:
        return []
    return [s for s in sevens if s is not trumps and length(cards, s) >= FEWEST_HELPERS]
