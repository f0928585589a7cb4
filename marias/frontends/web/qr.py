"""QR codes, drawn as SVG."""

import functools
from typing import NamedTuple

_QUIET_ZONE = 4
_MASK = 2
"""Any one can be read, and finding the best would hold up the reactor eight times as long."""


class QrCode(NamedTuple):
    size: int
    path: str
    """Its dark squares, to be filled."""


@functools.lru_cache(maxsize=64)
def qr_code(text: str) -> QrCode:
    import segno

    rows = list(segno.make_qr(text, "M", mask=_MASK).matrix_iter(border=_QUIET_ZONE))
    dark = ((x, y) for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark)
    return QrCode(len(rows), "".join(f"M{x} {y}h1v1h-1z" for x, y in dark))
