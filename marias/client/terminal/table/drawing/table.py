"""The whole picture of a live table."""

from marias.client.terminal.table.controller import TableController
from marias.client.terminal.table.drawing import pages
from marias.client.terminal.table.drawing.centre import Felt
from marias.client.terminal.table.drawing.controls import draw_buttons, draw_hand
from marias.client.terminal.table.drawing.frame import (
    Frame,
    divide,
    draw_aside,
    draw_entries,
    draw_header,
    draw_rule,
)
from marias.client.terminal.table.drawing.guide import divide_for, draw_guide, inside
from marias.client.terminal.table.drawing.match import draw_laid_down, draw_offers, draw_result
from marias.client.terminal.table.drawing.pages import Overlay
from marias.client.terminal.table.drawing.players import Viewpoint, draw_players
from marias.client.terminal.table.drawing.review import draw_hint, draw_reasons
from marias.client.terminal.table.drawing.surface import Area
from marias.client.terminal.table.input import Tool
from marias.presenters.display import ListCentre, TableDisplay, TrickCentre
from marias.presenters.signs import signs
from marias.presenters.words import pause_text
from marias.text.i18n import _, ngettext

_HURRY = 10
_OF_THE_DEAL = ("claim", "give_up")


def draw_table(whole: Area, controller: TableController, round_caption: str) -> None:
    model, display = controller.model, controller.presentation.display()
    advice = controller.guidance.text if controller.guidance else ""
    frame = divide_for(whole, advice, other_rows=1) if controller.is_guided else divide(whole)
    header = frame.header
    if model.sheet and not model.in_deal:
        mark = pages.draw_verdict(header.part(0, 0, header.width - 1), model, model.sheet[-1].deal)
        header = header.part(0, 0, header.width - mark.width - 1)
    draw_header(header, display)
    if controller.page is Overlay.SCORES:
        _draw_scores(whole.part(0, 1), controller, display)
        return
    _draw_felt(frame, controller, display)
    if (hint := controller.hint) and hint.reasons and not _has_room_for_hint(display):
        draw_reasons(frame.side.part(0, 0, frame.side.width - 1), hint.reasons)
    elif advice:
        below = inside(frame.side).paragraph(_("The guide"), "good")
        draw_guide(below, advice, display, controller.presentation.entries)
    else:
        _draw_side(frame.side, controller, display, round_caption)
    _draw_prompt(frame.prompt, controller, display)
    if not model.pending:
        offers = [it for it in controller.offers if not model.in_deal or it.kind in _OF_THE_DEAL]
        draw_offers(draw_buttons(frame.buttons, controller.controls), offers)
    if round_caption and display.result and not controller.behind:
        frame.buttons.write(f"[v {_('Standings')}]", "focus").on_click(Tool.STANDINGS)
    _draw_below(frame, controller, display)


def _draw_scores(area: Area, controller: TableController, display: TableDisplay) -> None:
    pages.draw_page_title(area.row(0), Overlay.SCORES)
    notes = display.result.transfers if display.result else (display.progress,)
    sheet = area.part(0, 1, height=area.height - 2)
    pages.draw_scores(sheet, controller.presentation, controller.scrolled, notes)
    _draw_prompt(area.part(1, area.height - 1, area.width - 2), controller, display, covered=True)


def _draw_below(frame: Frame, controller: TableController, display: TableDisplay) -> None:
    if display.result and not controller.behind:
        draw_result(frame.hand, display.result)
    elif display.laid_down and not controller.lingering:
        draw_laid_down(frame.hand, display.laid_down, frame.shape)
    elif controller.model.watching or display.absence:
        text = _("You are watching.") if controller.model.watching else display.absence
        frame.hand.middle(frame.hand.width, 1).write(text, "faint", "center")
    else:
        draw_hand(frame.hand, controller.controls, frame.shape, controller.ahead)


def _has_room_for_hint(display: TableDisplay) -> bool:
    """The felt has, unless a trick is being played on it."""
    centre = display.centre
    return isinstance(centre, TrickCentre) and not (centre.in_play and centre.cards)


