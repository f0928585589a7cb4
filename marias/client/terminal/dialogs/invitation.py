"""How others reach a hosted table: the link for browsers, and its QR code for phones."""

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
    text = urwid.Text([_("In a browser:"), "\n", ("accent", link), "\n\n", target.invitation])
    if not with_code:
        return Dialog(_("Invite a friend"), [text], width=_WIDTH)
    rows = qr_rows(link)
    code = urwid.Text((_CONTRAST, "\n".join(rows)), wrap="clip")
    both = urwid.Columns([(len(rows[0]), code), text], dividechars=2)
    return Dialog(_("Invite a friend"), [both], width=_WIDTH)


def qr_rows(link: str) -> list[str]:
    """To be shown light on dark. A cell holds two of the code's squares, one above the other."""
    import segno

    squares = [list(row) for row in segno.make_qr(link, "L").matrix_iter(border=_QUIET_ZONE)]
    halves = itertools.zip_longest(squares[::2], squares[1::2], fillvalue=[0] * len(squares))
    return ["".join(_CELLS[cell] for cell in zip(*pair, strict=True)) for pair in halves]
