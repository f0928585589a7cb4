"""The whole picture of a lesson, or of a position to practise."""

from collections.abc import Sequence
from typing import NamedTuple

from marias.client.study import step_text, verdict_of
from marias.client.terminal.table.controls import Controls
from marias.client.terminal.table.drawing.centre import Felt
from marias.client.terminal.table.drawing.controls import draw_buttons, draw_hand
from marias.client.terminal.table.drawing.frame import (
    draw_header,
)
from marias.client.terminal.table.drawing.guide import divide_for, draw_guide, draw_text, inside
from marias.client.terminal.table.drawing.players import Viewpoint
from marias.client.terminal.table.drawing.surface import Area
from marias.learning.tutor import TutorDisplay
from marias.presenters.presentation import LogLine
from marias.text.i18n import _

ONWARD = "onward"
"""What a click on the button hits."""


class StudyPicture(NamedTuple):
    shown: TutorDisplay
    controls: Controls
    button: str
    notice: str
    history: Sequence[str]


def draw_study(whole: Area, picture: StudyPicture) -> None:
    shown, controls, table = picture.shown, picture.controls, picture.shown.table
    title = whole.part(1, 0, whole.width - 2, 1)
    step = title.write(step_text(shown), "faint", "right")
    title.part(0, 0, title.width - step.width - 1).write(shown.title, "accent")
    texts = shown.text, shown.task
    frame = divide_for(whole.part(0, 1), *texts, other_rows=bool(shown.judgement))
    draw_header(frame.header, table)
    Felt(frame.felt, frame.shape, _viewpoint(shown), table, controls).draw()
    _draw_side(inside(frame.side), picture)
    if controls.choice:
        frame.prompt.write(picture.notice or controls.choice.prompt, "accent")
        draw_buttons(frame.buttons, controls)
    elif shown.onward:
        frame.buttons.write(f"►{picture.button}◄", "focus").on_click(ONWARD)
    draw_hand(frame.hand, controls, frame.shape)


def _viewpoint(shown: TutorDisplay) -> Viewpoint:
    me = _("Newcomer")
    seat = next((plate.seat for plate in shown.table.plates if plate.name == me), None)
    return Viewpoint(me, seat, on_turn=me if shown.table.choices else "")


def _draw_side(side: Area, picture: StudyPicture) -> None:
    shown = picture.shown
    verdict, text = verdict_of(shown)
    if verdict:
        is_right = shown.judgement == "right"
        mark, style = ("✓", "good") if is_right else ("×", "bad")
        side = side.paragraph(f"{mark} {verdict}", style)
    if shown.task:
        side, text = draw_text(side, text), shown.task
    draw_guide(side, text, shown.table, [LogLine(said, False) for said in picture.history])
