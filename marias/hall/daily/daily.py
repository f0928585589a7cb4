"""`daily show` and `daily play`."""

from collections.abc import Iterable, Iterator

from marias.games import Event, Refusal, Rule
from marias.hall.daily.attempts import TOO_MANY_DAILY, Attempts
from marias.hall.daily.bot_results import BotResults
from marias.hall.daily.days import day_at, has_lapsed, read_day, written
from marias.hall.daily.plans import Attempt, daily_plan
from marias.hall.limits.quotas import Quota, Quotas
from marias.hall.lobby.lobby import Lobby
from marias.hall.players.session import Session
from marias.hall.services import Services
from marias.hall.storage import (
    DailyStanding,
    DayBegun,
    GroupOpened,
    StoredDay,
    check_saving,
    day_group,
    saved,
)
from marias.hall.table import Reservation, Table
from marias.plugin import GamePlugin
from marias.protocol import daily as lines
from marias.protocol.daily import DailyStage

LEADERS_SHOWN = 20
BEGINNING = Quota(100, 600, TOO_MANY_DAILY)

NO_DAILY = Rule("noDaily", "this game has no daily deals")
DAILY_PLAYED = Rule("dailyPlayed", "you have played that day's deals already")
NOT_TODAY = Rule("notToday", "the daily deals can be begun only on their day")


class DailyDeals:
    def __init__(self, services: Services, lobby: Lobby, quotas: Quotas) -> None:
        self._services, self._store = services, services.store
        self._lobby, self._quotas = lobby, quotas
        self._attempts = Attempts(services.store, lobby)
        self._bot_results = BotResults(services)
        self._sealed: dict[tuple[int, str], StoredDay] = {}
        """By day and game, those whose deals somebody may still have to play."""

    def restore(self, sealed: Iterable[StoredDay]) -> None:
        """After the lobby's tables."""
        self._sealed = {(dealt.day, dealt.game): dealt for dealt in sealed}
        self._attempts.restore()
        self._clear_away()

    async def show(self, session: Session, game: str | None, typed_day: str | None) -> None:
        attempt, today = self._attempt(session, game, typed_day), self._today
        self._clear_away()
        standing = await self._standing(attempt)
        if standing.dealt is not None:
            self._bot_results.ensure(standing.dealt)
        told = [self._head(attempt, standing), *_deal_lines(standing), *_place_lines(standing)]
        for day in (today, today - 1):
            if day != attempt.day:
                told += await self._other_day(attempt._replace(day=day))
        for line in (*told, lines.DailyEnd()):
            session.tell(line)

    async def play(self, session: Session, game: str | None, typed_day: str | None) -> None:
        attempt, connection = self._attempt(session, game, typed_day), session.connection
        self._clear_away()
        standing = await self._standing(attempt)
        # Meanwhile the player may have gone, or sat down through another connection.
        if session.connection is not connection or session.table_id is not None:
            return
        if not (stage := self._stage(attempt, standing)).is_playable:
            raise Refusal(DAILY_PLAYED if stage is DailyStage.FINISHED else NOT_TODAY)
        table = self._attempts.tables.get(attempt) or self._begin(session, attempt, standing)
        await self._lobby.bring(session, table)

    @property
    def _today(self) -> int:
        return day_at(self._services.wall_time())

    def _attempt(self, session: Session, game: str | None, typed_day: str | None) -> Attempt:
        day = read_day(typed_day) if typed_day else self._today
        return Attempt(day, self._plugin(game).game.name, session.player_id)

    def _plugin(self, game: str | None) -> GamePlugin:
        """By default the classic game, or else the first that has daily deals."""
        catalog, usual = self._services.catalog, self._services.config.classic_game
        games = [name for name, plugin in catalog.items() if plugin.has_expert]
        plugin = self._lobby.plugin(game or (games[0] if games and usual not in games else usual))
        if not plugin.has_expert:
            raise Refusal(NO_DAILY, f"{plugin.game.name} (known: {', '.join(games) or 'none'})")
        return plugin

    async def _standing(self, attempt: Attempt) -> DailyStanding:
        check_saving(self._store)
        # The result of a deal that has just been told may still be on its way to the disk.
        await saved(self._store)
        return await self._store.daily_standing(*attempt, LEADERS_SHOWN)

    def _stage(self, attempt: Attempt, standing: DailyStanding) -> DailyStage:
        if attempt in self._attempts.tables:
            is_unfinished = self._attempts.is_unfinished(attempt)
            return DailyStage.BEGUN if is_unfinished else DailyStage.FINISHED
        if standing.own is not None:
            return DailyStage.FINISHED if standing.own.finished else DailyStage.CLOSED
        return DailyStage.OPEN if attempt.day == self._today else DailyStage.CLOSED

    def _begin(self, session: Session, attempt: Attempt, standing: DailyStanding) -> Table:
        self._lobby.check_not_draining()
        self._attempts.check_room()
        self._quotas.spend(BEGINNING, session.calling_from)
        day, game, player_id = attempt
        dealt = standing.dealt or self._sealed.get((day, game)) or self._deal(day, game)
        player, play = Reservation(session.name, player_id), self._random_word(5)
        plugin = self._services.catalog[game]
        table = self._attempts.begin(daily_plan(plugin, day, dealt.secret, player, play))
        self._bot_results.ensure(dealt)
        return table

    def _deal(self, day: int, game: str) -> StoredDay:
        """A day's secret is drawn for its first player, so until then there is nothing to see."""
        dealt = self._sealed[day, game] = StoredDay(day, game, self._random_word(32), None)
        self._store.save([DayBegun(day, game, dealt.secret)], lambda: None)
        return dealt

    def _random_word(self, size: int) -> str:
        return self._services.random.randbytes(size).hex()

    def _clear_away(self) -> None:
        """It needs no timer, which a step of the wall clock would put out."""
        today = self._today
        self._attempts.clear_away(today)
        in_play = {(attempt.day, attempt.game) for attempt in self._attempts.tables}
        for day, game in self._sealed.keys() - in_play:
            if has_lapsed(day, today):
                del self._sealed[day, game]
                self._store.save([GroupOpened(day_group(day, game))], lambda: None)

    def _head(self, attempt: Attempt, standing: DailyStanding) -> Event:
        day, stage = written(attempt.day), self._stage(attempt, standing)
        return lines.DailyIs(attempt.game, day, stage, standing.streak, standing.finishers)

    async def _other_day(self, attempt: Attempt) -> list[Event]:
        standing = await self._store.daily_standing(*attempt, 0)
        own, stage = standing.own, self._stage(attempt, standing)
        played, total = (len(own.deals), own.total) if own else (0, 0)
        line = lines.OtherDay(written(attempt.day), stage, played, total)
        return [line] if own or stage.is_playable else []


def _deal_lines(standing: DailyStanding) -> Iterator[Event]:
    """What `strong` won would hint at the cards, so it is told only of the deals played."""
    nets = standing.dealt.bot_nets if standing.dealt else None
    for at, (deal, net) in enumerate(standing.own.deals if standing.own else ()):
        yield lines.DailyDealListed(at + 1, deal, net, nets[at] if nets else None)


def _place_lines(standing: DailyStanding) -> Iterator[Event]:
    """So would the others' totals, which only those who have finished are told."""
    if (own := standing.own) is None or not standing.place:
        return
    own_row = standing.place, own.name, own.total
    for row in dict.fromkeys([*standing.leaders, own_row]):
        yield lines.DailyPlaceListed(*row, own=row == own_row)
