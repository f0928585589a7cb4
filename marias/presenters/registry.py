"""Which presenter shows which game. Each `GamePlugin` enters its own when it is loaded."""

from marias.presenters.generic import GenericPresenter
from marias.presenters.presenter import AnyPresenter
from marias.protocol.table_model import TableModel

_BY_GAME: dict[str, type[AnyPresenter]] = {}


def register(game: str, presenter: type[AnyPresenter]) -> None:
    _BY_GAME[game] = presenter


def presenter_class(game: str) -> type[AnyPresenter]:
    return _BY_GAME.get(game, GenericPresenter)


def presenter_for(model: TableModel) -> AnyPresenter:
    """A game's own presenter needs its view, and so rules that this program can read."""
    return (presenter_class(model.game_name) if model.rules else GenericPresenter)(model)
