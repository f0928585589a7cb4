"""The coach's reasons in sentences. A sentence says only what the coach has computed."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from marias.games import Answer, Seat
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


def prospects(presenter: AnyPresenter, figures: Figures) -> list[str]:
    """What one answer leads to."""
    sentences = list(_chances(presenter, {p: percent(figures[p]) for p in _parts(figures)}))
    if figures.get(FLEK, 0) >= SMALLEST_CHANCE:
        sentences.append(_("Chance of a flek: {chance}.").format(chance=percent(figures[FLEK])))
    return sentences


def contrast(
    presenter: AnyPresenter, grounds: Grounds, better: str, other: str, both: bool = True
) -> list[str]:
    """What the better of two answers saves or wins. Unless `both`, its prospects are known."""
    good, bad = grounds.outlooks.get(better, {}), grounds.outlooks.get(other, {})
    answers = presenter.model.parse_answer(better), presenter.model.parse_answer(other)
    sentences = list(presenter.advantages(*answers))
    if _parts(good) != _parts(bad):
        # They lead to different contracts, whose figures cannot be set against each other.
        told = [(answers[0], good)] * both + [(answers[1], bad)]
        return sentences + [_beside(presenter, *each) for each in told if _parts(each[1])]
    changed = [p for p in _parts(good) if abs(_gap(good, bad, p)) >= SMALLEST_CHANCE]
    sentences += _chances(presenter, {p: _against(good, bad, p) for p in changed})
    if _gap(good, bad, POINTS) >= FEWEST_POINTS:
        text = _("Points to expect: {better} instead of {other}.")
        sentences.append(text.format(better=round(good[POINTS]), other=round(bad[POINTS])))
    if abs(_gap(good, bad, FLEK)) >= SMALLEST_CHANCE:
        sentences.append(_("Chance of a flek: {chance}.").format(chance=_against(good, bad, FLEK)))
    return sentences


def summary(presenter: AnyPresenter, figures: Figures) -> str:
    """As few words as a table's cell has room for."""
    names = {part: presenter.part_name(part) for part in _parts(figures)}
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


def _beside(presenter: AnyPresenter, answer: Answer, figures: Figures) -> str:
    return " ".join((f"{presenter.label(answer)} –", *prospects(presenter, figures)))


def _parts(figures: Figures) -> list[str]:
    return [what for what in figures if what not in (FLEK, POINTS)]


def _gap(good: Figures, bad: Figures, what: str) -> float:
    return round(good[what] - bad[what], 2) if what in good and what in bad else 0


def _against(good: Figures, bad: Figures, what: str) -> str:
    return _("{better} instead of {other}").format(
        better=percent(good[what]), other=percent(bad[what])
    )


def _chances(presenter: AnyPresenter, chances: Mapping[str, str]) -> Iterator[str]:
    for theirs, text in (
        (False, _("Chance to win: {parts}.")),
        (True, _("Chance to beat it: {parts}.")),
    ):
        parts = [part for part in chances if presenter.defends(part) == theirs]
        if parts:
            yield text.format(
                parts=", ".join(f"{presenter.part_name(part)} {chances[part]}" for part in parts)
            )
