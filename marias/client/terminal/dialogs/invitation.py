"""How others reach a table or a tournament: a link for browsers, and its QR code for phones."""

import itertools

import urwid

from marias.client.connection.target import ServerTarget
from marias.client.terminal.widgets.dialog import Dialog
from marias.text.i18n import _

_WIDTH = 78
_QUIET_ZONE = 2
_CELLS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
"""By whether the upper and the lower half are dark."""
_CONTRAST = urwid.AttrSpec("white", "black")


def invitation(target: ServerTarget, table: str | None, with_code: bool) -> Dialog:
    link = f"{target.page}#join={table}" if table else target.page
    return _with_link(_("Invite a friend"), link, target.invitation, with_code)


def tournament_invitation(target: ServerTarget, key: str, with_code: bool) -> Dialog:
    """Only a client that hosts the server knows the address of its page."""
    text = _("Others find the tournament under Tournaments, by its code: {code}").format(code=key)
    if not target.page:
        return Dialog(_("Invite"), [text], width=_WIDTH)
    board = _("For a projector: {link}").format(link=f"{target.page}tournament/{key}")
    return _with_link(
        _("Invite"), f"{target.page}#tournament={key}", f"{text}\n\n{board}", with_code
    )


def _with_link(title: str, link: str, advice: str, with_code: bool) -> Dialog:
    text = urwid.Text([_("In a browser:"), "\n", ("accent", link), "\n\n", advice])
    if not with_code:
        return Dialog(title, [text], width=_WIDTH)
    rows = qr_rows(link)
    code = urwid.Text((_CONTRAST, "\n".join(rows)), wrap="clip")
    both = urwid.Columns([(len(rows[0]), code), text], dividechars=2)
    return Dialog(title, [both], width=_WIDTH)


def qr_rows(link: str) -> list[str]:
    """To be shown light on dark. A cell holds two of the code's squares, one above the other."""
    import segno

    squares = [list(row) for row in segno.make_qr(link, "L").matrix_iter(border=_QUIET_ZONE)]
    halves = itertools.zip_longest(squares[::2], squares[1::2], fillvalue=[0] * len(squares))
    return ["".join(_CELLS[cell] for cell in zip(*pair, strict=True)) for pair in halves]
