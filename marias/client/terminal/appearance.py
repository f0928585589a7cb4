"""The look, the language and the playing preferences that follow from the settings."""

from marias.client.environment import ClientEnvironment
from marias.client.look import Look, Size
from marias.client.terminal.table.preferences import Preferences
from marias.presenters.hand import HandOrder
from marias.text.i18n import _, current_locale


class Appearance:
    """A setting that names nothing known stands for the default."""

    def __init__(self, environment: ClientEnvironment) -> None:
        self._environment = environment
        self._locale = current_locale()
        self._usual_language = self._locale.language
        self.preferences = Preferences()
        """One object for good, since every table screen shares it."""
        self.follow_settings()

    def follow_settings(self) -> None:
        settings, library = self._environment.settings.current, self._environment.library
        usual = Look()
        self.look = Look(
            library.decks.get(settings.deck),
            library.skins.get(settings.skin) or library.skins[usual.skin.name],
            next((size for size in Size if size.value == settings.size), usual.size),
            self._environment.ascii_terminal,
        )
        self._locale.language = settings.language_or(self._usual_language)
        self._locale.ascii = self.look.ascii
        self.preferences.auto_play = settings.auto_play
        self.preferences.guide = settings.guide
        self.preferences.hand_order = next(
            (order for order in HandOrder if order == settings.hand_order), Preferences.hand_order
        )

    def save_hand_order(self) -> None:
        """The table has a key of its own that changes it."""
        store, order = self._environment.settings, self.preferences.hand_order
        if order != (store.current.hand_order or Preferences.hand_order):
            store.set(hand_order=order.value)

    def faults(self) -> list[str]:
        """What is wrong with the player's own files."""
        skipped = _("{file}, line {line}: {cause}. This file is not used.")
        faults = [skipped.format(**fault._asdict()) for fault in self._environment.library.faults]
        return [
            self.look.text(text) for text in (self._environment.settings.fault, *faults) if text
        ]
