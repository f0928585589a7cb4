"""Which files are generated, and from what."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tools.man.options import command_list, flag_list
from tools.man.roff import roff_of

ROOT = Path(__file__).parents[2]
_LIST = re.compile(r"(<!-- `make man` writes.*?-->\n).*?(<!-- End of the list\. -->)", re.DOTALL)


class ManPage(NamedTuple):
    name: str
    section: int
    summary: str
    source: str
    options: Callable[[], str] | None = None
    """Writes the list that stands between the two comments in the source."""


PAGES = (
    ManPage(
        "marias",
        1,
        "play Mariáš, Mau-Mau and other card games in a terminal",
        "docs/players/commands.md",
        command_list,
    ),
    ManPage(
        "marias-protocol",
        7,
        "the lines that a marias server and its clients exchange",
        "docs/bot-authors/protocol.md",
    ),
    ManPage(
        "marias-server",
        8,
        "serve Mariáš, Mau-Mau and other card games",
        "docs/operators/flags.md",
        flag_list,
    ),
)


def generated() -> dict[Path, str]:
    """What each generated file should hold."""
    files = {}
    for page in PAGES:
        markdown = (ROOT / page.source).read_text("utf-8")
        if page.options:
            markdown = files[ROOT / page.source] = _with_list(markdown, page.options())
        others = ", ".join(f"`{each.name}`({each.section})" for each in PAGES if each is not page)
        see_also = (
            f"\n## See also\n\n{others}\n\n"
            f"This page is `{page.source}` in the source, beside the pages that it refers to.\n"
        )
        files[ROOT / "man" / f"{page.name}.{page.section}"] = roff_of(
            markdown + see_also, page.name, page.section, page.summary
        )
    return files


def _with_list(markdown: str, options: str) -> str:
    before, opening, closing, after = _LIST.split(markdown)
    return f"{before}{opening}\n{options}\n\n{closing}{after}"
