import contextlib
import hashlib
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from marias.games import PACK
from marias.protocol.commands import COMMANDS, AddBot, Level, LogIn
from marias.protocol.content import Password
from marias.protocol.grammar import Grammar, Malformed, render
from marias.protocol.replies import REPLIES
from marias.protocol.table import TABLE_EVENTS
from marias.protocol.tournament import TOURNAMENT_COMMANDS, TOURNAMENT_REPLIES
from marias.records.fairness import shuffle_from

ROOT = Path(__file__).parents[2]
MESSAGES = (*COMMANDS, *REPLIES, *TABLE_EVENTS, *TOURNAMENT_COMMANDS, *TOURNAMENT_REPLIES)
WORDS = sorted({word for kind in MESSAGES for word in kind.form.split()} | {"1", "a:1", "kule:7"})


def test_optional_fields_are_left_out():
    for message, line in [(AddBot(), "lobby bot"), (AddBot(Level.EASY, 2), "lobby bot easy 2")]:
        assert (render(message), Grammar(COMMANDS).parse(line)) == (line, message)


def test_a_malformed_line_is_told_its_cause_and_its_form():
    with pytest.raises(Malformed) as error:
        Grammar(COMMANDS).parse("lobby bot genius")
    assert error.value.detail == (
        "'genius' is not one of easy, normal, strong (expected lobby bot [<level>] [<seat>])"
    )


@given(st.text(min_size=1))
def test_any_password_survives_the_wire_and_stays_out_of_logs(plain):
    sent = LogIn("Anna", Password(plain))
    assert Grammar(COMMANDS).parse(render(sent)).password.plain == sent.password.plain
    assert repr(sent) == "LogIn(name='Anna', password=Password(...))"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6))
def test_a_line_is_either_malformed_or_a_message_that_renders_printably(words):
    with contextlib.suppress(Malformed):
        line = render(Grammar(MESSAGES).parse(" ".join(words)))
        assert not re.search("[\x00-\x1f\x7f-\x9f]", line)


def test_the_shuffle_is_the_documented_one():
    seed = hashlib.sha256(b"marias-deal 00 ff").digest()
    stream = b"".join(hashlib.sha256(seed + k.to_bytes(4, "big")).digest() for k in range(4))
    pack = list(PACK)
    for i, at in zip(range(31, 0, -1), range(0, 128, 4), strict=False):
        j = int.from_bytes(stream[at : at + 4], "big") % (i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    assert shuffle_from("00", ["ff"])(PACK) == pack
    assert " ".join(map(str, pack[:3])) in (ROOT / "docs/operators/fairness.md").read_text()
