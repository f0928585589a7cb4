"""The ways from the lobby to a table."""

from collections.abc import Callable
from functools import partial

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.client.settings.settings import SettingsStore
from marias.client.terminal.dialogs.options import TableDialog, game_choice
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Field, labelled
from marias.client.terminal.widgets.dialog import Dialog, Mistake, Rows
from marias.client.terminal.window import Window
from marias.protocol import commands, replies
from marias.text.i18n import _


def submit_from(
    dialog: Dialog, session: ClientSession, command: commands.Command, last: type[replies.Reply]
) -> None:
    """The dialog closes when the server agrees, and shows the reason when it does not."""
    session.ask(command, lambda _replies: dialog.close(), dialog.complain, last)


def new_table(
    window: Window, session: ClientSession, lobby: LobbyModel, store: SettingsStore
) -> None:
    def create(game: str, settings: tuple[str, ...]) -> None:
        submit_from(dialog, session, commands.Create(game, settings), replies.Joined)

    dialog = TableDialog(window, store, _("New table"), dict(lobby.offers), create, closes=False)
    window.open(dialog)


def quick_match(window: Window, session: ClientSession, lobby: LobbyModel) -> None:
    def find() -> None:
        submit_from(dialog, session, commands.QuickMatch(game.value), replies.Joined)

    game = game_choice(lobby.offers)
    rows: Rows = [
        _("Takes a free seat at any open table, or opens one."),
        "",
        labelled(_("Game"), game),
    ]
    actions = [UserAction(_("Find a table"), find, closes=False), UserAction(_("Cancel"))]
    dialog = Dialog(_("Quick match"), rows, actions)
    window.open(dialog)


def join_by_code(
    window: Window, session: ClientSession, try_tournament: Callable[[str, Dialog, str], object]
) -> None:
    """`try_tournament` gets a code that no table has taken, with the reason."""

    def typed() -> str:
        if not (word := "".join(code.value.split())):
            raise Mistake(_("Type the code that the table's host has given you."), code)
        return word

    def join() -> None:
        refused = partial(try_tournament, typed(), dialog)
        session.ask(commands.Join(typed()), lambda _: dialog.close(), refused, replies.Joined)

    def watch() -> None:
        submit_from(dialog, session, commands.Watch(typed()), replies.Watching)

    code = Field()
    actions = [
        UserAction(_("Join"), join, closes=False),
        UserAction(_("Watch"), watch, closes=False),
    ]
    rows = [labelled(_("Invitation code"), code)]
    dialog = Dialog(_("Join by invitation"), rows, [*actions, UserAction(_("Cancel"))])
    window.open(dialog)
