"""The ways to a server, and the ways back."""

from collections.abc import Callable, Sequence

import urwid

from marias.client.connection.address import Address
from marias.client.connection.daily import DailyRequest
from marias.client.connection.news import Ended, NameRefused, explained
from marias.client.connection.offers import OfferedGame
from marias.client.connection.session import ClientSession
from marias.client.connection.status import leaving_warning
from marias.client.connection.table_request import SOLO_TERMS, TableRequest
from marias.client.connection.target import ServerTarget, Unavailable
from marias.client.environment import OwnServers
from marias.client.settings.saved_sessions import SavedSession
from marias.client.settings.settings import SavedServer
from marias.client.terminal.app import App
from marias.client.terminal.dialogs.connect import ConnectDialog
from marias.client.terminal.dialogs.identity import (
    NameField,
    before_sending_password,
    identity_dialog,
)
from marias.client.terminal.dialogs.notices import confirmation
from marias.client.terminal.dialogs.options import TableDialog
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Field, Selector
from marias.client.terminal.widgets.dialog import Dialog, Mistake
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.games import Refusal
from marias.games.message import Message
from marias.games.options import Options, split_setting
from marias.protocol import commands
from marias.protocol.client import Entered
from marias.protocol.commands import Level
from marias.text.i18n import _

_SAVED_ROWS = 8


def play_against_bots(app: App, servers: OwnServers) -> None:
    levels = {Level.EASY: _("easy"), Level.NORMAL: _("normal"), Level.STRONG: _("strong")}
    level = Selector({}, Level.NORMAL)

    def offer_levels(offer: OfferedGame) -> None:
        known = {each.value: label for each, label in levels.items() if each in offer.bots.levels}
        level.offer(known, level.value if level.value in known else Level.NORMAL)

    def start(name: str, request: TableRequest) -> None:
        request = request._replace(bots=Level(level.value))
        app.enter(lambda: servers.solo(request.game.name), name, request=request)

    extras = [(_("How well the bots play"), level)]
    _set_up(app, _("Play against bots"), start, extras, SOLO_TERMS, offer_levels)


def play_daily(app: App, servers: OwnServers) -> None:
    app.enter(servers.daily, app.environment.player_name, request=DailyRequest())


def host(app: App, servers: OwnServers) -> None:
    _set_up(
        app, _("Host a game"), lambda name, request: app.enter(servers.host, name, request=request)
    )


def _set_up(
    app: App,
    title: str,
    start: Callable[[str, TableRequest], None],
    extras: Sequence[tuple[str, Selector]] = (),
    usual_terms: Sequence[str] = (),
    game_chosen: Callable[[OfferedGame], object] = lambda _offer: None,
) -> None:
    games, name = app.environment.games, NameField(app.environment.player_name)
    terms = _terms(app, usual_terms)

    def submit(game: str, settings: tuple[str, ...]) -> None:
        try:
            request = TableRequest.of(games[game], settings, terms)
        except Refusal as refusal:
            raise Mistake(explained(str(refusal))) from None
        app.environment.settings.set(name=name.checked())
        start(name.checked(), request._replace(afresh=True))

    offers = {key: app.environment.own_offer(game, terms) for key, game in games.items()}
    above: list[tuple[str, Selector | Field]] = [(_("Your name"), name), *extras]
    app.window.open(
        TableDialog(
            app.window,
            app.environment.settings,
            title,
            offers,
            submit,
            above,
            game_chosen=game_chosen,
        )
    )


def _terms(app: App, wanted: Sequence[str]) -> Options:
    terms = app.environment.terms
    return terms.parse(term for term in wanted if split_setting(term)[0] in terms.declared())


def connect(app: App, reach: Callable[[Address], ServerTarget]) -> None:
    def go(server: SavedServer, name: str, password: str) -> None:
        def proceed() -> None:
            app.environment.settings.set(name=name)
            app.enter(lambda: target, name, password)

        target = reach(server.address)
        if password:
            before_sending_password(app.window, target, proceed)
        else:
            proceed()

    app.window.open(ConnectDialog(app.window, app.environment, app.environment.player_name, go))


