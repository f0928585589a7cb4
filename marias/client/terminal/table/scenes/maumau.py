"""The felt of Mau-Mau: the other hands, the stock, and the pile with what it demands."""

from marias.client.look.faces import Shape
from marias.client.terminal.table.controls import AnswerButton, Controls
from marias.client.terminal.table.drawing.cards import draw_back, draw_fan, draw_outline
from marias.client.terminal.table.drawing.players import draw_name
from marias.client.terminal.table.drawing.surface import Area
from marias.client.terminal.table.scenes.common import Scene
from marias.games import Seat
from marias.games.maumau.messages import Draw
from marias.presenters.maumau import MauMauWording, card_count
from marias.text.i18n import _

_PLATE_WIDTH = 24
_PLATE_ROWS = 3
_NOTES_WIDTH = 20
_PILE_CARDS = 3
_PILE_STEP = 3


class MauMauScene(Scene[MauMauWording]):
    tells_all = False

    def draw(self, felt: Area, shape: Shape, controls: Controls | None) -> None:
        view = self.wording.view
        others = [seat for seat in self.from_me(view.hand_sizes) if seat != self.model.seat]
        width = min(_PLATE_WIDTH, (felt.width - 1) // max(len(others), 1))
        fanned = felt.height >= _PLATE_ROWS + Shape.SMALL.height + shape.height + 3
        rows = _PLATE_ROWS + (Shape.SMALL.height if fanned else 0)
        area = felt.middle(felt.width, rows + shape.height + 2)
        plates = area.part((area.width - width * len(others)) // 2 + 1, 0, height=rows)
        for number, seat in enumerate(others):
            self._draw_plate(plates.part(number * width, 0, width - 1), seat)
        self._draw_middle(area.part(0, rows + 1), shape, controls)

    def _draw_plate(self, plate: Area, seat: Seat) -> None:
        view = self.wording.view
        size = view.hand_sizes[seat]
        draw_name(plate, self.model, self.wording.name(seat))
        if seat in view.places:
            plate.row(1).write(_("place {place}").format(place=view.places[seat]), "good")
        else:
            plate.row(1).write(card_count(size), "accent" if size == 1 else "text")
        if seat in view.said_mau:
            plate.row(2).write(_("MAU!"), "accent")
        else:
            plate.row(2).write(self.journal.remarks.get(seat, ""), "faint")
        backs = min(size, (plate.width - Shape.SMALL.width) // 2)
        draw_fan(plate.part(0, _PLATE_ROWS, plate.width - 1), [None] * backs, Shape.SMALL)

    def _draw_middle(self, area: Area, shape: Shape, controls: Controls | None) -> None:
        view = self.wording.view
        pile_width = shape.width + _PILE_STEP * (_PILE_CARDS - 1)
        room = area.width - shape.width - pile_width - 5
        left = max(2, min(room // 2, room - _NOTES_WIDTH))
        stock = area.part(left, 0, shape.width, shape.height)
        (draw_back if view.stock else draw_outline)(stock, shape)
        label = area.part(left - 2, shape.height, shape.width + 4)
        label.write(_("stock {count}").format(count=view.stock), "faint", "center")
        draw = self.wording.answer(Draw())
        if controls and AnswerButton(draw, draw) in controls.buttons:
            stock.on_click(AnswerButton(draw, draw))
        top = view.pile[-_PILE_CARDS:]
        pile_left, hidden = left + shape.width + 3, _PILE_STEP * (_PILE_CARDS - len(top))
        draw_fan(area.part(pile_left + hidden, 0, pile_width - hidden), top, shape)
        notes = area.part(pile_left + pile_width + 2, 0)
        self._draw_notes(notes.part(0, 0, notes.width - 1))

    def _draw_notes(self, area: Area) -> None:
        view, model = self.wording.view, self.model
        if not model.in_deal:
            area = area.paragraph(self.wording.outcome(), "accent")
            if model.sheet:
                area.paragraph(self.wording.payments(model.sheet[-1].payments))
            return
        area = area.part(0, 1)
        for demand in self.wording.demands():
            area = area.paragraph(demand, "accent")
        if view.rules.reverse_rank is not None:
            area = area.paragraph(_("Play goes {arrow}").format(arrow="→←"[view.direction < 0]))
        if model.seat in view.said_mau:
            area.write(_("MAU!"), "accent")
