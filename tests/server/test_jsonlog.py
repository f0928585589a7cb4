import io
import json

import pytest
from twisted.logger import FileLogObserver, Logger

from marias.server.jsonlog import as_json


@pytest.fixture
def logged():
    def logged(emit):
        file = io.StringIO()
        emit(Logger(observer=FileLogObserver(file, as_json)))
        (line,) = file.getvalue().splitlines()
        assert line.isprintable()
        return json.loads(line, parse_constant=pytest.fail)

    return logged


def test_what_a_player_typed_stays_text(logged):
    typed = 'Jiří"}\n{name}\x1b[2J\u2028\udcff'
    record = logged(lambda log: log.warn("{name} came", name=typed))
    assert (record["level"], record["message"]) == ("warn", f"{typed} came")
    assert record["fields"] == {"name": typed}


def test_the_fields_are_those_that_the_message_shows(logged):
    values = {"count": 3, "rate": float("nan"), "cause": OSError("full"), "token": "secret"}
    record = logged(lambda log: log.info("{count} {rate:.1f} {cause}", **values))
    assert record["fields"] == {"count": 3, "rate": "nan", "cause": "full"}


def test_an_exception_comes_with_its_traceback(logged):
    def fail(log):
        with log.failuresHandled("A table broke {"):
            raise KeyError("eso")

    assert logged(fail)["traceback"].endswith("KeyError: 'eso'\n")
