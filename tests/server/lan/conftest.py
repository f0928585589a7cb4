import pytest

from marias.server.lan.interfaces import INTERFACES_VARIABLE


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    monkeypatch.setenv(INTERFACES_VARIABLE, "127.0.0.1")
