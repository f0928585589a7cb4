"""The felt: whichever kind of centre the game has laid out, and at last the bill."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from marias.client.look.faces import Shape
from marias.client.terminal.table.controls import Controls
from marias.client.terminal.table.drawing.cards import (
    Finish,
    draw_back,
    draw_card,
    draw_fan,
    draw_outline,
    draw_tags,
)
from marias.client.terminal.table.drawing.frame import draw_entries, draw_rule
from marias.client.terminal.table.drawing.players import Viewpoint, draw_name
from marias.client.terminal.table.drawing.surface import Align, Area
from marias.presenters.display import (
    BankCentre,
    Bill,
    BillRow,
    Centre,
    LadderCentre,
    ListCentre,
    Note,
    PilesCentre,
    Plate,
    TableDisplay,
    TrickCentre,
)
from marias.presenters.money import payments_text
from marias.presenters.signs import signs
from marias.text.i18n import _

_BILL_WIDTH = 48
_ROWS_BELOW_THE_ITEMS = 3
_CORNER_WIDTH, _CORNER_ROWS, _CORNERS = 28, 5, 4
_LADDER_WIDTH = 64
_PLATE_WIDTH, _PLATE_ROWS = 24, 3
_NOTES_WIDTH = 20
_PILE_CARDS, _PILE_STEP = 3, 3
_ROWS_WIDTH, _BANK_WIDTH, _NUMBER_WIDTH, _REMARK_WIDTH = 62, 22, 6, 12


class Corner(NamedTuple):
    """Where a player's card of a trick lies, and their plate beside it."""

    card: Area
    plate: Area
    align: Align


