"""A game's presenter may be a plugin's. Where it fails, the generic one takes its place."""

import functools
from collections.abc import Callable
from typing import TypeVar

from twisted.logger import Logger

from marias.presenters.generic import GenericPresenter
from marias.presenters.presentation import Presentation
from marias.presenters.presenter import AnyPresenter
from marias.presenters.registry import presenter_class

T = TypeVar("T")

_log = Logger()


def presented(presentation: Presentation, work: Callable[..., T], *arguments: object) -> T:
    try:
        return work(*arguments)
    except Exception:
        fall_back(presentation)
    return work(*arguments)


def fall_back(presentation: Presentation) -> None:
    """For this one viewer, since the others may never meet the fault."""
    report_fault(presentation.model.game_name)
    presentation.presenter = GenericPresenter(presentation.model)


def worded(game: str, word: Callable[[type[AnyPresenter]], str]) -> str:
    try:
        return word(presenter_class(game))
    except Exception:
        report_fault(game)
    return word(GenericPresenter)


@functools.cache
def report_fault(subject: str) -> None:
    """Logs the exception in hand, once for each subject."""
    _log.failure("Presenting {subject} has failed", subject=subject)
