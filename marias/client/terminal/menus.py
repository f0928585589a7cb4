"""What the menus and the start screen offer."""

import functools
from collections.abc import Mapping

from marias.client.look import Size
from marias.client.terminal import navigation
from marias.client.terminal.app import App
from marias.client.terminal.course.screens import CourseScreens
from marias.client.terminal.dialogs import account, notices
from marias.client.terminal.dialogs.glossary import glossary_dialog
from marias.client.terminal.dialogs.history import LeaderboardDialog
from marias.client.terminal.dialogs.keys import KeysDialog
from marias.client.terminal.session_screen import SessionScreen
from marias.client.terminal.tournaments.listing import MINE
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.menu import Menu
from marias.games.voleny import VOLENY
from marias.learning.practice import LOOK_FOR_MISTAKES
from marias.presenters.hand import HandOrder
from marias.text.i18n import LANGUAGES, _

Entries = list[UserAction | None]


def menus(app: App) -> list[Menu]:
    of_the_session = []
    if screen := app.session_screen:
        of_the_session = [
            Menu(_("Table"), lambda: _table(app, screen)),
            Menu(_("Player"), lambda: _player(app, screen)),
        ]
    return [
        Menu(_("Game"), lambda: _game(app)),
        *of_the_session,
        Menu(_("Look"), lambda: _look(app)),
        Menu(_("Options"), lambda: _options(app)),
        Menu(_("Language"), lambda: _languages(app)),
        Menu(_("Help"), lambda: [*shortcuts(app), _glossary(app), None, _about(app)]),
    ]


def ways_to_play(app: App) -> list[UserAction]:
    servers, reach = app.environment.own_servers, app.environment.reach
    ways = []
    if app.environment.unfinished_games():
        ways.append(UserAction(_("Continue…"), lambda: navigation.continue_game(app), "u"))
    if servers and app.environment.games:
        ways += [
            UserAction(
                _("Play against bots…"), lambda: navigation.play_against_bots(app, servers), "p"
            ),
            UserAction(_("Daily deals"), lambda: navigation.play_daily(app, servers), "d"),
            UserAction(_("Host a game…"), lambda: navigation.host(app, servers), "h"),
        ]
    if reach:
        ways.append(UserAction(_("Connect…"), lambda: navigation.connect(app, reach), "c"))
    elif app.way_back and not app.session_screen:
        ways.append(UserAction(_("Connect again"), app.way_back, "c"))
    if VOLENY.name in app.environment.games:
        course = CourseScreens(app)
        ways += [
            UserAction(_("Learn Mariáš"), course.show_course, "l"),
            UserAction(_("Practice"), course.practise, "r"),
        ]
    return ways


def shortcuts(app: App) -> list[UserAction]:
    """The actions whose keys work on every page."""
    window = app.window
    keys = UserAction(
        _("Keys"), lambda: window.open(notices.key_help(window.page_keys(), bool(window.chat)))
    )
    actions = [keys._replace(key="?")]
    if app.session_screen:
        actions.append(UserAction(_("Protocol console"), app.session_screen.toggle_console, "F2"))
    return actions


def _glossary(app: App) -> UserAction:
    return UserAction(_("Glossary"), lambda: app.window.open(glossary_dialog()))


def _about(app: App) -> UserAction:
    return UserAction(_("About"), lambda: app.window.open(notices.about()))


def _game(app: App) -> Entries:
    screen = app.session_screen
    disconnect = UserAction(
        _("Disconnect"),
        lambda: navigation.ask_to_disconnect(app, screen.session) if screen else None,
        enabled=screen is not None,
    )
    # Going elsewhere would stop the server under the other players.
    hosting = bool(screen and screen.session.target.invitation)
    ways = [way._replace(key="", enabled=not hosting) for way in ways_to_play(app)]
    return [*ways, disconnect, None, UserAction(_("Quit"), lambda: navigation.ask_to_quit(app))]


def _table(app: App, screen: SessionScreen) -> Entries:
    at_table = screen.session.table is not None
    return [
        *screen.ways_to_a_table(),
        *screen.events(),
        None,
        *screen.offers(),
        UserAction(_("Rules of this table"), screen.show_rules, "r", at_table),
        *[UserAction(_("Invite a friend"), screen.show_invitation)]
        * bool(screen.session.target.page),
        UserAction(_("Write in the chat"), screen.chat.start_typing, "t", screen.session.online),
        UserAction(_("Leave the table"), app.ask_to_leave, "q", at_table),
    ]


