"""A skin: a colour for each role, and the urwid palette that follows from them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from marias.client.look.document import TomlSection
from marias.text.i18n import _

INKS = ("red", "black", "green", "blue", "gold", "brown")
BASIC_COLOURS = (
    *("default", "black", "white", "brown", "yellow", "dark gray", "light gray"),
    *(f"{shade} {hue}" for shade in ("dark", "light") for hue in ("red", "green", "blue")),
    *(f"{shade} {hue}" for shade in ("dark", "light") for hue in ("cyan", "magenta")),
)
_ROLES = {
    "screen": ("background", "text", "faint", "accent", "good", "bad", *INKS),
    "felt": ("background", "text", "faint", "accent", "good", "bad", *INKS),
    "card": ("background", "chosen", "edge", "back", *INKS),
    "bar": ("background", "text", "accent"),
    "focus": ("background", "text"),
}
_COLOUR = re.compile(r"([a-z ]+?) ?(#[0-9a-f]{6})?")

PaletteEntry = tuple[str, str, str, str, str, str]


class SkinColour(NamedTuple):
    """One of the terminal's 16 colours, and what to use where there are more."""

    basic: str
    rich: str


class _Style(NamedTuple):
    ink: str
    ground: str
    mono: str = ""
    bold: bool = False


def _styles_on(ground: str, prefix: str) -> dict[str, _Style]:
    background = f"{ground}.background"
    return {
        f"{prefix}text": _Style(f"{ground}.text", background),
        f"{prefix}title": _Style(f"{ground}.text", background, "bold", bold=True),
        f"{prefix}faint": _Style(f"{ground}.faint", background),
        f"{prefix}accent": _Style(f"{ground}.accent", background, "bold", bold=True),
        f"{prefix}good": _Style(f"{ground}.good", background),
        f"{prefix}bad": _Style(f"{ground}.bad", background, "bold"),
        **{f"{prefix}{ink}": _Style(f"{ground}.{ink}", background) for ink in INKS},
    }


_STYLES = {
    **_styles_on("screen", ""),
    **_styles_on("felt", "felt."),
    "border": _Style("screen.faint", "screen.background"),
    "bar": _Style("bar.text", "bar.background", "standout"),
    "bar.key": _Style("bar.accent", "bar.background", "standout,bold", bold=True),
    "button": _Style("bar.text", "bar.background"),
    "field": _Style("bar.text", "bar.background", "underline"),
    "focus": _Style("focus.text", "focus.background", "standout"),
    "card.back": _Style("card.back", "card.background"),
    "card.edge": _Style("card.edge", "card.background"),
    "chosen.edge": _Style("card.black", "card.chosen", "standout"),
    **{f"card.{ink}": _Style(f"card.{ink}", "card.background", "bold", True) for ink in INKS},
    **{f"chosen.{ink}": _Style(f"card.{ink}", "card.chosen", "standout", True) for ink in INKS},
}


@dataclass(frozen=True, eq=False)
class Skin:
    name: str
    """The file's name without `.toml`."""
    title: str
    colours: Mapping[str, SkinColour]

    def palette(self) -> list[PaletteEntry]:
        entries = []
        for name, style in _STYLES.items():
            ink, ground = self.colours[style.ink], self.colours[style.ground]
            # Among 16 colours, many terminals take bold to mean a lighter one.
            rich = f"{ink.rich},bold" if style.bold else ink.rich
            entries.append((name, ink.basic, ground.basic, style.mono, rich, ground.rich))
        return entries


def read_skin(name: str, file: TomlSection, base: Skin | None) -> Skin:
    """What the file leaves out is taken from `base`."""
    file.allow(("title", "based_on", *_ROLES))
    colours = dict(base.colours) if base else {}
    for group, roles in _ROLES.items():
        table = file.section(group)
        table.allow(roles)
        for role in roles:
            if role in table or base is None:
                colours[f"{group}.{role}"] = _read_colour(table, role)
    return Skin(name, file.name("title", name), colours)


def _read_colour(table: TomlSection, role: str) -> SkinColour:
    written = " ".join(table.text(role).lower().replace("grey", "gray").split())
    match = _COLOUR.fullmatch(written)
    if match is None or match[1] not in BASIC_COLOURS:
        problem = _('{key} must be like "dark red" or "dark red #b01020" (colours: {known})')
        table.complain(role, problem, known=", ".join(BASIC_COLOURS))
    return SkinColour(match[1], match[2] or match[1])
