"""The hand and the buttons."""

from marias.client.look.faces import Shape
from marias.client.terminal.table.ahead import CardAhead
from marias.client.terminal.table.controls import AnswerButton, Controls
from marias.client.terminal.table.drawing.cards import Finish, draw_card, fan_step
from marias.client.terminal.table.drawing.surface import Area
from marias.presenters.grounds import estimate


def draw_hand(area: Area, controls: Controls, shape: Shape, ahead: CardAhead | None = None) -> None:
    """Cards that may be picked stand out of the row and have a number, so colour is not needed."""
    cards, keys = controls.hand, controls.shortcuts()
    chosen, cursor = (ahead.chosen, ahead.cursor) if ahead else (None, None)
    step = fan_step(area.width, len(cards), shape, gap=1)
    left = (area.width - shape.width - step * (len(cards) - 1)) // 2
    for number, card in enumerate(cards):
        column = area.part(left + number * step, 0, shape.width)
        shows = min(step, shape.width) if number < len(cards) - 1 else shape.width
        picked = card in controls.picked or card == chosen
        focused = card in (controls.focus, cursor)
        raised = picked or card in keys
        finish = Finish.CHOSEN if picked or focused else Finish.PLAIN
        if controls.wants_card and not raised:
            finish = Finish.DIMMED
        draw_card(column.part(0, 0 if raised else 1), card, shape, finish, shows)
        column.on_click(card)
        foot = column.part(0, shape.height, shows)
        _draw_foot(foot, "✓" if picked else keys.get(card, ""), focused, controls.worth(card))


def _draw_foot(foot: Area, key: str, focused: bool, worth: float | None) -> None:
    if worth is None:
        foot.row(0).write(key, "accent", "center")
        foot.row(1).write("▲" * min(3, foot.width) * focused, "accent", "center")
    else:
        foot.row(0).write(f"▲{key}▲" if focused else key, "accent", "center")
        foot.row(1).write(_money(worth, foot), "good", "center")


def _money(worth: float, room: Area) -> str:
    return text if len(text := estimate(worth)) <= room.width else f"{worth:+z.0f}"


def draw_buttons(area: Area, controls: Controls) -> Area:
    """Returns the room that is left on the right.

    If they do not all fit, those around the focus are shown, and arrows lead to the others.
    """
    buttons, keys = controls.buttons, controls.shortcuts()
    labels = [_label(button, keys.get(button, ""), controls) for button in buttons]
    widths = [area.measure(label) + 1 for label in labels]
    first, end = 0, len(buttons)
    if sum(widths) - 1 > area.width:
        focus = next((at for at, each in enumerate(buttons) if each == controls.focus), 0)
        first, end = _page(widths, area.width - 5, focus)
        if first:
            area.write(" ‹ ", "accent").on_click(AnswerButton("", focus=buttons[first - 1]))
        if end < len(buttons):
            area.write(" › ", "accent", "right").on_click(AnswerButton("", focus=buttons[end]))
        area = area.part(3, 0, area.width - 6)
    for button, label in zip(buttons[first:end], labels[first:end], strict=True):
        used = area.write(label, "focus" if button == controls.focus else "button")
        used.on_click(button)
        area = area.part(used.width + 1, 0)
    return area


def _label(button: AnswerButton, key: str, controls: Controls) -> str:
    text = f"{key} {button.label}".lstrip()
    if (worth := controls.worth(button)) is not None:
        text += f" {estimate(worth)}"
    return f"►{text}◄" if button == controls.focus else f"[{text}]"


def _page(widths: list[int], room: int, focus: int) -> tuple[int, int]:
    first = 0
    for at in range(len(widths)):
        if at > first and sum(widths[first : at + 1]) > room:
            if focus < at:
                return first, at
            first = at
    return first, len(widths)