def introduce(app: App, target: ServerTarget, or_quit: bool = False) -> Dialog:
    """Ask for a name and a password, and go to the server with them."""

    def go(name: str, password: str) -> None:
        app.environment.settings.set(name=name)
        app.enter(lambda: target, name, password, or_quit=or_quit)

    text = _("A guest needs only a name. A registered name needs its password.")
    dialog = identity_dialog(app.window, target, text, app.environment.player_name, go)
    app.window.open(dialog)
    return dialog


def continue_game(app: App) -> None:
    def resume(saved: SavedSession) -> None:
        app.enter(lambda: app.environment.target_of(saved), saved.name)

    def forget() -> None:
        if picker.chosen:
            _give_up(app, picker.chosen)
        show()

    def show() -> None:
        picker.show([Row(*game) for game in app.environment.unfinished_games().items()])

    columns = [Column(_("Game")), Column(_("Where")), Column(_("Name"))]
    picker: Picker[SavedSession] = Picker(columns, resume, _("No game is unfinished."))
    show()
    actions = [
        UserAction(_("Continue"), lambda: resume(picker.chosen) if picker.chosen else None),
        UserAction(_("Forget"), forget, closes=False),
        UserAction(_("Cancel")),
    ]
    app.window.open(Dialog(_("Continue"), [urwid.BoxAdapter(picker, _SAVED_ROWS)], actions, 72))


def _give_up(app: App, saved: SavedSession) -> None:
    """The server is told if it can be, or it would keep the name for a seat that nobody has."""
    saved_sessions = app.environment.saved_sessions

    def hear(message: Message) -> None:
        if isinstance(message, Entered | Ended | NameRefused):
            session.close(keep_seat=False)
            saved_sessions.discard(saved)

    try:
        session = ClientSession(app.environment, app.environment.target_of(saved))
    except Unavailable:
        saved_sessions.discard(saved)
        return
    session.listeners.append(hear)
    session.open(saved.name)


def ask_to_leave(app: App, session: ClientSession) -> None:
    """One step back: from the table to the lobby, or from the lobby to the start."""
    if not session.table or not (session.online or session.seated):
        ask_to_disconnect(app, session)
    elif not session.seated or (session.table.match.daily and session.online):
        session.send(commands.Leave())
    elif session.target.solo:
        actions = [
            UserAction(_("Save and quit"), app.quit),
            UserAction(_("End the game"), app.disconnect),
        ]
        _confirm(app, _("Leave the table"), _("A saved game can be continued later."), actions)
    else:
        leave = UserAction(_("Leave the table"), lambda: session.send(commands.Leave()))
        keep = UserAction(_("Quit, keep my seat"), app.quit)
        actions = [leave] * session.online + [keep] * app.can_come_back
        _confirm(app, _("Leave the table"), _consequences(app, session, stopping=False), actions)


def ask_to_disconnect(app: App, session: ClientSession) -> None:
    if session.seated or session.target.invitation:
        text = _consequences(app, session, stopping=True)
        _confirm(app, _("Disconnect"), text, [UserAction(_("Disconnect"), app.disconnect)])
    else:
        app.disconnect()


def ask_to_quit(app: App) -> None:
    if app.session_screen and app.session_screen.session.target.invitation:
        _confirm(app, _("Quit"), _host_warning(), [UserAction(_("Quit"), app.quit)])
    else:
        app.quit()


def _consequences(app: App, session: ClientSession, stopping: bool) -> str:
    if stopping and session.target.invitation:
        return _host_warning()
    model = app.session_screen.model if app.session_screen else None
    if model and (model.in_deal or model.match.tournament):
        return leaving_warning(model)
    return _("If you leave, your seat is free for someone else.")


def _host_warning() -> str:
    return _("You are the host. The server stops for everyone when you go.")


def _confirm(app: App, title: str, text: str, actions: list[UserAction]) -> None:
    app.window.open(confirmation(title, text, *actions))
