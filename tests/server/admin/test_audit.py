"""What the log keeps of an administrator's source."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from twisted.logger import capturedLogs, formatEvent

from marias.server.admin.audit import MAX_ENTRY, Administrator, log_source
from marias.server.admin.redaction import without_secrets


def logged(source, identity="uid 0"):
    with capturedLogs() as events:
        log_source(Administrator(identity, "pid 7"), source)
    return list(map(formatEvent, events))


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("reset_password('Jiří', 'four-aces')", "reset_password('Jiří', ***)"),
        ("hall.accounts.reset_password('Eva', 4444)", "hall.accounts.reset_password('Eva', ***)"),
        ("new_PASSWORD = '''four\r\naces'''; kick('Eva')", "new_PASSWORD = ***; kick('Eva')"),
        ("pw: str = 'four' + 'aces'", "pw: str = *** + ***"),
        ("f('ž',\n  secret=b'four-aces')", "f('ž',\n  secret=***)"),
        ("hashed(f'four-{aces}')", "hashed(***)"),
        ("{'name': 'Eva', 'token': 'four-aces'}", "{'name': 'Eva', 'token': ***}"),
        ("user.password == 'four-aces'", "user.password == ***"),
        ("send(b'serv login Eva four-aces')", "send(b'serv login Eva ***')"),
        ("send('account password four aces')", "send('account password ***')"),
        ("broadcast('Nové heslo pro Evu je eso')", "broadcast('Nové heslo pro Evu je ***')"),
        ("set_motd('Password: four-aces')", "set_motd('Password: ***')"),
        ("broadcast(f'{name}, your password is four-aces')", "broadcast(***)"),
        ("kick('Eva')  # password four-aces\nbans()", "kick('Eva')  # password ***\nbans()"),
        ("reset_password Eva four-aces", "reset_password ***"),
        ("password = 'four\naces", "password ***"),
        ("'0123456789ABCDEF0123456789abcdef'", "'***'"),
        ("f('postgresql://eva:4@a/ces@db/marias')", "f('postgresql://eva:***@db/marias')"),
        ("valkey://:four-aces@cache", "valkey://:***@cache"),
    ],
)
def test_a_secret_is_hidden(source, kept):
    assert without_secrets(source) == kept


@pytest.mark.parametrize(
    "source",
    [
        "password = await reset_password('Eva')",
        "reset_password(name='Eva'); ban('Eva', 'spam', 2)",
        "ban_address('2001:db8::/32')",
        'broadcast("Never tell anyone your password")',
        "kick('Jiří'",
        "set_motd('See https://example.org:8443/rules or ask eva@example.org')",
    ],
)
def test_the_rest_is_kept_as_it_was_typed(source):
    assert without_secrets(source) == source


def test_each_line_is_an_entry_that_names_the_administrator():
    assert logged("if 1:\r\n\r\n  '{x}\x1b[2K\u2028'", "key\nforged") == [
        r"Manhole (key\nforged, pid 7) >>> if 1:",
        r"Manhole (key\nforged, pid 7) ...   '{x}\x1b[2K\u2028'",
    ]


def test_a_long_line_is_logged_whole_in_short_entries():
    entries = logged("x" * (2 * MAX_ENTRY + 1))
    assert [entry.count("x") for entry in entries] == [MAX_ENTRY, MAX_ENTRY, 1]


@given(st.lists(st.sampled_from([*"'\f\r\n\0\x85\udcff#ž1(,)", "token=", "f'{"])))
def test_no_source_breaks_the_log_or_a_line_of_it(pieces):
    assert all(entry.isprintable() for entry in logged("".join(pieces)))
