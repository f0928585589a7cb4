"""The user's choice of deck, skin and size."""

from dataclasses import dataclass, field

from marias.client.look.cells import cleaned, to_ascii
from marias.client.look.deck import Deck
from marias.client.look.faces import Size
from marias.client.look.library import ASCII, DEFAULT_SKIN, built_in
from marias.client.look.skin import PaletteEntry, Skin


@dataclass(frozen=True)
class Look:
    deck: Deck | None = None
    """With `None`, each game is shown with the deck that it is played with."""
    skin: Skin = field(default_factory=lambda: built_in().skins[DEFAULT_SKIN])
    size: Size = Size.LARGE
    ascii_terminal: bool = False
    """The terminal shows nothing but ASCII, whatever deck was chosen."""

    @property
    def ascii(self) -> bool:
        """Whether every text and border must be ASCII."""
        return self.ascii_terminal or (self.deck is not None and self.deck.ascii)

    def palette(self) -> list[PaletteEntry]:
        """Entries for urwid in 1, 16, 256 or all colours.

        For menus and dialogs: `text`, `title`, `faint`, `accent`, `good`, `bad`, `border`, `bar`,
        `bar.key`, `button`, `field` and `focus`.
        """
        return self.skin.palette()

    def text(self, text: str) -> str:
        """The text as this terminal can show it."""
        return to_ascii(cleaned(text)) if self.ascii else cleaned(text)

    def deck_or(self, customary: str) -> Deck:
        """The deck to draw with, given the name of the built-in one that the game would choose."""
        if self.ascii and not (self.deck and self.deck.ascii):
            return built_in().decks[ASCII]
        return self.deck or built_in().decks[customary]
