"""How others reach a table or a tournament: a link for browsers, and its QR code for phones."""

import itertools
import re

import urwid

from marias.client.connection.target import ServerTarget
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Field, labelled
from marias.client.terminal.widgets.dialog import Dialog, Mistake, Rows
from marias.client.terminal.window import Window
from marias.text.i18n import _

_WIDTH, _MARGINS = 78, 6
_LONGEST_ADDRESS = 48
_WEB_ADDRESS = re.compile(r"(?P<scheme>https?://)?(?P<rest>[\w\[][^\s#?]*?)/*", re.IGNORECASE)
_QUIET_ZONE = 2
_CELLS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
"""By whether the upper and the lower half are dark."""
_CONTRAST = urwid.AttrSpec("white", "black")


def invitation(target: ServerTarget, table: str | None, with_code: bool) -> Dialog:
    link = f"{target.page}#join={table}" if table else target.page
    return _with_link(_("Invite a friend"), link, target.invitation, with_code)


def invite_to_tournament(window: Window, target: ServerTarget, key: str) -> None:
    """Only a client that hosts the server knows the address of its page. Any other asks."""
    text = _("Others find the tournament under Tournaments, by its code: {code}").format(code=key)

    def show(page: str) -> None:
        board = _("For a projector: {link}").format(link=f"{page}tournament/{key}")
        link, with_code = f"{page}#tournament={key}", not window.look.ascii
        window.open(_with_link(_("Invite"), link, f"{text}\n\n{board}", with_code))

    def show_typed() -> None:
        if not (address := _WEB_ADDRESS.fullmatch(typed.value)):
            raise Mistake(_("Type an address such as club.example or http://192.168.1.5:3280"))
        show(f"{address['scheme'] or 'https://'}{address['rest']}/")

    if target.page:
        show(target.page)
        return
    typed = Field(limit=_LONGEST_ADDRESS)
    advice = _("If the server has a web page, its address gives a link and a QR code.")
    rows: Rows = [text, "", advice, labelled(_("Web address"), typed)]
    actions = [UserAction(_("Show the link"), show_typed), UserAction(_("Close"))]
    window.open(Dialog(_("Invite"), rows, actions, _WIDTH))


def _with_link(title: str, link: str, advice: str, with_code: bool) -> Dialog:
    """A link that would break beside the code stands above it, where it can be copied whole."""
    text = urwid.Text([_("In a browser:"), "\n", ("accent", link), "\n\n", advice])
    if not with_code:
        return Dialog(title, [text], width=_WIDTH)
    rows, above = qr_rows(link), []
    if len(rows[0]) + len(link) > _WIDTH - _MARGINS:
        above, text = [urwid.Text(("accent", link))], urwid.Text(advice)
    code = urwid.Text((_CONTRAST, "\n".join(rows)), wrap="clip")
    both = urwid.Columns([(len(rows[0]), code), text], dividechars=2)
    return Dialog(title, [*above, both], width=_WIDTH)


def qr_rows(link: str) -> list[str]:
    """To be shown light on dark. A cell holds two of the code's squares, one above the other."""
    import segno

    squares = [list(row) for row in segno.make_qr(link, "L").matrix_iter(border=_QUIET_ZONE)]
    halves = itertools.zip_longest(squares[::2], squares[1::2], fillvalue=[0] * len(squares))
    return ["".join(_CELLS[cell] for cell in zip(*pair, strict=True)) for pair in halves]
