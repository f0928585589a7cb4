"""`/tournament/<id>`, its `.csv` and its `.svg`: what is served of a tournament to anyone."""

import gzip
import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from typing import Any, TypeVar

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET

from marias.frontends.gateway import HallGateway
from marias.frontends.web.public_page import Html, body_of, page
from marias.frontends.web.qr import qr_code
from marias.frontends.web.resources import Folder, finish, refusal, takes_gzip
from marias.games import Refusal
from marias.games.game import AnyGame
from marias.hall.limits.rate import RateLimit
from marias.hall.tournaments.registry import NO_SUCH_TOURNAMENT
from marias.hall.tournaments.report import TournamentReport
from marias.presenters.standings_sheet import write_standings
from marias.presenters.tournament import TournamentDisplay, seconds_left, tournament_display
from marias.protocol.tournament_model import TournamentModel
from marias.text.i18n import ENGLISH, LANGUAGES, Locale, _, using_locale

T = TypeVar("T")

FRESH_SECONDS = 2
"""For so long, all who ask for a tournament get what was looked up for the first."""
LOOK_UPS = 30, 0.5
"""For each address: so many at once, and then one in so many seconds."""
MOST_REMEMBERED = 32

_NAME = re.compile(r"([a-z0-9]{1,32})(\.csv|\.svg)?")
_PAGE_ADDRESS = re.compile(r"https?://[!-~]{1,200}")


@dataclass
class _Seen:
    """A report, and what has been written from it in each language."""

    report: TournamentReport
    at: float
    pages: dict[str, tuple[TournamentDisplay, Html]] = field(default_factory=dict)
    sheets: dict[str, bytes] = field(default_factory=dict)


class PublicTournaments(Folder):
    _log = Logger()

    def __init__(self, gateway: HallGateway, games: Mapping[str, AnyGame]) -> None:
        super().__init__()
        self._gateway, self._games = gateway, games
        self._look_ups = RateLimit(gateway.reactor, *LOOK_UPS)
        self._writing = DeferredLock()
        self._seen: dict[str, _Seen] = {}

    def getChild(self, path: bytes, request: Any) -> Resource:
        if not (found := _NAME.fullmatch(path.decode("latin-1").lower())):
            return Folder()
        return _Leaf(lambda: Deferred.fromCoroutine(self._serve(request, found[1], found[2])))

    async def _serve(self, request: Any, tournament: str, suffix: str | None) -> None:
        gone: list[object] = []
        request.notifyFinish().addErrback(gone.append)
        try:
            body = await self._answer(request, tournament, suffix)
        except Refusal:
            why = _in(_language(request), _, NO_SUCH_TOURNAMENT.text)
            body = refusal(request, HTTPStatus.NOT_FOUND, why)
        except Exception:
            self._log.failure("The page of tournament {id} failed", id=tournament)
            body = refusal(request, HTTPStatus.INTERNAL_SERVER_ERROR)
        if not gone:
            finish(request, body)

    async def _answer(self, request: Any, tournament: str, suffix: str | None) -> bytes:
        seen = None if suffix == ".svg" else self._seen.get(tournament)
        if seen is None or self._age(seen) >= FRESH_SECONDS:
            household = request.channel.intake.household
            if household is not None and not self._look_ups.allows(household):
                request.setHeader("Retry-After", "1")
                return refusal(request, HTTPStatus.TOO_MANY_REQUESTS)
            if suffix == ".svg":
                return _invitation_code(request, tournament)
            seen = self._remember(await self._gateway.lines.hall.tournaments.report(tournament))
        body = await (self._sheet if suffix else self._page)(seen, _language(request))
        request.setHeader("Content-Type", f"text/{'csv' if suffix else 'html'}; charset=utf-8")
        request.setHeader("Vary", "Accept-Encoding, Accept-Language")
        if suffix:
            name = f"tournament-{tournament}.csv"
            request.setHeader("Content-Disposition", f'attachment; filename="{name}"')
        if not takes_gzip(request):
            return body
        request.setHeader("Content-Encoding", "gzip")
        return gzip.compress(body, compresslevel=1)

    def _age(self, seen: _Seen) -> float:
        return float(self._gateway.reactor.seconds() - seen.at)

    def _remember(self, report: TournamentReport) -> _Seen:
        seen, key = _Seen(report, self._gateway.reactor.seconds()), report.overview.id
        if (old := self._seen.pop(key, None)) and _timeless(old.report) == _timeless(report):
            seen.pages, seen.sheets = old.pages, old.sheets
        self._seen[key] = seen
        if len(self._seen) > MOST_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        return seen

    async def _page(self, seen: _Seen, language: str) -> bytes:
        display, body = await self._once(seen.pages, language, lambda: self._body(seen.report))
        seconds = seconds_left(TournamentModel(seen.report.overview), self._age(seen))
        return _in(language, page, display, body, seconds).encode()

    async def _sheet(self, seen: _Seen, language: str) -> bytes:
        return await self._once(seen.sheets, language, lambda: _csv(seen.report))

    async def _once(self, written: dict[str, T], language: str, write: Callable[[], T]) -> T:
        """Hundreds of rows would hold up the tables, so a thread writes them, one job at a time."""
        if language not in written:
            reactor = self._gateway.reactor
            async with self._writing:
                if language not in written:
                    pool = reactor.getThreadPool()
                    written[language] = await deferToThreadPool(reactor, pool, _in, language, write)
        return written[language]

    def _body(self, report: TournamentReport) -> tuple[TournamentDisplay, Html]:
        model, overview = _model_of(report), report.overview
        game = self._games.get(overview.game)
        display = tournament_display(model, "", _(game.title) if game else overview.game)
        is_open = not model.finished and overview.round < overview.rounds
        return display, body_of(display, can_be_entered=is_open)


