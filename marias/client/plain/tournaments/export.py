"""Saving a tournament's standings."""

from pathlib import Path

from marias.presenters.standings_sheet import write_standings
from marias.protocol.tournament_model import TournamentModel
from marias.text.i18n import _


def save_standings(model: TournamentModel, typed: str) -> str:
    """Returns what to tell the player. No file is replaced."""
    try:
        # The id is the server's word, and must not choose the folder.
        path = Path(typed or Path(f"tournament-{model.id}.csv").name).expanduser().absolute()
        with path.open("xb") as file:
            write_standings(file, model.standings)
    except (OSError, RuntimeError) as error:
        return _("The file cannot be written: {cause}").format(
            cause=getattr(error, "strerror", error)
        )
    return _("The standings are saved in {path}").format(path=path)
