"""Stepping through a finished deal with all cards open."""

import contextlib
from collections.abc import Hashable, Iterable

from marias.client.look import Look, Size
from marias.client.look.faces import Shape
from marias.client.terminal.table.coach import Decision
from marias.client.terminal.table.drawing.cards import draw_fan, draw_tags
from marias.client.terminal.table.drawing.frame import divide, draw_entries, draw_header
from marias.client.terminal.table.drawing.review import draw_review
from marias.client.terminal.table.drawing.surface import Area
from marias.client.terminal.table.drawing.widget import PaintedWidget
from marias.client.terminal.table.hand import arranged
from marias.client.terminal.table.preferences import HandOrder
from marias.client.terminal.table.scenes import scene_for
from marias.games import Card, Seat, View
from marias.games.game import AnyGame
from marias.presenters.event_log import EventLog
from marias.protocol import table as lines
from marias.protocol.grammar import render
from marias.protocol.table_model import TableModel
from marias.records.record import BadRecord, DealRecord, RecordFrame
from marias.text.i18n import N_, _

_LEAP = 10
_FAR = 10**6
_NAME_WIDTH = 12
_ROWS_ABOVE_THE_HANDS = 13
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


class Replay:
    """A spectator's table after so many steps of a record, and each seat's own view beside it."""

    def __init__(self, record: DealRecord, game: AnyGame) -> None:
        self._record, self._game = record, game
        self.frames = record.frames(game)
        self._rewind()
        if not self.frames or self.model.rules is None:
            raise BadRecord("the deal has no steps" if self.model.rules else "unknown rules")
        self.go_to(1)

    def go_to(self, position: int) -> None:
        position = min(max(position, 1), len(self.frames))
        if position < self.position:
            self._rewind()
        while self.position < position:
            self._take(self.frames[self.position])
            self.position += 1
            if self.position == len(self.frames):
                self._tell(lines.Paid(self._record.id, tuple(self._record.payments.items())))
        self.scene.open_hands = {seat: view.hand for seat, view in sorted(self._views.items())}

    def retell(self) -> None:
        position = self.position
        self._rewind()
        self.go_to(position)

    def _rewind(self) -> None:
        self.position = 0
        self._views: dict[Seat, View] = {}
        self.model = TableModel("", self._game.name, self._game, "", watching=True)
        self.model.hear(render(lines.RulesAre(self._record.rules)))
        self.model.hear(render(lines.DealBegun()))
        self.journal = EventLog()
        self.scene = scene_for(self.model, self.journal)

    def _take(self, frame: RecordFrame) -> None:
        for seat, name in frame.names.items():
            if self.model.last_names.get(seat) != name:
                self._tell(lines.SeatTaken(seat, name, 0))
            if seat not in self._views:
                self._views[seat] = self._game.view(self.model.rules, seat)
        for (event, audience), (line, _to) in zip(frame.notices, frame.step.lines, strict=True):
            if audience is None and not isinstance(event, lines.TableEvent):
                self._hear(line)
            for seat in self._views.keys() & (self._views if audience is None else audience):
                # A view trusts the order of its events, and a record may come from anywhere.
                with contextlib.suppress(Exception):
                    self._views[seat].see(event)

    def _tell(self, event: lines.TableEvent) -> None:
        self._hear(render(event))

    def _hear(self, line: str) -> None:
        if event := self.model.hear(line):
            self.journal.note(event, self.scene.wording)


class ReplayScreen(PaintedWidget):
    """Complete at 80×20. Raises `BadRecord` if the record cannot be read."""

    def __init__(self, record: DealRecord, game: AnyGame, look: Look) -> None:
        super().__init__(look)
        self._replay = Replay(record, game)
        self._decisions: list[Decision] | None = None
        self.notice = ""
        """Stands above the history."""

    def show_review(self, decisions: list[Decision]) -> None:
        """Goes to the first mistake, or else to the first decision."""
        self._decisions, self.notice = decisions, ""
        if steps := self._mistakes or self._steps:
            self._replay.go_to(steps[0])

    def reword(self) -> None:
        self._replay.retell()

    @property
    def _steps(self) -> list[int]:
        return [decision.step for decision in self._decisions or ()]

    @property
    def _mistakes(self) -> list[int]:
        return [decision.step for decision in self._decisions or () if decision.then.cost]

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
        return str(self._replay.scene.wording.customary_deck)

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
        scene = self._replay.scene
        shapes = (Shape.MEDIUM, Shape.SMALL) if self.look.size is Size.LARGE else (Shape.SMALL,)
        count, room = len(scene.open_hands), whole.height - _ROWS_ABOVE_THE_HANDS
        shape = next((shape for shape in shapes if count * shape.height <= room), None)
        frame = divide(whole, count * shape.height if shape else None)
        draw_header(frame.header, scene.wording)
        scene.draw(frame.felt, frame.shape, None)
        self._draw_side(frame.side.part(0, 0, frame.side.width - 1))
        self._draw_buttons(frame.prompt)
        if talon := scene.talon():
            self._draw_hand(frame.buttons, _("talon"), talon, None)
        pitch = shape.height if shape else 1 + (2 * count - 1 <= frame.hand.height)
        top = int(count * pitch <= frame.hand.height and not shape)
        for number, (seat, hand) in enumerate(scene.open_hands.items()):
            row = frame.hand.part(0, top + number * pitch)
            self._draw_hand(row, scene.wording.name(seat), hand, shape)

    def _draw_side(self, side: Area) -> None:
        replay = self._replay
        if self.notice:
            side = side.paragraph(self.notice, "accent")
        if self._decisions is not None:
            side = draw_review(side, replay.scene.wording, self._decisions, replay.position)
        if not replay.scene.tells_all:
            draw_entries(side, replay.journal.entries)

    def _draw_buttons(self, row: Area) -> None:
        step = _("Step {step} of {steps}")
        row.write(
            step.format(step=self._replay.position, steps=len(self._replay.frames)), "text", "right"
        )
        for label, steps in _BUTTONS:
            used = row.write(f"[{_(label)}]", "button")
            used.on_click(steps)
            row = row.part(used.width + 1, 0)

    def _draw_hand(self, area: Area, name: str, hand: Iterable[Card], shape: Shape | None) -> None:
        area.part(0, 1 if shape else 0, _NAME_WIDTH - 1).write(name, "title", "right")
        cards = arranged(hand, HandOrder.DESCENDING, self._replay.scene.wording.strength)
        if shape is None:
            draw_tags(area.part(_NAME_WIDTH, 0), cards)
        else:
            draw_fan(area.part(_NAME_WIDTH, 0), cards, shape)
