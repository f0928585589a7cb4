import contextlib

import pytest

from harness.embedded import cable_to
from harness.plain_client import Conversation


@pytest.fixture
def talk(logged_errors):
    with contextlib.ExitStack() as stack:
        yield lambda *a, **k: stack.enter_context(contextlib.closing(Conversation(*a, **k)))
    assert not logged_errors


@pytest.fixture
def ana(talk, club, names):
    return talk(cable_to(club.port), names[0])
