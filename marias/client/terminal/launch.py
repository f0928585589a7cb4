"""Putting the application together on a screen."""

from collections.abc import Callable

import urwid

from marias.client.environment import ClientEnvironment
from marias.client.terminal import menus, navigation
from marias.client.terminal.app import App
from marias.client.terminal.dialogs.notices import notice
from marias.client.terminal.pages.start import StartPage
from marias.client.terminal.widgets.action import UserAction
from marias.text.i18n import _

Opening = Callable[[App], object]
"""What to do first, such as `App.enter`."""


def launch(
    screen: urwid.display.raw.Screen, environment: ClientEnvironment, opening: Opening | None = None
) -> App:
    """Take over the screen, until the application's `finished` fires."""
    # For a terminal without UTF-8 it is the window that turns each frame into ASCII.
    urwid.set_encoding("utf-8")
    app = App(screen, environment)
    app.go_home = lambda: _show_start(app)
    app.ask_to_leave = lambda: (
        navigation.ask_to_leave(app, app.session_screen.session) if app.session_screen else None
    )
    app.window.menus = lambda: menus.menus(app)
    app.window.actions = lambda: menus.shortcuts(app)
    app.window.status = lambda: _status(app)
    try:
        app.display.start()
        if faults := app.appearance.faults():
            app.window.notify(notice(_("Settings"), *faults))
        (opening or _show_start)(app)
    except Exception as error:
        app.fail(error)
    return app


def _show_start(app: App) -> None:
    def actions() -> list[UserAction]:
        return [*menus.ways_to_play(app), UserAction(_("Quit"), app.quit, "q")]

    app.window.show(StartPage(actions, app.window.look.ascii))


def _status(app: App) -> tuple[str, str]:
    """The right end of the menu bar. The window's title is kept in step with it."""
    screen = app.session_screen
    my_turn = screen is not None and screen.my_turn
    app.display.set_title(_("Your turn – marias") if my_turn else "marias")
    if screen is None:
        return "bar", ""
    session = screen.session
    if not session.online:
        return "focus", _("Reconnecting…") if session.entered else _("Connecting…")
    if my_turn:
        return "focus", _("Your turn")
    return "bar", f"{session.name} · {session.target.title}"
