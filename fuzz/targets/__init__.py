"""Each module here is a `Target`."""

import importlib
import pkgutil
from collections.abc import Iterable
from typing import Protocol, cast

NAMES = [module.name for module in pkgutil.iter_modules(__path__)]


class Target(Protocol):
    def seeds(self) -> Iterable[bytes]:
        """Good inputs to start from."""

    def words(self) -> Iterable[str]:
        """What the parser knows, besides the words of the seeds."""

    def check(self, data: bytes) -> bool:
        """Whether the input was accepted. Any exception is a find."""


def load(name: str) -> Target:
    return cast(Target, importlib.import_module(f"{__name__}.{name}"))