def _player(app: App, screen: SessionScreen) -> Entries:
    window, session, lobby = app.window, screen.session, screen.lobby
    online = session.online and bool(lobby.offers)
    shared = online and not session.target.solo
    guest, member = shared and not session.registered, shared and session.registered
    # Logging in makes a new session, which gives up the seat and would stop a hosted server.
    can_log_in = guest and not session.table and not session.target.invitation
    ssh_key = app.environment.ssh_key or ""
    entries = [
        (_("My deals"), lambda: screen.show_deals(session.name), online),
        (_("My matches"), lambda: screen.show_matches(session.name), online and lobby.has_matches),
        (
            _("My tournaments"),
            lambda: screen.tournaments.show_list(MINE),
            shared and lobby.has_tournaments,
        ),
        (_("My statistics"), lambda: screen.show_statistics(session.name), online),
        (_(LOOK_FOR_MISTAKES), lambda: CourseScreens(app).look_for_mistakes(session), online),
        (_("Leaderboard"), lambda: window.open(LeaderboardDialog(session, lobby)), shared),
        None,
        (_("Register…"), lambda: account.register(window, session), guest),
        (_("Log in…"), lambda: navigation.introduce(app, session.target), can_log_in),
        (_("Change password…"), lambda: account.change_password(window, session), member),
        (_("SSH keys…"), lambda: window.open(KeysDialog(window, session, ssh_key)), member),
        (_("Delete account…"), lambda: account.delete_account(window, session), member),
    ]
    return [entry and UserAction(entry[0], entry[1], enabled=entry[2]) for entry in entries]


def _look(app: App) -> Entries:
    library, look = app.environment.library, app.appearance.look
    decks = {"": _("Each game's own deck")} | {n: _(d.title) for n, d in library.decks.items()}
    skins = {name: _(skin.title) for name, skin in library.skins.items()}
    sizes = {Size.LARGE.value: _("Large cards"), Size.COMPACT.value: _("Compact cards")}
    return [
        *_one_of(app, "deck", decks, look.deck.name if look.deck else ""),
        None,
        *_one_of(app, "skin", skins, look.skin.name),
        None,
        *_one_of(app, "size", sizes, look.size.value),
    ]


def _options(app: App) -> Entries:
    orders = {
        HandOrder.DESCENDING.value: _("Sort by suit, high cards first"),
        HandOrder.ASCENDING.value: _("Sort by suit, low cards first"),
        HandOrder.BY_RANK.value: _("Sort by rank"),
        HandOrder.DEALT.value: _("Leave the cards as dealt"),
    }
    return [
        *_one_of(app, "hand_order", orders, app.appearance.preferences.hand_order),
        None,
        _switch(app, "auto_play", _("Play a forced card for me")),
        _switch(app, "guide", _("The guide advises me where hints are allowed")),
        _switch(app, "bell", _("Ring on my turn")),
    ]


def _languages(app: App) -> Entries:
    """These close the menu, whose position in the bar depends on the language."""
    current = app.environment.settings.current.language_or("")
    choices = _one_of(app, "language", {"": _("As the system"), **LANGUAGES}, current)
    return [choice._replace(closes=True) for choice in choices]


def _one_of(app: App, setting: str, labels: Mapping[str, str], current: str) -> list[UserAction]:
    return [
        _choice(app, setting, value, label, "(•)" if value == current else "( )")
        for value, label in labels.items()
    ]


def _switch(app: App, setting: str, label: str) -> UserAction:
    on = getattr(app.environment.settings.current, setting)
    return _choice(app, setting, not on, label, "[x]" if on else "[ ]")


def _choice(app: App, setting: str, value: object, label: str, mark: str) -> UserAction:
    """The menu stays open, so that the player can try one choice after another."""
    return UserAction(
        label, functools.partial(_choose, app, setting, value), closes=False, mark=mark
    )


def _choose(app: App, setting: str, value: object) -> None:
    store = app.environment.settings
    known = store.fault
    app.appearance.save_hand_order()
    store.set(**{setting: value})
    app.appearance.follow_settings()
    app.display.set_look(app.appearance.look)
    if setting in ("language", "guide"):
        app.window.reword()
        if app.session_screen:
            app.session_screen.reword()
    if store.fault and store.fault != known:
        app.window.notify(notices.notice(_("Settings"), store.fault))
