"""The client without I/O, line by line."""

import pytest

from marias.protocol import commands, replies
from marias.protocol.client import (
    Answered,
    Client,
    CommandRefused,
    Entered,
    Request,
    Send,
    TableLine,
)

GREETING = ("serv connAccepted", "serv hello 2 x")
REFUSAL = ("serv why no never", "serv badCmd never")


def hear(client, *lines):
    """The events, without the replies that are only passed on."""
    events = [event for line in lines for event in client.receive(line)]
    return [event for event in events if not isinstance(event, replies.Reply)]


@pytest.fixture
def client():
    client = Client({})
    client.name = "Ana"
    assert hear(client, *GREETING, "serv session t", "serv pong") == [
        *map(Send, ("serv hello 2", "serv newClient Ana", "serv ping")),
        Entered(resumed=False, again=False),
    ]
    return client


def test_a_reply_ends_at_its_own_pong_and_not_at_an_earlier_one(client):
    first, second = Request(commands.ListMuted()), Request(commands.ListKeys())
    client.write_aside("serv ping")
    assert client.add_request(first) == [Send("chat muted"), Send("serv ping")]
    assert client.add_request(second) == []
    assert hear(client, "serv pong", "chat muted Bob") == []
    answered, *sent = hear(client, "serv pong")
    assert (answered.request, answered.lines[-1]) == (first, replies.MutedAre(("Bob",)))
    assert sent == [Send("account keys"), Send("serv ping")]


def test_the_pong_of_a_refused_request_does_not_end_the_next(client):
    first, second = Request(commands.ListMuted()), Request(commands.ListKeys())
    client.add_request(first)
    client.add_request(second)
    assert hear(client, *REFUSAL)[0] == CommandRefused(first, "never")
    assert hear(client, "serv pong") == []
    assert isinstance(hear(client, "account keys", "serv pong")[0], Answered)


def test_a_refusal_is_about_the_last_thing_that_the_player_sent(client):
    client.write("game pass")
    client.write_aside("lobby who")
    assert hear(client, *REFUSAL) == list(map(TableLine, REFUSAL))
    client.write("lobby leave")
    assert hear(client, *REFUSAL) == [CommandRefused(None, "never")]


def test_a_table_that_a_resume_does_not_tell_again_is_gone(client):
    hear(client, "lobby joined 1 voleny", "table seat 0 Ana 5")
    assert client.table.scores == {"Ana": 5}
    client.disconnected()
    assert hear(client, *GREETING)[-1] == Send("serv resume t")
    assert client.receive("serv resumed")[:2] == [replies.Left(), Entered(True, True)]
    assert client.table is None
