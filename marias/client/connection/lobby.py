"""What the server offers: its games, its tables and who is there."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from marias.client.connection.session import ClientSession
from marias.games import Text
from marias.games.game import AnyGame
from marias.games.message import Message
from marias.games.options import Options
from marias.presenters.registry import presenter_class
from marias.protocol import commands, replies
from marias.protocol.client import Entered
from marias.protocol.table import GAME_PREFIX
from marias.protocol.table_model import Bots
from marias.text.i18n import _, pgettext

MAX_TABLES = 2000
MAX_OFFERS = 64
"""Games, and the options and presets of one."""
NONE = "none"
"""The value of an option that is switched off."""


@dataclass
class OfferedGame:
    """A game as the server describes it, so it need not be installed here."""

    name: str
    title: str
    options: dict[str, replies.OptionOffered] = field(default_factory=dict)
    presets: dict[str, tuple[str, ...]] = field(default_factory=dict)
    bots: Bots = field(default_factory=Bots)

    @classmethod
    def of(cls, game: AnyGame, terms: Options, bots: Bots) -> "OfferedGame":
        """What a server with this game installed would offer, were these its usual terms."""
        offer = cls(game.name, game.title, bots=bots)
        own, rules = terms.declared(), game.rules
        defaults = as_offered(rules.parse().all_settings(), own) | pairs(terms.settings())
        declared = (*rules.declared().values(), *own.values())
        for (key, default), option in zip(defaults.items(), declared, strict=True):
            offer.options[key] = replies.OptionOffered(
                game.name, key, default, ",".join(option.kind.allowed), Text(option.description)
            )
        for preset in rules.presets:
            values = as_offered(rules.parse([f"preset={preset}"]).all_settings(), own)
            offer.presets[preset] = tuple(map("=".join, values.items()))
        return offer

    def worded(self, key: str, value: str) -> tuple[str, str]:
        """A setting's label and value in the player's language."""
        if (option := self.options.get(key)) is None:
            return key, _(value or "-")
        unlimited = value == NONE and ".." in option.allowed
        return _(option.description), no_limit() if unlimited else self.value_name(key, value)

    def value_name(self, key: str, value: str) -> str:
        return presenter_class(self.name).value_name(key, value)

    def options_in(self, refusal: str) -> list[str]:
        """The keys that a refusal names after its colon, and before its advice in brackets."""
        detail = refusal.partition(":")[2].partition("(")[0]
        return [key for key in re.findall(r"[\w.]+", detail) if key in self.options]

    def defaults(self, preset: str | None = None) -> dict[str, str]:
        values = {key: option.default for key, option in self.options.items()}
        if preset is not None:
            values |= {"preset": preset, **pairs(self.presets.get(preset, ()))}
        return values


def no_limit() -> str:
    return pgettext("no limit", "none")


def pairs(settings: tuple[str, ...]) -> dict[str, str]:
    return {key: value for key, _equals, value in (word.partition("=") for word in settings)}


def as_offered(rules: tuple[str, ...], terms: Collection[str]) -> dict[str, str]:
    """A game's settings, with a prefix on any key that a table's term has too."""
    return {GAME_PREFIX * (key in terms) + key: value for key, value in pairs(rules).items()}


class LobbyModel:
    def __init__(self, session: ClientSession) -> None:
        self._session = session
        self.offers: dict[str, OfferedGame] = {}
        self.tables: dict[str, replies.TableListed] = {}
        self.players = replies.PlayersListed(0, ())
        session.listeners.append(self._hear)

    def offer_of(self, game: str) -> OfferedGame:
        """A bare one if the server has not described the game."""
        return self.offers.get(game) or OfferedGame(game, game)

    def title_of(self, game: str) -> str:
        return _(self.offers[game].title) if game in self.offers else game

    def game_at(self, table: replies.TableListed) -> str:
        """Some sets of rules are games with names of their own."""
        own = presenter_class(table.game).preset_titles.get(pairs(table.settings).get("preset", ""))
        return _(own) if own else self.title_of(table.game)

    def settings_of(self, table: replies.TableListed) -> list[str]:
        """In words. The two that every game has are put briefly."""
        offer = self.offer_of(table.game)
        brief = {"preset": _("Rules"), "seats": _("Seats")}
        worded = {key: offer.worded(key, value) for key, value in pairs(table.settings).items()}
        return [f"{brief.get(key, label)}: {value}" for key, (label, value) in worded.items()]

    def _hear(self, message: Message) -> None:
        match message:
            case Entered():
                self._session.send_aside(commands.ListGames())
                self._subscribe()
            case replies.Left():
                self._subscribe()
            case replies.TableListed(table) if (
                table in self.tables or len(self.tables) < MAX_TABLES
            ):
                self.tables[table] = message
            case replies.Pong() if not self._session.table:
                # Tables are pushed, but who is here has to be asked.
                self._session.send_aside(commands.ListPlayers())
            case replies.TableGone(table):
                self.tables.pop(table, None)
            case replies.PlayersListed():
                self.players = message
            case _:
                self._hear_offer(message)

    def _hear_offer(self, message: Message) -> None:
        match message:
            case replies.GameOffered(game, title) if len(self.offers) < MAX_OFFERS:
                self.offers[game] = OfferedGame(game, title)
            case replies.OptionOffered(game, key) if game in self.offers:
                if len(options := self.offers[game].options) < MAX_OFFERS:
                    options[key] = message
            case replies.BotsOffered(game, levels) if game in self.offers:
                self.offers[game].bots = Bots(levels, coach=False)
            case replies.CoachOffered(game) if game in self.offers:
                self.offers[game].bots = self.offers[game].bots._replace(coach=True)
            case replies.PresetOffered(game, preset, settings) if game in self.offers:
                if len(presets := self.offers[game].presets) < MAX_OFFERS:
                    presets[preset] = settings

    def _subscribe(self) -> None:
        self.tables.clear()
        if not self._session.table:
            self._session.send_aside(commands.ListTables())
            self._session.send_aside(commands.ListPlayers())
