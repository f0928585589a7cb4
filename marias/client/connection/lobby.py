"""What the server offers: its games, its tables and who is there."""

import itertools
from typing import TypeVar

from marias.client.connection.offers import USUAL_MATCH, OfferedGame, pairs
from marias.client.connection.session import ClientSession
from marias.client.connection.tournament_offer import TournamentOffer
from marias.client.look.times import local_time
from marias.games.message import Message
from marias.presenters.registry import presenter_class
from marias.protocol import commands, replies
from marias.protocol.client import Entered
from marias.protocol.table_model import Bots
from marias.protocol.terms import MATCH_PREFIX
from marias.protocol.tournament import EventTermOffered, FormatOffered
from marias.text.i18n import _

MAX_TABLES = 2000
MAX_OFFERS = 64
"""Games, and the options and presets of one."""
T = TypeVar("T")
ListedTable = replies.TableListed | replies.AdjournedListed


class LobbyModel:
    def __init__(self, session: ClientSession) -> None:
        self._session = session
        self.offers: dict[str, OfferedGame] = {}
        self.tables: dict[str, replies.TableListed] = {}
        self.adjourned: dict[str, replies.AdjournedListed] = {}
        self.players = replies.PlayersListed(0, ())
        self._terms: dict[str, replies.TermOffered] = {}
        self._event_terms: dict[str, EventTermOffered] = {}
        self._formats: dict[str, tuple[str, ...]] = {}
        session.listeners.append(self._hear)

    @property
    def has_matches(self) -> bool:
        """An older server has none, and would refuse every command about them."""
        return bool(self._terms)

    @property
    def has_tournaments(self) -> bool:
        return bool(self._event_terms)

    def tournament_offer(self, game: str) -> TournamentOffer:
        return TournamentOffer.beside(
            self.offer_of(game), self._event_terms.values(), self._formats
        )

    def offer_of(self, game: str) -> OfferedGame:
        """A bare one if the server has not described the game."""
        return self.offers.get(game) or OfferedGame(game, game)

    def title_of(self, game: str) -> str:
        return _(self.offers[game].title) if game in self.offers else game

    def game_at(self, table: ListedTable) -> str:
        return self.title_under(table.game, pairs(table.settings).get("preset", ""))

    def title_under(self, game: str, preset: str) -> str:
        """Some presets are games with names of their own."""
        own = presenter_class(game).preset_titles.get(preset)
        return _(own) if own else self.title_of(game)

    def settings_of(self, table: ListedTable) -> list[str]:
        """In words. Those that many tables have are put briefly."""
        offer = self.offer_of(table.game)
        brief = {"preset": _("Rules"), "seats": _("Seats"), "match.deals": _("Deals")}
        brief |= {"match.minutes": _("Minutes"), "match.stake": _("Stake")}
        brief |= {"match.purse": _("Purse"), "match.pace": _("Pace")}
        named = pairs([word for word in table.settings if word not in USUAL_MATCH.named()])
        worded = {key: offer.worded(key, value) for key, value in named.items()}
        words = [f"{brief.get(key, label)}: {value}" for key, (label, value) in worded.items()]
        if isinstance(table, replies.AdjournedListed):
            text = _("played: {count}, kept until {time}")
            words.insert(0, text.format(count=table.played, time=local_time(table.until)))
        return words

    def _hear(self, message: Message) -> None:
        match message:
            case Entered():
                self._session.send_aside(commands.ListGames())
                self._subscribe()
            case replies.Left():
                self._subscribe()
                self._list_adjourned()
            case replies.LobbyEnd("games"):
                self._complete_offers()
            case replies.AdjournedListed(table) if len(self.adjourned) < MAX_TABLES:
                self.adjourned[table] = message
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
            case replies.GameOffered(game, title):
                _keep(self.offers, game, OfferedGame(game, title))
            case replies.OptionOffered(game, key) if game in self.offers:
                _keep(self.offers[game].options, key, message)
            case replies.BotsOffered(game, levels) if game in self.offers:
                self.offers[game].bots = Bots(levels, coach=False)
            case replies.CoachOffered(game) if game in self.offers:
                self.offers[game].bots = self.offers[game].bots._replace(coach=True)
            case replies.PresetOffered(game, preset, settings) if game in self.offers:
                _keep(self.offers[game].presets, preset, settings)
            case replies.RuleSetOffered(game, name, settings) if game in self.offers:
                _keep(self.offers[game].rule_sets, name, settings)
            case replies.TermOffered(key) if key.startswith(MATCH_PREFIX):
                _keep(self._terms, key, message)
            case EventTermOffered(key):
                _keep(self._event_terms, key, message)
            case FormatOffered(name, settings):
                _keep(self._formats, name, settings)

    def _complete_offers(self) -> None:
        for offer, term in itertools.product(self.offers.values(), self._terms.values()):
            offer.add_term(term, self._session.games.get(offer.name))
        self._list_adjourned()

    def _list_adjourned(self) -> None:
        self.adjourned.clear()
        if self.has_matches and not self._session.table:
            self._session.send_aside(commands.ListAdjourned())

    def _subscribe(self) -> None:
        self.tables.clear()
        if not self._session.table:
            self._session.send_aside(commands.ListTables())
            self._session.send_aside(commands.ListPlayers())


def _keep(known: dict[str, T], key: str, value: T) -> None:
    if key in known or len(known) < MAX_OFFERS:
        known[key] = value