class _Leaf(Folder):
    def __init__(self, serve: Callable[[], Any]) -> None:
        super().__init__()
        self._serve = serve

    def render_GET(self, request: Any) -> Any:
        self._serve()
        return NOT_DONE_YET


def _in(language: str, work: Callable[..., T], *arguments: object) -> T:
    with using_locale(Locale(language)):
        return work(*arguments)


def _timeless(report: TournamentReport) -> TournamentReport:
    """The same while only a running clock changes."""
    overview = report.overview
    return report._replace(overview=replace(overview, seconds=min(overview.seconds, 1)))


def _model_of(report: TournamentReport) -> TournamentModel:
    model = TournamentModel(report.overview)
    model.settings, model.standings = report.settings, tuple(report.standings)
    for line in (*report.seating, *report.corrections, *report.messages):
        model.hear(line)
    return model


def _csv(report: TournamentReport) -> bytes:
    write_standings(file := io.BytesIO(), report.standings)
    return file.getvalue()


def _invitation_code(request: Any, tournament: str) -> bytes:
    if not _PAGE_ADDRESS.fullmatch(address := _argument(request, b"page")):
        return refusal(request, HTTPStatus.BAD_REQUEST, "?page= must be the page's address")
    size, path = qr_code(f"{address}#tournament={tournament}")
    request.setHeader("Content-Type", "image/svg+xml")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" '
        f'shape-rendering="crispEdges"><path d="M0 0h{size}v{size}H0z" fill="#fff"/>'
        f'<path d="{path}"/></svg>'
    ).encode()


def _language(request: Any) -> str:
    """That of `?lang=`, or else the first that we have of those that the browser wishes for."""
    wished = f"{_argument(request, b'lang')},{request.getHeader('accept-language') or ''}"
    codes = (re.split("[-_;]", one.strip().lower())[0] for one in wished.split(","))
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def _argument(request: Any, name: bytes) -> str:
    value: bytes = request.args.get(name, [b""])[0]
    return value.decode("latin-1")
