"""The coach's review of a finished deal, as a value that any screen can draw."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from marias.games.game import AnyGame
from marias.presenters import grounds as worded
from marias.presenters.display import Note
from marias.presenters.presenter import AnyPresenter
from marias.presenters.registry import presenter_for
from marias.protocol import table as lines
from marias.protocol.coach import Expected, JudgedMove, NoRetry, read_figure, read_verdicts
from marias.protocol.grammar import render
from marias.protocol.replies import Reply
from marias.protocol.table_model import TableModel
from marias.records.record import DealRecord
from marias.text.i18n import N_, _, ngettext

PLAY_ON = N_("Play on from here")
CHART_TITLE = N_("Expected money, move by move")


class ChartPoint(Struct, frozen=True, gc=False):
    """The money that the player could expect after a step. The last point is what was paid."""

    step: int
    known: float | None
    hindsight: float | None
    mistake: bool


class DecisionDisplay(Struct, frozen=True, gc=False):
    step: int
    """The replay's position at which the answer is still to be given."""
    title: str
    chosen: str
    verdict: Note
    """On what the player knew."""
    reasons: tuple[str, ...]
    """Sentences, the weightiest first."""
    hindsight: Note
    mistake: bool


class ReviewDisplay(Struct, frozen=True, gc=False):
    deal: str
    summary: Note
    chart: tuple[ChartPoint, ...]
    """Empty if the server sends none."""
    chart_text: str
    """The chart as a sentence, for those who cannot see it."""
    decisions: tuple[DecisionDisplay, ...]
    can_play_on: bool


def review_display(replies: Sequence[Reply], record: DealRecord, game: AnyGame) -> ReviewDisplay:
    """`replies` are the lines that answer `coach review`. Others among them do no harm."""
    moves = {m.step: m for m in read_verdicts(replies) if 0 <= m.step < len(record.steps)}
    decisions = tuple(
        _decision(move, presenter, number, len(moves))
        for number, (move, presenter) in enumerate(_as_seen(moves, record, game), 1)
    )
    mistakes = {decision.step for decision in decisions if decision.mistake}
    chart = tuple(
        ChartPoint(it.step, read_figure(it.known), read_figure(it.hindsight), it.step in mistakes)
        for it in replies
        if isinstance(it, Expected)
    )
    known = [worded.estimate(point.known) for point in chart if point.known is not None]
    chart_text = f"{_(CHART_TITLE)}: {' '.join(known)}" if known[1:] else ""
    summary = _summary([move.then.cost for move in moves.values()])
    can_play_on = NoRetry() not in replies
    return ReviewDisplay(
        record.id, summary, chart if chart[1:] else (), chart_text, decisions, can_play_on
    )


def _as_seen(
    moves: Mapping[int, JudgedMove], record: DealRecord, game: AnyGame
) -> Iterator[tuple[JudgedMove, AnyPresenter]]:
    """Each move with the table as its player saw it then, since that decides what it is called."""
    if not moves or (seat := record.steps[min(moves)].seat) is None:
        return
    model = TableModel("", game.name, game, "", watching=False)
    model.hear(render(lines.RulesAre(record.rules)))
    for number, (step, names) in enumerate(record.named_steps()):
        model.me = names.get(seat, "")
        for place, name in names.items() - model.names.items():
            model.hear(render(lines.SeatTaken(place, name, 0)))
        if number == 0:
            model.hear(render(lines.DealBegun()))
        if number in moves:
            yield moves[number], presenter_for(model)
        for line, audience in step.lines:
            if audience is None or seat in audience:
                model.hear(line)


def _summary(costs: Sequence[float | None]) -> Note:
    mistakes, unjudged = [cost for cost in costs if cost], costs.count(None)
    judged, sentences = len(costs) - unjudged, []
    if mistakes:
        text = ngettext(
            "{count} mistake, cost {cost}", "{count} mistakes, cost {cost}", len(mistakes)
        )
        cost = worded.estimate(sum(mistakes), signed=False)
        sentences.append(text.format(count=len(mistakes), cost=cost))
    elif judged and not unjudged:
        text = ngettext(
            "No mistake in the {count} decision judged",
            "No mistake in the {count} decisions judged",
            judged,
        )
        return Note(text.format(count=judged), "good")
    if unjudged:
        text = ngettext("{count} decision not judged", "{count} decisions not judged", unjudged)
        sentences.append(text.format(count=unjudged))
    return Note("; ".join(sentences) or _("Nothing to judge"), "bad" if mistakes else "text")


def _decision(
    move: JudgedMove, presenter: AnyPresenter, number: int, count: int
) -> DecisionDisplay:
    def label(text: str) -> str:
        return presenter.label(presenter.model.parse_answer(text))

    better, cost = move.then
    if cost:
        text = _("Better by {cost}: {answer}.")
        verdict = Note(
            text.format(answer=label(better), cost=worded.estimate(cost, signed=False)), "bad"
        )
        reasons = worded.contrast(presenter, move.grounds, better, move.given)
    else:
        sound = Note(_("Nothing was clearly better."), "good")
        verdict = Note(_("The coach cannot tell.")) if cost is None else sound
        reasons = worded.prospects(presenter, move.grounds, move.given)
    best, gain = move.in_hindsight
    hindsight = _("not judged") if gain is None else _("nothing was better")
    if gain:
        text = _("{answer}: better by {cost}")
        hindsight = text.format(answer=label(best), cost=worded.estimate(gain, signed=False))
    return DecisionDisplay(
        move.step,
        _("Decision {number} of {count}").format(number=number, count=count),
        _("You chose: {answer}").format(answer=label(move.given)),
        verdict,
        (*reasons, *worded.other_hands(presenter, move.grounds)),
        Note(f"{_('With all cards open')} – {hindsight}", "faint"),
        mistake=bool(cost),
    )
