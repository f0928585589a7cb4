"""All that a server needs to reach its workers. It imports the client only when it is used."""

from typing import TYPE_CHECKING, Any, NamedTuple, Self

from marias.hall.limits.shares import Shares
from marias.plugin import Catalog
from marias.server.config import StartError
from marias.server.workers.build import build_of
from marias.server.workers.url import ValkeyUnusable, ValkeyUrl

if TYPE_CHECKING:
    from marias.server.workers.dispatcher import Dispatcher


class ValkeyLink(NamedTuple):
    url: ValkeyUrl
    build: str

    @classmethod
    def checked(cls, url: ValkeyUrl, catalog: Catalog) -> Self:
        """For the start, while the files on the disk are still those that the server runs."""
        from marias.server.workers.client import require_usable

        try:
            require_usable(url)
        except ValkeyUnusable as error:
            raise StartError(f"--valkey: {error}") from None
        return cls(url, build_of(catalog))

    def dispatcher(self, reactor: Any, shares: Shares) -> "Dispatcher":
        from marias.server.workers.dispatcher import Dispatcher

        return Dispatcher(reactor, shares, self.url, self.build)
