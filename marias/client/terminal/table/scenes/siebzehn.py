"""The felt of Siebzehn und Vier: the banker's cards and the bank, and a row for each player."""

from collections.abc import Sequence

from marias.client.look.faces import Shape
from marias.client.terminal.table.controls import Controls
from marias.client.terminal.table.drawing.cards import draw_fan, draw_tags
from marias.client.terminal.table.drawing.players import draw_name
from marias.client.terminal.table.drawing.surface import Area
from marias.client.terminal.table.scenes.common import Scene
from marias.games import Card, Seat
from marias.presenters.siebzehn import SiebzehnWording
from marias.text.i18n import _

_WIDTH = 62
_BANK_WIDTH = 22
_NUMBER_WIDTH = 6
_STANDING_WIDTH = 12


class SiebzehnScene(Scene[SiebzehnWording]):
    tells_all = False

    def draw(self, felt: Area, shape: Shape, controls: Controls | None) -> None:
        view = self.wording.view
        seats = [seat for seat in sorted(view.chips) if seat != view.banker]
        seats.sort(key=lambda seat: seat < (view.banker or 0))
        if shape.height + len(seats) + 1 > felt.height:
            shape = Shape.SMALL
        spare = felt.height - shape.height - len(seats) - 1
        pitch = 2 if spare > len(seats) else 1
        top = shape.height + (spare > 0)
        area = felt.middle(min(_WIDTH, felt.width - 2), top + 1 + len(seats) * pitch)
        if view.banker is not None:
            self._draw_bank(area.part(0, 0, height=shape.height), view.banker, shape)
        _name, chips, stake, cards, _standing = _columns(area.row(top))
        chips.write(_("chips"), "faint", "right")
        stake.write(_("stake"), "faint", "right")
        cards.write(_("cards"), "faint")
        for number, seat in enumerate(seats):
            self._draw_row(area.row(top + 1 + number * pitch), seat)

    def _draw_bank(self, area: Area, banker: Seat, shape: Shape) -> None:
        view, plate = self.wording.view, area.part(0, 0, _BANK_WIDTH - 1)
        draw_name(plate, self.model, self.wording.name(banker))
        bank = _("bank {chips}, free {free}").format(chips=view.bank, free=view.free_bank)
        plate.row(1).write(bank, "accent")
        plate.row(2).write(_("own chips {chips}").format(chips=view.chips.get(banker, 0)), "faint")
        total = self._total(banker)
        said = (total and _("has {total}").format(total=total), self.wording.standing(banker))
        plate.row(3).write(", ".join(filter(None, said)), "title")
        draw_fan(area.part(_BANK_WIDTH, 0), self._cards(banker), shape)

    def _draw_row(self, row: Area, seat: Seat) -> None:
        view = self.wording.view
        name, chips, stake, cards, standing = _columns(row)
        draw_name(name, self.model, self.wording.name(seat))
        chips.write(str(view.chips[seat]), align="right")
        stake.write(str(view.stakes.get(seat, "")), "accent", "right")
        total = cards.write(self._total(seat, short=True), "title", "right")
        draw_tags(cards.part(0, 0, cards.width - total.width - 1), self._cards(seat))
        paid = view.settled[seat].chips if seat in view.settled else 0
        standing.write(self.wording.standing(seat), "bad" if paid < 0 else "good", "right")

    def _known(self, seat: Seat) -> Sequence[Card]:
        view = self.wording.view
        return (
            view.hand if seat == view.seat else self.open_hands.get(seat, view.shown.get(seat, ()))
        )

    def _cards(self, seat: Seat) -> list[Card | None]:
        known = self._known(seat)
        return [*known, *[None] * (self.wording.view.hand_sizes.get(seat, 0) - len(known))]

    def _total(self, seat: Seat, short: bool = False) -> str:
        known = self._known(seat)
        if not known or None in self._cards(seat):
            return ""
        return str(self.wording.view.rules.total(known)) if short else self.wording.total(known)


def _columns(row: Area) -> list[Area]:
    """For the name, chips, stake, cards and standing."""
    name = row.width // 5
    cards = name + 2 * _NUMBER_WIDTH + 2
    return [
        row.part(0, 0, name),
        row.part(name, 0, _NUMBER_WIDTH),
        row.part(name + _NUMBER_WIDTH, 0, _NUMBER_WIDTH),
        row.part(cards, 0, row.width - cards - _STANDING_WIDTH),
        row.part(row.width - _STANDING_WIDTH, 0),
    ]
