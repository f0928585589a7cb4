"""A game's rules in sentences, for a table that need not exist yet."""

from collections.abc import Iterable, Mapping

from marias.frontends.web.fallback import presented
from marias.games.game import AnyGame
from marias.presenters.presentation import Presentation
from marias.presenters.registry import presenter_class
from marias.protocol.table_model import TableModel


def titles_of(games: Mapping[str, AnyGame]) -> list[tuple[str, str]]:
    """In English, and in the lobby's order."""
    names = sorted(games, key=lambda name: presenter_class(name).position)
    return [(name, games[name].title) for name in names]


def rules_in_words(game: AnyGame, settings: Iterable[str]) -> dict[str, object]:
    """A table's terms among the settings are passed over. Raises `Refusal` for a bad value."""
    declared = game.rules.declared()
    model = TableModel("", game.name, game, "", watching=True)
    model.rules = game.rules.parse(it for it in settings if it.partition("=")[0] in declared)
    presentation = Presentation(model)

    def words() -> dict[str, object]:
        presenter = presentation.presenter
        sections = [(title, " ".join(filter(None, text))) for title, text in presenter.rules()]
        return {"deck": presenter.deck(), "sections": sections}

    return presented(presentation, words)
