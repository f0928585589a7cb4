"""Saving a set of rules under a name, and deleting one."""

from collections.abc import Callable

from marias.client.settings.rule_sets import LONGEST_NAME, SavedRules, checked_set_name
from marias.client.settings.settings import SettingsStore
from marias.client.terminal.dialogs.notices import confirmation
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.controls import Field, labelled
from marias.client.terminal.widgets.dialog import Dialog, Mistake, Rows
from marias.text.i18n import _

Done = Callable[[str], None]
"""Gets the name of the set that is now the chosen one, or an empty text."""


def saving_dialog(store: SettingsStore, rules: SavedRules, done: Done) -> Dialog:
    def save() -> None:
        try:
            name = checked_set_name(field.value)
            store.save_rules(rules._replace(name=name))
        except ValueError as error:
            raise Mistake(str(error), field) from None
        done(name)

    field = Field(rules.name, LONGEST_NAME)
    note = _("It keeps all the options and terms, and replaces your set of the same name.")
    rows: Rows = [note, "", labelled(_("Name"), field)]
    return Dialog(_("Save the set"), rows, [UserAction(_("Save"), save), UserAction(_("Cancel"))])


def deleting_dialog(store: SettingsStore, game: str, name: str, done: Done) -> Dialog:
    def delete() -> None:
        store.delete_rules(game, name)
        done("")

    question = _("Delete your set of rules {name}?").format(name=name)
    return confirmation(_("Delete the set"), question, UserAction(_("Delete"), delete))
