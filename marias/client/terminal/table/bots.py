"""The former home of `Bots`."""

from marias.protocol.table_model import Bots

__all__ = ["Bots"]