def _draw_felt(frame: Frame, controller: TableController, display: TableDisplay) -> None:
    model, felt = controller.model, frame.felt
    game = Felt(
        felt,
        frame.shape,
        Viewpoint.of(model, controller.presentation.entries),
        display,
        controller.controls,
    )
    below = felt.part(0, 1)
    if controller.page is Overlay.HISTORY:
        pages.draw_history(below, controller.presentation, controller.scrolled)
    elif controller.page is Overlay.LAST_TRICK:
        game.draw(display.last_trick)
    elif controller.page is Overlay.SEATS:
        pages.draw_seats(below, model)
    elif model.view is None or (model.gathering and not controller.lingering):
        pages.draw_seats(felt, model)
    elif display.laid_down and controller.lingering:
        draw_laid_down(felt, display.laid_down, frame.shape)
    elif (hint := controller.hint) and hint.rows and _has_room_for_hint(display):
        draw_hint(felt.part(1, 0, felt.width - 2), hint)
    else:
        game.draw(display.last_trick if controller.lingering else None)
    if controller.page is not None:
        title = (
            frame.header.part(0, 0, felt.width) if controller.page is Overlay.LAST_TRICK else felt
        )
        pages.draw_page_title(title.row(0), controller.page)


def _draw_side(
    side: Area, controller: TableController, display: TableDisplay, round_caption: str
) -> None:
    model = controller.model
    side.part(0, 0, height=len(model.players)).on_click(Overlay.SEATS)
    rest = draw_players(side.part(0, 0, height=side.height - 1), model)
    if free := len(model.free_seats):
        text = ngettext("{count} free seat", "{count} free seats", free).format(count=free)
        rest.write(text, "faint").on_click(Overlay.SEATS)
        rest = rest.part(0, 1)
    if count := model.watchers.total:
        text = ngettext("{count} watcher", "{count} watchers", abs(count)).format(count=count)
        rest.write(f"{text}: {', '.join(model.watchers.names)}", "accent")
        rest = rest.part(0, 1)
    rest = rest.part(0, 0, rest.width - 1)
    if round_caption:
        rest.row(0).on_click(Tool.STANDINGS)
        rest = rest.paragraph(round_caption, "accent")
    if display.progress:
        rest.row(0).on_click(Overlay.SCORES)
        rest = rest.paragraph(display.progress, "accent")
    draw_rule(rest)
    if controller.allows_hints:
        key = " (c)" * controller.can_ask_for_hint
        rest.write(f" {_('hints allowed')}{key} ", "faint", "center").on_click(Tool.HINT)
    elif round_caption:
        rest.write(f" {_('Standings')} (v) ", "accent", "center").on_click(Tool.STANDINGS)
    aside = rest.part(0, 1)
    rest = draw_aside(aside, display)
    aside.part(0, 0, height=aside.height - rest.height).on_click(Overlay.LAST_TRICK)
    rest.on_click(Overlay.HISTORY)
    if moves := controller.presentation.stand_in_moves:
        text = ngettext("Stand-in: {count} move", "Stand-in: {count} moves", moves)
        rest = rest.paragraph(text.format(count=moves), "bad")
    if not isinstance(display.centre, ListCentre):
        draw_entries(rest, controller.presentation.entries)
    _draw_tabs(side.row(side.height - 1))


def _draw_tabs(row: Area) -> None:
    tabs = [(_(page.title), page) for page in (Overlay.SCORES, Overlay.HISTORY)]
    for label, target in (*tabs, (_("Sort"), Tool.SORT)):
        used = row.write(f"[{label}]", "button")
        used.on_click(target)
        row = row.part(used.width + 1, 0)


def _draw_prompt(
    row: Area, controller: TableController, display: TableDisplay, covered: bool = False
) -> None:
    model, choice = controller.model, controller.controls.choice
    if (countdown := model.countdown) is not None:
        seconds = controller.pacer.countdown.seconds
        mine = countdown.name == model.me
        text = _("{time} left") if mine else _("stand-in for {name} in {time}")
        text = text.format(name=countdown.name, time=f"{seconds // 60}:{seconds % 60:02}")
        used = row.write(text, "bad" if seconds <= _HURRY else "text", "right")
        row = row.part(0, 0, row.width - used.width - 2)
    if model.paused is not None:
        row.write(pause_text(model.paused), "bad")
    elif controller.notice:
        row.write(controller.notice, "bad" if model.refusal else "text")
    elif choice is not None and not (model.pending or covered):
        row.write(choice.prompt, "accent")
    elif model.my_turn and not controller.behind:
        row.write(_("It is your turn. Close this page to answer."), "accent")
    elif controller.ahead.chosen:
        text = _("You play {card} next, if you may. Backspace takes it back.")
        row.write(text.format(card=signs([controller.ahead.chosen])), "accent")
    elif display.result and not controller.behind:
        row.write(display.result.title, "accent")
    elif not controller.behind:
        row.write(display.waiting, "faint")
