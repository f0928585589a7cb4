from tests.store.conftest import marias

__all__ = ["marias"]
