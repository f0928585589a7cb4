"""The kit's side of the protocol, line by line."""

import pytest

from marias.kit import BotError, FinishedDeal
from marias.kit.session import BotGoal, BotSession
from marias.plugin import find_games
from marias.protocol.commands import QuickMatch

ENTRY = ("serv connAccepted", "serv session abc")
TABLE = (
    "lobby joined 1 voleny",
    "table seat 0 Anna 0",
    "table seat 1 bot 0",
    "table seat 2 Cyril 0",
)
TRICK = (
    "ginf server newGame",
    "game cards kule:7 kule:eso",
    "game trumf zelene",
    "ginf server newTrick",
    "ginf Anna put kule:9",
)
QUESTION = ("game options put kule:7 | put kule:eso", "game put")


def playing(choose=lambda turn: turn.options[-1], name=None, deals=None):
    session = BotSession(BotGoal(name, QuickMatch("voleny"), deals), choose, find_games())
    return session, lambda *lines: [said for line in lines for said in session.hear(line)]


def test_a_turn_holds_what_the_seat_knows_of_this_deal_in_the_words_of_the_protocol():
    turns = []
    _, tell = playing(lambda turn: turns.append(turn) or "PUT Kule:ESO")
    tell(*ENTRY, *TABLE, "ginf server newGame", "game cards zaludy:8")
    assert tell(*TRICK, "news from a later version", *QUESTION) == ["game put kule:eso"]
    [turn] = turns
    assert (turn.name, turn.question, turn.hand) == ("bot", "put", ("kule:7", "kule:eso"))
    assert (turn.options, turn.lines) == (("put kule:7", "put kule:eso"), TRICK[1:])
    assert (turn.info("stych"), turn.info("trumf"), turn.info("x")) == (
        ("kule:9",),
        ("zelene",),
        (),
    )


def test_a_question_with_one_answer_does_not_reach_the_bot():
    _, tell = playing(None)
    assert tell(*ENTRY, *TABLE, "game options start", "game start")[-1] == "game start"


@pytest.mark.parametrize("choice", ["put kule:8", "kule:7", None])
def test_a_choice_that_is_no_option_is_an_error_that_lists_the_options(choice):
    _, tell = playing(lambda turn: choice)
    with pytest.raises(BotError, match="not an option: put kule:7, put kule:eso"):
        tell(*ENTRY, *TABLE, *TRICK, *QUESTION)


def test_an_answer_refused_during_a_pause_is_sent_again_only_when_it_is_over():
    _, tell = playing()
    tell(*ENTRY, *TABLE, *TRICK, *QUESTION)
    assert tell("table paused full", "table continued") == []
    assert tell("table paused full", "serv badCmd cannot save", "game repeat put") == []
    assert tell("table continued") == ["game put kule:eso"]


def test_only_an_unnamed_bot_takes_another_name():
    assert playing()[1]("serv connAccepted", "serv changeName")[-1] == "serv newClient bot-2"
    with pytest.raises(BotError, match="the name Anna is taken"):
        playing(name="Anna")[1]("serv connAccepted", "serv changeName")


def test_a_resume_asks_for_a_seat_only_if_the_old_one_is_gone():
    _, tell = playing()
    tell(*ENTRY, *TABLE, "serv bye shutdown", "serv connRefused")
    assert tell("serv connAccepted", *TABLE, "serv resumed") == ["serv hello 2", "serv resume abc"]
    assert tell("lobby left") == ["lobby quick voleny"]
    assert tell("serv connAccepted", "serv resumed")[-1] == "lobby quick voleny"
    ended = "serv connAccepted", "serv why unknownToken ended", "serv badCmd ended"
    assert tell(*ended, "serv session def")[-2:] == ["serv newClient bot", "lobby quick voleny"]


def test_a_deal_counts_once_and_only_if_the_bot_was_in_it():
    session, tell = playing(deals=2)
    tell(*ENTRY, *TABLE, "table paid a Anna:0", "table paid b bot:-2")
    tell("serv connAccepted", *TABLE, "table paid b bot:-2", "serv resumed")
    assert not session.is_over
    tell("table paid c bot:4")
    assert (session.is_over, session.results) == (True, {"b": -2, "c": 4})


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([*ENTRY, "serv bye banned too chatty"], "banned: too chatty"),
        (["serv connRefused"], "the server is full"),
        ([*ENTRY, "serv bye kicked"], r"ended the session \(kicked\)"),
        ([*ENTRY, "lobby joined 1 poker"], "poker is not installed"),
        ([*ENTRY, *TABLE, "table rules jokers=2"], "another version of the game"),
    ],
)
def test_a_bot_does_not_insist_where_it_cannot_play(lines, cause):
    with pytest.raises(BotError, match=cause):
        playing()[1](*lines)


@pytest.mark.parametrize("greeting", ["serv connAccepted", "serv connRefused"])
def test_a_limit_that_meets_a_resume_does_not_end_the_bot(greeting):
    _, tell = playing()
    tell(*ENTRY, greeting, "serv why crowded too many", "serv badCmd too many")
    assert tell("serv connAccepted")[-1] == "serv resume abc"


@pytest.mark.parametrize(
    "lines",
    [
        (TABLE[0], *QUESTION),
        (*TABLE, *TRICK[:-2], TRICK[-1], *QUESTION),
        ("lobby joined 1 17und4", *TABLE[1:], "game options stake 1 | stake 2", "game stake"),
    ],
    ids=["no seat", "a card without a trick", "a stake without chips"],
)
def test_a_deal_that_makes_no_sense_ends_the_bot_with_a_message(lines):
    _, tell = playing(lambda turn: turn.suggestion())
    with pytest.raises(BotError, match="make no sense"):
        tell(*ENTRY, *lines)


def test_the_end_of_a_deal_is_reported_once_even_if_a_resume_tells_it_again():
    ended = []
    session = BotSession(
        BotGoal(None, QuickMatch("voleny"), None, ended.append), None, find_games()
    )
    paid = "table paid 1f Anna:-4 bot:2 Cyril:2"
    for line in (*ENTRY, *TABLE, *TRICK, paid, paid):
        session.hear(line)
    assert ended == [FinishedDeal("bot", 2, {"Anna": -4, "bot": 2, "Cyril": 2}, TRICK[1:])]


def test_a_bot_plays_on_through_a_claim_and_ends_with_its_match():
    session, tell = playing()
    assert tell(*ENTRY, *TABLE, *TRICK, "table canClaim", *QUESTION)[-1] == "game put kule:eso"
    tell("table claimed Cyril kule:10", "table paid a1 Anna:-1 bot:-1 Cyril:2")
    assert not session.is_over
    assert tell("table over Anna:-1 bot:-1 Cyril:2") == []
    assert (session.is_over, session.results) == (True, {"a1": -1})
