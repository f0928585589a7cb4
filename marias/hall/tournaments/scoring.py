"""From the results of tables to the standings.

A round's score is rounded to hundredths, so a total is the sum of the scores that are shown.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from marias.protocol.tournament_terms import (
    FEWEST_ROUNDS_TO_DROP,
    Dropping,
    Scoring,
    TieBreak,
    TournamentTerms,
)

MOST_POINTS, AVERAGE_POINTS, FEWEST_POINTS = 5, 3, 1

_ZERO = Decimal(0)
_HUNDREDTH = Decimal("0.01")

DealResult = Mapping[str, tuple[str, int]]
"""Each player of a deal and what they won, by a key that all who held the same cards share."""


class TableResult(NamedTuple):
    money: Mapping[str, Decimal]
    """What each player of the table has won in the round so far."""
    deals: Sequence[DealResult] = ()
    """In the order played. Only duplicate play needs them."""
    corrections: Mapping[str, Decimal] = {}
    """What is added to a player's money, and in duplicate play to their gain over the others."""


class PlayedRound(NamedTuple):
    tables: Sequence[TableResult]
    resting: Sequence[str] = ()
    """They score the average. Whoever else is at no table has missed the round."""


class RoundScore(NamedTuple):
    score: Decimal
    money: Decimal
    played: bool = True
    dropped: bool = False


class Standing(NamedTuple):
    place: int
    """Players whom no tie-break parts share a place."""
    player: str
    total: Decimal
    money: Decimal
    """Of all rounds, the dropped ones too."""
    rounds: tuple[RoundScore, ...]


def standings(
    players: Iterable[str], rounds: Sequence[PlayedRound], terms: TournamentTerms
) -> list[Standing]:
    """The best first. Players who share a place stay in the order given."""
    return ranked(players, [score_round(one, terms) for one in rounds], terms)


class ScoredRound(NamedTuple):
    scores: Mapping[str, RoundScore]
    missed: RoundScore


def score_round(result: PlayedRound, terms: TournamentTerms) -> ScoredRound:
    gains = duplicate_gains([table.deals for table in result.tables]) if terms.duplicate else {}
    sizes = [len(table.money) for table in result.tables] or [1]
    average, missed = {
        Scoring.MONEY: (_ZERO, _ZERO),
        Scoring.POINTS: (Decimal(AVERAGE_POINTS), _ZERO),
        Scoring.PLACES: (Decimal(min(sizes) + 1) / 2, Decimal(max(sizes) + 1)),
    }[terms.scoring]
    scores = dict.fromkeys(result.resting, RoundScore(average, _ZERO, played=False))
    for table in result.tables:
        money = _corrected(table.money, table)
        # A table that no other can be compared with plays for its money.
        won = money if gains.keys().isdisjoint(money) else _corrected(gains, table)
        for player, score in _table_scores(won, terms.scoring).items():
            scores[player] = RoundScore(score, money[player])
    return ScoredRound(scores, RoundScore(missed, _ZERO, played=False))


def ranked(
    players: Iterable[str], rounds: Sequence[ScoredRound], terms: TournamentTerms
) -> list[Standing]:
    """As `standings`, for a caller that keeps the scores of the finished rounds."""
    better = -1 if terms.scoring is Scoring.PLACES else 1
    rows = []
    for player in players:
        scores = [one.scores.get(player, one.missed) for one in rounds]
        if terms.drop is Dropping.EXTREMES and len(scores) >= FEWEST_ROUNDS_TO_DROP:
            _drop_extremes(scores)
        total = sum((one.score for one in scores if not one.dropped), _ZERO)
        money = sum((one.money for one in scores), _ZERO)
        merit = [better * total, money]
        if terms.ties is TieBreak.ROUNDS:
            last_first = [better * one.score for one in reversed(scores)]
            merit[1:1] = [sum(last_first, _ZERO), *last_first]
        rows.append((merit, player, total, money, tuple(scores)))
    rows.sort(key=lambda row: row[0], reverse=True)
    table: list[Standing] = []
    for index, (merit, player, total, money, kept) in enumerate(rows):
        place = table[-1].place if index and merit == rows[index - 1][0] else index + 1
        table.append(Standing(place, player, total, money, kept))
    return table


def duplicate_gains(tables: Iterable[Sequence[DealResult]]) -> dict[str, Decimal]:
    """What each player won above the average of the others who held the same cards.

    A hand that nobody else has played counts nothing.
    """
    holders = defaultdict(list)
    for deal in chain.from_iterable(tables):
        for cards, holder in deal.items():
            holders[cards].append(holder)
    gains: dict[str, Decimal] = defaultdict(Decimal)
    for results in holders.values():
        if others := len(results) - 1:
            in_all = sum(won for _, won in results)
            for player, won in results:
                gains[player] += won - Decimal(in_all - won) / others
    return {player: _rounded(gain) for player, gain in gains.items()}


def points_for(place: int, players: int) -> int:
    """5, 3 and 1 at a three, and 5, 4, 2 and 1 at a four. Every table averages 3."""
    if players == 1:
        return AVERAGE_POINTS
    return round(MOST_POINTS - (MOST_POINTS - FEWEST_POINTS) * (place - 1) / (players - 1))


def _corrected(amounts: Mapping[str, Decimal], table: TableResult) -> dict[str, Decimal]:
    return {one: amounts.get(one, _ZERO) + table.corrections.get(one, 0) for one in table.money}


def _table_scores(won: Mapping[str, Decimal], scoring: Scoring) -> Mapping[str, Decimal]:
    """Players who won the same share the points or places that they take up together."""
    if scoring is Scoring.MONEY:
        return won
    shares = defaultdict(list)
    for place, amount in enumerate(sorted(won.values(), reverse=True), 1):
        shares[amount].append(points_for(place, len(won)) if scoring is Scoring.POINTS else place)
    return {
        player: _rounded(Decimal(sum(shares[amount])) / len(shares[amount]))
        for player, amount in won.items()
    }


def _drop_extremes(scores: list[RoundScore]) -> None:
    lowest, *_, highest = sorted(range(len(scores)), key=lambda index: scores[index].score)
    for index in (lowest, highest):
        scores[index] = scores[index]._replace(dropped=True)


def _rounded(amount: Decimal) -> Decimal:
    """To hundredths. A whole number has no point, and zero has no sign."""
    rounded = amount.quantize(_HUNDREDTH)
    return Decimal(int(rounded)) if rounded == int(rounded) else rounded
