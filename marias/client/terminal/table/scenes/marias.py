"""The felt of Mariáš: each player's corner, the trick between them, and at last the bill."""

from collections.abc import Collection
from typing import Any, NamedTuple, TypeVar

from marias.client.look.faces import Shape
from marias.client.terminal.table.controls import Controls
from marias.client.terminal.table.drawing.cards import Finish, draw_card, draw_outline, draw_tags
from marias.client.terminal.table.drawing.players import draw_name
from marias.client.terminal.table.drawing.surface import Align, Area
from marias.client.terminal.table.hand import arranged
from marias.client.terminal.table.preferences import HandOrder
from marias.client.terminal.table.scenes.bill import draw_bill
from marias.client.terminal.table.scenes.common import Scene
from marias.games import PACK, Card, Event, Seat
from marias.games.marias_core.events import TrickTaken
from marias.games.marias_core.tricks import Trick
from marias.games.marias_core.view import MariasView
from marias.presenters.krizovy import KrizovyWording
from marias.presenters.marias import MariasWording
from marias.presenters.signs import sign, signs
from marias.text.i18n import _

W = TypeVar("W", bound=MariasWording[Any])

_PLATE_WIDTH = 28
_TALON_SIZE = 2


class Place(NamedTuple):
    """Where a player's card lies, and the plate beside it that tells about them."""

    card: Area
    plate: Area
    align: Align


class MariasScene(Scene[W]):
    tells_all = False

    @property
    def view(self) -> MariasView:
        view: MariasView = self.wording.view
        return view

    def draw(self, felt: Area, shape: Shape, controls: Controls | None) -> None:
        view = self.view
        if view.tricks and (self.lingering or (self.model.in_deal and not view.trick)):
            self._draw_finished(felt, shape, view.tricks[-1])
        elif not self.model.in_deal:
            draw_bill(felt, self.wording)
        elif view.trick is None:
            shown = {seat: card for card, seat in view.shown.items()}
            mine = {view.seat: view.picked} if view.picked and view.seat is not None else {}
            self._draw_places(felt, shape, mine | shown)
        else:
            self._draw_places(felt, shape, view.trick)

    @property
    def has_last_trick(self) -> bool:
        return bool(self.view.tricks)

    def draw_last_trick(self, felt: Area, shape: Shape) -> None:
        self._draw_finished(felt, shape, self.view.tricks[-1])

    def draw_aside(self, area: Area) -> Area:
        view = self.view
        if view.tricks:
            cards = view.tricks[-1].cards
            beside = area.part(area.write(_("Last trick"), "faint").width + 1, 0)
            if area.measure(signs(cards)) > beside.width:
                beside = area = area.part(0, 1)
            draw_tags(beside, cards)
            area = area.part(0, 1)
        if view.discarded and view.leader == view.seat:
            used = area.write(_("Your talon"), "faint")
            area.part(used.width + 1, 0).write(signs(view.discarded))
            area = area.part(0, 1)
        return area

    def deserves_a_look(self, event: Event) -> bool:
        return isinstance(event, TrickTaken)

    @property
    def behind(self) -> bool:
        return self.lingering and (bool(self.view.trick) or not self.model.in_deal)

    def talon(self) -> Collection[Card]:
        view = self.view
        held = [*self.open_hands.values(), *(trick.cards for trick in view.tricks)]
        rest = set(PACK).difference(*held, (view.trick or {}).values())
        return rest if len(rest) == _TALON_SIZE else ()

    def details(self, seat: Seat) -> list[tuple[str, str]]:
        """The lines below a player's name, with their styles."""
        view, lines = self.view, [(self.wording.role(seat), "faint")]
        if view.tricks or view.trick is not None:
            lines.append((self.wording.takings(seat), "text"))
        elif remark := self.journal.remarks.get(seat):
            lines.append((_("“{remark}”").format(remark=remark), "accent"))
        mine = [each for each in view.marriages if each.seat == seat]
        if len(mine) == 1:
            lines.append((f"+{mine[0].points} {sign(mine[0].suit)}", "good"))
        elif mine:
            lines.append((" ".join(f"+{each.points}" for each in mine), "good"))
        return lines

    def _draw_finished(self, felt: Area, shape: Shape, trick: Trick) -> None:
        cards = dict(zip(trick.seats, trick.cards, strict=True))
        self._draw_places(felt, shape, cards, trick.winner)

    def _draw_places(
        self, felt: Area, shape: Shape, cards: dict[Seat, Card], winner: Seat | None = None
    ) -> None:
        seats = self.from_me(self.view.order)
        leader = next(iter(cards), None) if self.view.trick or winner is not None else None
        for seat, place in zip(seats, _places(felt, shape, len(seats)), strict=False):
            if seat in cards:
                finish = Finish.CHOSEN if seat == winner else Finish.PLAIN
                draw_card(place.card, cards[seat], shape, finish)
            else:
                draw_outline(place.card, shape)
            lines = self.details(seat)
            if seat == winner:
                lines[0] = (_("★ takes the trick"), "accent")
            elif seat == leader:
                lines[0] = (_("{role}, led").format(role=lines[0][0]), "faint")
            self._draw_plate(place.plate, seat, lines, place.align)

    def _draw_plate(
        self, plate: Area, seat: Seat, lines: list[tuple[str, str]], align: Align
    ) -> None:
        draw_name(plate, self.model, self.wording.name(seat), right=align == "right")
        rest = plate.part(0, 1)
        for text, style in lines:
            rest = rest.paragraph(text, style, align) if text else rest


class KrizovyScene(MariasScene[KrizovyWording]):
    def details(self, seat: Seat) -> list[tuple[str, str]]:
        hand = self.wording.view.open_hands.get(seat)
        if not hand or seat == self.model.seat:
            return super().details(seat)
        cards = arranged(hand, HandOrder.DESCENDING, self.wording.strength)
        return [(self.wording.role(seat), "faint"), (signs(cards), "text")]


def _places(felt: Area, shape: Shape, count: int) -> list[Place]:
    """Clockwise from the player at the bottom."""
    gap = 1 if felt.height > 2 * shape.height + 1 else 0
    table = felt.middle(felt.width - 2, 2 * (rows := max(shape.height, 5)) + gap)
    middle, low = table.width // 2, rows + gap

    def on_the_left(x: int, y: int) -> Place:
        room = min(x - 1, _PLATE_WIDTH)
        return Place(table.part(x, y), table.part(x - 1 - room, y, room, rows), "right")

    def on_the_right(y: int) -> Place:
        plate = table.part(middle + shape.width + 2, y, _PLATE_WIDTH, rows)
        return Place(table.part(middle + 1, y), plate, "left")

    left = middle - shape.width - 1
    bottom = on_the_left(left if count > 3 else middle - shape.width // 2 - 1, low)
    return [bottom, on_the_left(left, 0), on_the_right(0), on_the_right(low)]