class Felt:
    def __init__(
        self,
        area: Area,
        shape: Shape,
        viewpoint: Viewpoint,
        display: TableDisplay,
        controls: Controls | None = None,
    ) -> None:
        self._area, self._shape, self._display = area, shape, display
        self._viewpoint = viewpoint
        self._buttons = {button.pick: button for button in controls.buttons} if controls else {}
        self._focus = controls.focus if controls else None

    def draw(self, instead: Centre | None = None) -> None:
        area, bill = self._area, None if instead else self._display.bill
        match centre := instead or self._display.centre:
            case TrickCentre() | LadderCentre() if bill:
                self._draw_bill(bill)
            case TrickCentre():
                self._draw_trick(centre)
            case LadderCentre():
                self._draw_ladder(centre)
            case PilesCentre():
                self._draw_piles(centre)
            case BankCentre():
                self._draw_bank(centre)
            case ListCentre():
                draw_entries(
                    area.part(1, 0, area.width - 2), self._viewpoint.entries, stress_last=False
                )

    def _plates_from_me(self) -> list[Plate]:
        """In playing order, starting with our own seat or the next one."""
        mine = self._viewpoint.seat or 0
        return sorted(self._display.plates, key=lambda plate: (plate.seat < mine, plate.seat))

    def _draw_bill(self, bill: Bill) -> None:
        felt, width = self._area, min(_BILL_WIDTH, self._area.width - 2)
        heading = [Note(bill.outcome, "accent"), *map(Note, bill.reasons)]
        rows = sum(len(felt.part(0, 0, width).wrapped(note.text)) for note in heading)
        area = felt.middle(width, rows + len(bill.rows) + _ROWS_BELOW_THE_ITEMS + 1)
        area = _draw_notes(area, heading, "center")
        for row in bill.rows:
            area = _draw_amount(area, row, "text")
        if area.height >= _ROWS_BELOW_THE_ITEMS:
            draw_rule(area)
            area = area.part(0, 1)
        if bill.total:
            area = _draw_amount(area, bill.total, "title")
        area.paragraph(payments_text(bill.payments, self._viewpoint.stake), "accent", "center")

    def _draw_trick(self, trick: TrickCentre) -> None:
        plates, cards = self._plates_from_me(), {laid.seat: laid.card for laid in trick.cards}
        leader = next(iter(cards), None) if trick.in_play else None
        for plate, corner in zip(plates, self._corners(len(plates)), strict=False):
            if plate.seat in cards:
                finish = Finish.CHOSEN if plate.seat == trick.winner else Finish.PLAIN
                draw_card(corner.card, cards[plate.seat], self._shape, finish)
            else:
                draw_outline(corner.card, self._shape)
            role = Note(plate.role, "faint")
            if plate.seat == trick.winner:
                role = Note(_("★ takes the trick"), "accent")
            elif plate.seat == leader and plate.role:
                role = Note(_("{role}, led").format(role=plate.role), "faint")
            notes: Sequence[Note | None] = (*plate.notes, _quoted(plate.remark))
            if any(plate.cards) and plate.seat != self._viewpoint.seat:
                notes = [Note(signs(filter(None, plate.cards)))]
            draw_name(corner.plate, self._viewpoint, plate.name, right=corner.align == "right")
            _draw_notes(corner.plate.part(0, 1), (role, *notes), corner.align)

    def _corners(self, count: int) -> list[Corner]:
        """Clockwise from the player at the bottom."""
        felt, shape = self._area, self._shape
        gap = 1 if felt.height > 2 * shape.height + 1 else 0
        table = felt.middle(felt.width - 2, 2 * (rows := max(shape.height, _CORNER_ROWS)) + gap)
        middle, low = table.width // 2, rows + gap

        def on_the_left(x: int, y: int) -> Corner:
            room = min(x - 1, _CORNER_WIDTH)
            return Corner(table.part(x, y), table.part(x - 1 - room, y, room, rows), "right")

        def on_the_right(y: int) -> Corner:
            plate = table.part(middle + shape.width + 2, y, _CORNER_WIDTH, rows)
            return Corner(table.part(middle + 1, y), plate, "left")

        left, central = middle - shape.width - 1, middle - shape.width // 2 - 1
        bottom = on_the_left(left if count >= _CORNERS else central, low)
        next_up = on_the_left(left if count > 2 else central, 0)
        return [bottom, next_up, on_the_right(0), on_the_right(low)]

    def _draw_ladder(self, ladder: LadderCentre) -> None:
        """The calls, and below them two columns that each rise from the bottom."""
        felt, plates, rows = self._area, self._display.plates, (len(ladder.rungs) + 1) // 2
        area = felt.middle(min(_LADDER_WIDTH, felt.width - 2), len(plates) + 1 + rows)
        half = area.width // 2
        for y, plate in enumerate(plates):
            draw_name(area.part(0, y, half - 2, 1), self._viewpoint, plate.name, right=True)
            call = _quoted(plate.remark) or Note(plate.role, "faint")
            area.part(half, y).write(call.text, call.tone)
        longest = max(map(area.measure, ladder.rungs[rows:]), default=0) + len("○ ")
        lower = max(map(area.measure, ladder.rungs[:rows]), default=0) + len("○  ")
        split = min(half - 1, max(lower, area.width - longest))
        for rung, label in enumerate(ladder.rungs, 1):
            column, step = divmod(rung - 1, rows)
            cell = area.part(
                column * split, len(plates) + rows - step, None if column else split, 1
            )
            mark, style = ("·", "faint") if rung < ladder.reached else ("○", "text")
            if rung == ladder.reached:
                mark, style = "●", "accent"
            if button := self._buttons.get(label):
                cell.on_click(button)
                style = "focus" if button == self._focus else style
            cell.write(f"{mark} {label}", style)

    def _draw_piles(self, piles: PilesCentre) -> None:
        felt, shape = self._area, self._shape
        others = [plate for plate in self._plates_from_me() if plate.seat != self._viewpoint.seat]
        width = min(_PLATE_WIDTH, (felt.width - 1) // max(len(others), 1))
        fanned = felt.height >= _PLATE_ROWS + Shape.SMALL.height + shape.height + 3
        rows = _PLATE_ROWS + (Shape.SMALL.height if fanned else 0)
        area = felt.middle(felt.width, rows + shape.height + 2)
        above = area.part((area.width - width * len(others)) // 2 + 1, 0, height=rows)
        for number, plate in enumerate(others):
            place = above.part(number * width, 0, width - 1)
            draw_name(place, self._viewpoint, plate.name)
            _draw_lines(place.part(0, 1, height=_PLATE_ROWS - 1), (*plate.notes, plate.remark))
            fan = plate.cards[: max(0, (place.width - Shape.SMALL.width) // 2)]
            draw_fan(place.part(0, _PLATE_ROWS, place.width - 1), fan, Shape.SMALL)
        beside = self._draw_stock_and_pile(area.part(0, rows + 1), piles)
        beside = beside.part(0, 0, beside.width - 1)
        if bill := self._display.bill:
            paid = payments_text(bill.payments, self._viewpoint.stake)
            _draw_notes(beside, (Note(bill.outcome, "accent"), Note(paid)))
            return
        own = [plate.remark for plate in self._display.plates if plate not in others]
        called_out = [remark for remark in own if remark and remark.tone == "accent"]
        _draw_notes(beside.part(0, 1), (*piles.notes, *called_out))

    def _draw_stock_and_pile(self, area: Area, piles: PilesCentre) -> Area:
        """Returns the room that is left on the right."""
        shape = self._shape
        pile_width = shape.width + _PILE_STEP * (_PILE_CARDS - 1)
        room = area.width - shape.width - pile_width - 5
        left = max(2, min(room // 2, room - _NOTES_WIDTH))
        stock = area.part(left, 0, shape.width, shape.height)
        (draw_back if piles.stock else draw_outline)(stock, shape)
        label = area.part(left - 2, shape.height, shape.width + 4)
        label.write(_("stock {count}").format(count=piles.stock), "faint", "center")
        if piles.stock_pick is not None and (button := self._buttons.get(piles.stock_pick)):
            stock.on_click(button)
        top = piles.pile[-_PILE_CARDS:]
        pile_left, hidden = left + shape.width + 3, _PILE_STEP * (_PILE_CARDS - len(top))
        draw_fan(area.part(pile_left + hidden, 0, pile_width - hidden), top, shape)
        return area.part(pile_left + pile_width + 2, 0)

    def _draw_bank(self, bank: BankCentre) -> None:
        felt, count = self._area, len(bank.rows)
        plates = {plate.seat: plate for plate in self._display.plates}
        shape = self._shape if self._shape.height + count < felt.height else Shape.SMALL
        spare = felt.height - shape.height - count - 1
        pitch, top = 2 if spare > count else 1, shape.height + (spare > 0)
        area = felt.middle(min(_ROWS_WIDTH, felt.width - 2), top + 1 + count * pitch)
        if bank.banker is not None and (banker := plates.get(bank.banker)):
            place = area.part(0, 0, _BANK_WIDTH - 1, shape.height)
            draw_name(place, self._viewpoint, banker.name)
            _draw_lines(place.part(0, 1), bank.notes)
            draw_fan(area.part(_BANK_WIDTH, 0, height=shape.height), banker.cards, shape)
        _name, chips, stake, cards, _remark = _columns(area.row(top))
        chips.write(_("chips"), "faint", "right")
        stake.write(_("stake"), "faint", "right")
        cards.write(_("cards"), "faint")
        for number, row in enumerate(bank.rows):
            plate = plates[row.seat]
            name, chips, stake, cards, remark = _columns(area.row(top + 1 + number * pitch))
            draw_name(name, self._viewpoint, plate.name)
            chips.write(str(row.chips), align="right")
            stake.write(str(row.stake or ""), "accent", "right")
            total = cards.write(plate.total, "title", "right")
            draw_tags(cards.part(0, 0, cards.width - total.width - 1), plate.cards)
            _draw_notes(remark, [plate.remark], "right")


def _quoted(remark: Note | None) -> Note | None:
    return remark and Note(_("“{remark}”").format(remark=remark.text), remark.tone)


def _draw_notes(area: Area, notes: Iterable[Note | None], align: Align = "left") -> Area:
    """Each in as many rows as it takes. Returns the room that is left below."""
    for note in notes:
        if note and note.text:
            area = area.paragraph(note.text, note.tone, align)
    return area


def _draw_lines(area: Area, notes: Iterable[Note | None]) -> None:
    """Each in one row."""
    for y, note in enumerate(filter(None, notes)):
        area.row(y).write(note.text, note.tone)


def _draw_amount(area: Area, row: BillRow, style: str) -> Area:
    used = area.write(row.amount, style, "right")
    area.part(0, 0, area.width - used.width - 1).write(row.label, style)
    return area.part(0, 1)


def _columns(row: Area) -> list[Area]:
    """For the name, chips, stake, cards and remark."""
    name = row.width // 5
    cards = name + 2 * _NUMBER_WIDTH + 2
    return [
        row.part(0, 0, name),
        row.part(name, 0, _NUMBER_WIDTH),
        row.part(name + _NUMBER_WIDTH, 0, _NUMBER_WIDTH),
        row.part(cards, 0, row.width - cards - _REMARK_WIDTH),
        row.part(row.width - _REMARK_WIDTH, 0),
    ]
