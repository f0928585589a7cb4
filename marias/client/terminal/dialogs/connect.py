"""The connect dialog, with the saved servers and those on the local network."""

import dataclasses
from collections.abc import Callable, Sequence

import urwid

from marias.client.connection.address import Address, usual_port
from marias.client.environment import ClientEnvironment, NearbyServer
from marias.client.settings.settings import SavedServer, Settings
from marias.client.terminal.dialogs.identity import NameField, password_field
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Field, labelled
from marias.client.terminal.widgets.dialog import Dialog, Mistake, Rows, framed
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.client.terminal.window import Window
from marias.protocol.dialling import TLS_SCHEME
from marias.text.i18n import _

_LIST_ROWS = 8
_MAX_HOST = 270


class ConnectDialog(Dialog):
    """`connect` gets the server, the name and the password, and closes the dialog."""

    def __init__(
        self,
        window: Window,
        environment: ClientEnvironment,
        name: str,
        connect: Callable[[SavedServer, str, str], None],
    ) -> None:
        self._window, self._store, self._connect = window, environment.settings, connect
        self._name, self._password = NameField(name), password_field()
        self._games = environment.games
        self._nearby: Sequence[NearbyServer] | None = None
        connecting = UserAction(_("Connect"), self._submit, closes=False)
        self._servers: Picker[SavedServer] = Picker(
            [Column(width=40), Column()], lambda _server: self.perform(connecting)
        )
        editing = [
            UserAction(_("Add"), lambda: self._edit(None), closes=False),
            UserAction(_("Edit"), lambda: self._edit(self._chosen_saved()), closes=False),
            UserAction(
                _("Remove"), lambda: self._replace(self._chosen_saved(), None), closes=False
            ),
        ]
        self._list = framed(urwid.BoxAdapter(self._servers, _LIST_ROWS), _("Servers"))
        rows = [
            labelled(_("Your name"), self._name),
            labelled(_("Password (optional)"), self._password),
            self._list,
        ]
        super().__init__(_("Connect"), rows, [connecting, *editing, UserAction(_("Cancel"))], 72)
        if environment.search:
            self._nearby = ()
            self.on_close = environment.search(self._found)
        self._fill()

    def _found(self, servers: Sequence[NearbyServer]) -> None:
        self._nearby = servers
        self._fill()
        self._window.redraw()

    def _fill(self, choose: SavedServer | None = None) -> None:
        saved = [(server, server.name) for server in self._store.current.servers]
        rows = _section(_("Saved"), saved, _("none yet; choose Add"))
        if self._nearby is not None:
            nearby = [(each.server, self._label(each)) for each in self._nearby]
            rows += _section(_("On the local network"), nearby, _("none found so far"))
        self._servers.show(rows, choose)

    def _label(self, nearby: NearbyServer) -> str:
        game = _(self._games[nearby.game].title) if nearby.game in self._games else nearby.game
        return " · ".join(filter(None, (nearby.player, game))) or nearby.server.name

    def _submit(self) -> None:
        name = self._name.checked()
        if self._servers.chosen is None:
            self._edit(None)
        else:
            self._connect(self._servers.chosen, name, self._password.edit_text)

    def _chosen_saved(self) -> SavedServer:
        chosen = self._servers.chosen
        if chosen is None or chosen not in self._store.current.servers:
            raise Mistake(_("Choose one of the saved servers first."))
        return chosen

    def _edit(self, old: SavedServer | None) -> None:
        self._window.open(server_dialog(old, lambda new: self._replace(old, new)))

    def _replace(self, old: SavedServer | None, new: SavedServer | None) -> None:
        def change(settings: Settings) -> Settings:
            servers = [*(new if server == old else server for server in settings.servers), new]
            return dataclasses.replace(
                settings, servers=tuple(filter(None, dict.fromkeys(servers)))
            )

        self._store.change(change)
        self.complain(self._store.fault)
        self._fill(new)
        self.focus_on(self._list)


def _section(
    heading: str, servers: Sequence[tuple[SavedServer, str]], none: str
) -> list[Row[SavedServer]]:
    rows = [Row(server, (f"  {label}", str(server.address))) for server, label in servers]
    return [Row(None, (heading,)), *(rows or [Row(None, (f"  ({none})",))])]


def server_dialog(server: SavedServer | None, save: Callable[[SavedServer], None]) -> Dialog:
    label, (at, number, tls) = server or ("", Address(""))
    name, host = Field(label), Field(TLS_SCHEME * tls + at, _MAX_HOST)
    # The usual port is left out, so that it follows when tls:// is added or taken away.
    port = Field("" if number == usual_port(tls) else str(number))

    def submit() -> None:
        try:
            address = Address.parse(host.value, port.value)
        except ValueError as error:
            raise Mistake(str(error), port if _is_address(host.value) else host) from None
        save(SavedServer(name.value or address.host, address))

    rows: Rows = [
        labelled(_("Name"), name),
        labelled(_("Address"), host),
        labelled(_("Port (optional)"), port),
        "",
        _("For an encrypted connection, begin the address with tls://"),
    ]
    return Dialog(_("Server"), rows, [UserAction(_("Save"), submit), UserAction(_("Cancel"))])


def _is_address(typed: str) -> bool:
    try:
        Address.parse(typed)
    except ValueError:
        return False
    return True
