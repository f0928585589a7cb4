import argparse
import re
from pathlib import Path

import pytest

from marias.cli import make_parser

MANUAL = (Path(__file__).parents[2] / "man" / "marias.1").read_text("utf-8").replace("\\-", "-")
PARSER = make_parser()
(COMMANDS,) = (a.choices for a in PARSER._actions if isinstance(a, argparse._SubParsersAction))


def flags_of(parser):
    return {flag for action in parser._actions for flag in action.option_strings}


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


def test_the_manual_has_the_common_flags():
    assert flags_of(PARSER) <= flags_in(MANUAL[: MANUAL.index(".SS")])


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_a_section_with_exactly_its_flags(command):
    section = re.search(rf"^\.SS marias {command}\b(.*?)^\.S[SH] ", MANUAL, re.M | re.S)
    assert section
    assert flags_in(section[1]) == flags_of(COMMANDS[command]) - {"-h", "--help"}
