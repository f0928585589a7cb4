"""Stepping through a finished deal with all cards open."""

from collections.abc import Hashable

from marias.client.look import Look, Size
from marias.client.look.faces import Shape
from marias.client.terminal.table.drawing.cards import draw_fan, draw_tags
from marias.client.terminal.table.drawing.centre import Felt
from marias.client.terminal.table.drawing.frame import divide, draw_entries, draw_header
from marias.client.terminal.table.drawing.players import Viewpoint
from marias.client.terminal.table.drawing.review import draw_decision, draw_overview
from marias.client.terminal.table.drawing.surface import Area
from marias.client.terminal.table.drawing.widget import PaintedWidget
from marias.games.game import AnyGame
from marias.presenters.display import CardRow, ListCentre, TableDisplay
from marias.presenters.replay import Replay
from marias.presenters.review import DecisionDisplay, ReviewDisplay
from marias.records.record import DealRecord
from marias.text.i18n import N_, _

_LEAP = 10
_FAR = 10**6
_NAME_WIDTH = 12
_ROWS_ABOVE_THE_HANDS = 13
_DECISION_ROWS = 6
_STEPS = {
    "left": -1,
    "backspace": -1,
    "up": -1,
    "page up": -_LEAP,
    "home": -_FAR,
    "right": 1,
    " ": 1,
    "enter": 1,
    "down": 1,
    "page down": _LEAP,
    "end": _FAR,
}
_BUTTONS = ((N_("Beginning"), -_FAR), (N_("Back"), -1), (N_("Forward"), 1), (N_("End"), _FAR))


class ReplayScreen(PaintedWidget):
    """Complete at 80×20. Raises `BadRecord` if the record cannot be read."""

    def __init__(self, record: DealRecord, game: AnyGame, look: Look) -> None:
        super().__init__(look)
        self._replay = Replay(record, game)
        self._review: ReviewDisplay | None = None
        self.notice = ""
        """Stands above the history."""

    def show_review(self, review: ReviewDisplay) -> None:
        """Goes to the first mistake, or else to the first decision."""
        self._review, self.notice = review, ""
        if steps := self._mistakes or self._steps:
            self._replay.go_to(steps[0])

    def reword(self) -> None:
        self._replay.retell()

    @property
    def decision(self) -> DecisionDisplay | None:
        """The reviewed one that is about to be made."""
        return next((one for one in self._decisions if one.step == self._replay.position), None)

    @property
    def can_play_on(self) -> bool:
        return bool(self._review and self._review.can_play_on and self.decision)

    @property
    def _decisions(self) -> tuple[DecisionDisplay, ...]:
        return self._review.decisions if self._review else ()

    @property
    def _steps(self) -> list[int]:
        return [decision.step for decision in self._decisions]

    @property
    def _mistakes(self) -> list[int]:
        return [decision.step for decision in self._decisions if decision.mistake]

    def keys(self) -> list[tuple[str, str]]:
        decisions = [("n", _("Next decision")), ("b", _("Previous"))]
        return [
            *[("m", _("Next mistake"))] * bool(self._mistakes),
            *decisions * bool(self._steps),
            (self.look.text("←→"), _("Step")),
            ("PgUp/PgDn", _("Ten steps")),
            ("Home/End", _("Start, end")),
        ]

    @property
    def customary_deck(self) -> str:
        return self._replay.presentation.presenter.deck()

    def take_key(self, key: str) -> bool:
        if steps := {"n": self._steps, "b": self._steps[::-1], "m": self._mistakes}.get(key):
            way, now = -1 if key == "b" else 1, self._replay.position
            self._replay.go_to(next((step for step in steps if (step - now) * way > 0), steps[0]))
            return True
        self.take_click(_STEPS.get(key))
        return key in _STEPS

    def take_click(self, target: Hashable) -> None:
        if isinstance(target, int):
            self._replay.go_to(self._replay.position + target)

    def paint(self, whole: Area) -> None:
        presentation = self._replay.presentation
        display = presentation.display()
        if self._review:
            top = whole.height - _DECISION_ROWS
            if self.decision:
                draw_decision(whole.part(1, top, whole.width - 2), self.decision)
            whole = whole.part(0, 0, height=top)
        shapes = (Shape.MEDIUM, Shape.SMALL) if self.look.size is Size.LARGE else (Shape.SMALL,)
        count, room = len(display.open_hands), whole.height - _ROWS_ABOVE_THE_HANDS
        shape = next((shape for shape in shapes if count * shape.height <= room), None)
        frame = divide(whole, count * shape.height if shape else count if self._review else None)
        draw_header(frame.header, display)
        Felt(
            frame.felt, frame.shape, Viewpoint.of(presentation.model, presentation.entries), display
        ).draw()
        self._draw_side(frame.side.part(0, 0, frame.side.width - 1), display)
        self._draw_buttons(frame.prompt)
        if display.aside:
            _draw_row(frame.buttons, display.aside, None)
        pitch = shape.height if shape else 1 + (2 * count - 1 <= frame.hand.height)
        top = int(count * pitch < frame.hand.height and not shape)
        for number, hand in enumerate(display.open_hands):
            _draw_row(frame.hand.part(0, top + number * pitch), hand, shape)

    def _draw_side(self, side: Area, display: TableDisplay) -> None:
        replay = self._replay
        if self.notice:
            side = side.paragraph(self.notice, "accent")
        if self._review:
            side = draw_overview(side, self._review, replay.position)
        if not isinstance(display.centre, ListCentre):
            draw_entries(side, replay.presentation.entries)

    def _draw_buttons(self, row: Area) -> None:
        step = _("Step {step} of {steps}")
        row.write(
            step.format(step=self._replay.position, steps=len(self._replay.frames)), "text", "right"
        )
        for label, steps in _BUTTONS:
            used = row.write(f"[{_(label)}]", "button")
            used.on_click(steps)
            row = row.part(used.width + 1, 0)


def _draw_row(area: Area, row: CardRow, shape: Shape | None) -> None:
    area.part(0, 1 if shape else 0, _NAME_WIDTH - 1).write(row.label, "title", "right")
    if shape is None:
        draw_tags(area.part(_NAME_WIDTH, 0), row.cards)
    else:
        draw_fan(area.part(_NAME_WIDTH, 0), row.cards, shape)
