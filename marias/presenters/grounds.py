"""The coach's reasons in sentences. A sentence says only what the coach has computed."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from marias.games import Seat
from marias.presenters.presenter import AnyPresenter
from marias.presenters.signs import TIE, sign, signs
from marias.protocol.coach import FLEK, POINTS, Grounds, Holds, Lacks, LikelyHolds
from marias.text.amounts import format_amount
from marias.text.i18n import N_, _

Figures = Mapping[str, float]

SMALLEST_CHANCE, FEWEST_POINTS = 0.05, 2
"""Less than this is not worth a word."""
_MOST_LIKELY_CARDS = 3
_HANDS = {
    Holds: N_("{name} holds {cards}."),
    Lacks: N_("{name} has no {cards}."),
    LikelyHolds: N_("{name} probably holds {cards}."),
}


def prospects(presenter: AnyPresenter, grounds: Grounds, answer: str) -> list[str]:
    """What one answer leads to."""
    figures = grounds.outlooks.get(answer, {})
    parts = _parts(presenter, grounds, answer)
    sentences = list(_chances(presenter, parts, {part: percent(figures[part]) for part in parts}))
    if figures.get(FLEK, 0) >= SMALLEST_CHANCE:
        sentences.append(_("Chance of a flek: {chance}.").format(chance=percent(figures[FLEK])))
    return sentences


def contrast(
    presenter: AnyPresenter, grounds: Grounds, better: str, other: str, both: bool = True
) -> list[str]:
    """What the better of two answers saves or wins. Unless `both`, its prospects are known."""
    parse = presenter.model.parse_answer
    sentences = list(presenter.advantages(parse(better), parse(other)))
    parts = _parts(presenter, grounds, better)
    if parts != _parts(presenter, grounds, other):
        # They lead to different contracts, whose figures cannot be set against each other.
        for answer in (better, other) if both else (other,):
            if told := prospects(presenter, grounds, answer):
                sentences.append(" ".join((f"{presenter.label(parse(answer))} –", *told)))
        return sentences
    good, bad = grounds.outlooks.get(better, {}), grounds.outlooks.get(other, {})
    gaps = {part: _gap(good, bad, part) for part in parts}
    wins_points = _gap(good, bad, POINTS) >= FEWEST_POINTS
    # A chance that it gives up is told only as the price of a gain.
    is_gain = wins_points or max(gaps.values(), default=0) >= SMALLEST_CHANCE
    chances = {p: _against(good, bad, p) for p in parts if abs(gaps[p]) >= SMALLEST_CHANCE}
    if not (is_gain and chances):
        chances = {part: percent(good[part]) for part in parts if both}
    sentences += _chances(presenter, parts, chances)
    if wins_points:
        text = _("Points to expect: {better} instead of {other}.")
        sentences.append(text.format(better=round(good[POINTS]), other=round(bad[POINTS])))
    if abs(_gap(good, bad, FLEK)) >= SMALLEST_CHANCE:
        sentences.append(_("Chance of a flek: {chance}.").format(chance=_against(good, bad, FLEK)))
    return sentences


def summary(presenter: AnyPresenter, grounds: Grounds, answer: str) -> str:
    """As few words as a table's cell has room for."""
    figures, names = grounds.outlooks.get(answer, {}), {}
    for part, theirs in _parts(presenter, grounds, answer).items():
        name = presenter.part_name(part)
        names[part] = _("{part} fails").format(part=name) if theirs else name
    if figures.get(FLEK, 0) >= SMALLEST_CHANCE:
        names[FLEK] = _("flek")
    return ", ".join(f"{name}{TIE}{percent(figures[what])}" for what, name in names.items())


def other_hands(presenter: AnyPresenter, grounds: Grounds) -> Iterator[str]:
    for known in grounds.hands:
        if isinstance(known, Lacks):
            cards = ", ".join(map(sign, known.suits))
        else:
            cards = signs(known.cards[: None if isinstance(known, Holds) else _MOST_LIKELY_CARDS])
        yield _(_HANDS[type(known)]).format(name=presenter.name(Seat(known.seat)), cards=cards)


def percent(chance: float) -> str:
    return _("{number}%").format(number=round(100 * chance))


def estimate(money: float, signed: bool = True) -> str:
    """Expected money in units. The larger it is, the less its decimals mean."""
    return format_amount(Decimal(f"{money:z.{2 if abs(money) < 1 else 1}f}"), signed=signed)


def _parts(presenter: AnyPresenter, grounds: Grounds, answer: str) -> dict[str, bool]:
    """Those of the contract after an answer, each with whether the player would defend."""
    given, figures = presenter.model.parse_answer(answer), grounds.outlooks.get(answer, {})
    return {part: presenter.defends(part, given) for part in figures if part not in (FLEK, POINTS)}


def _gap(good: Figures, bad: Figures, what: str) -> float:
    return round(good[what] - bad[what], 2) if what in good and what in bad else 0


def _against(good: Figures, bad: Figures, what: str) -> str:
    return _("{better} instead of {other}").format(
        better=percent(good[what]), other=percent(bad[what])
    )


def _chances(
    presenter: AnyPresenter, defends: Mapping[str, bool], chances: Mapping[str, str]
) -> Iterator[str]:
    for theirs, text in (
        (False, _("Chance to win: {parts}.")),
        (True, _("Chance to beat it: {parts}.")),
    ):
        parts = [part for part in chances if defends[part] == theirs]
        if parts:
            yield text.format(
                parts=", ".join(f"{presenter.part_name(part)} {chances[part]}" for part in parts)
            )
