import pytest

from marias.plugin import find_games


@pytest.fixture(scope="session", autouse=True)
def games():
    """Finding the games enters their presenters."""
    return find_games()
