"""The entries of a match: those that players ask for, and those that fall due by themselves."""

from marias.games import Refusal, Rule, Seat
from marias.hall.players.session import Session
from marias.hall.table import entries
from marias.hall.table.match import Match
from marias.hall.table.reservations import check_not_reserved
from marias.hall.table.state import TableState
from marias.protocol.codec import answer_text
from marias.protocol.content import name_key
from marias.protocol.settling import MOST_PLAYERS
from marias.protocol.table import CUT, START, MatchEnd
from marias.protocol.terms import LayingDown, Pace

ADJOURNED_DAYS = 30

NO_MATCH = Rule("noMatch", "this table plays no match")
MATCH_OVER = Rule("matchOver", "the match is over")
MATCH_NOT_OVER = Rule("matchNotOver", "the match is not over yet")
MATCH_NOT_BEGUN = Rule("matchNotBegun", "the match has not begun")
MATCH_ADJOURNED = Rule("matchAdjourned", "the match is adjourned, and its seats are kept")
MATCH_FULL = Rule("matchFull", "too many have played in this match already")
NAME_IN_MATCH = Rule("nameInMatch", "somebody else has played in this match under your name")
NOT_PLAYED_YET = Rule("notPlayedYet", "only those who have played in this match decide on its end")
FIXED_LENGTH = Rule("fixedLength", "this match ends after its number of deals")
LAST_ROUND = Rule("lastRound", "this is the last round already")
CAN_GO_ON = Rule("canGoOn", "only a match that is adjourned or lacks a player is ended early")
NO_LAYING_DOWN = Rule("noLayingDown", "hands are not laid down at this table")
CANNOT_CLAIM = Rule("cannotClaim", "you can lay down only in your turn, with a hand that is safe")
NO_GIVING_UP = Rule("noGivingUp", "there is no deal here that can be given up")


def to_call_last_round(state: TableState, seat: Seat) -> entries.TableEntry:
    check_not_reserved(state)
    match = _running(state)
    if state.match_terms.deals:
        raise Refusal(FIXED_LENGTH)
    if match.closing:
        raise Refusal(LAST_ROUND)
    _check_has_played(state, seat)
    return entries.BeginLastRound(seat)


def to_adjourn(state: TableState, seat: Seat) -> entries.TableEntry:
    check_not_reserved(state)
    match = _running(state)
    if not match.begun:
        raise Refusal(MATCH_NOT_BEGUN)
    if match.adjournment:
        raise Refusal(MATCH_ADJOURNED)
    _check_has_played(state, seat)
    return entries.CallAdjournment(seat)


def to_end(state: TableState, seat: Seat, time: int) -> entries.TableEntry:
    check_not_reserved(state)
    match = _unfinished(state)
    if state.recorder is not None or not (match.is_adjourned or state.players_missing):
        raise Refusal(CAN_GO_ON)
    if not match.played:
        raise Refusal(MATCH_NOT_BEGUN)
    if not match.is_adjourned:
        _check_has_played(state, seat)
    return entries.FinishMatch(MatchEnd.UNFINISHED, time)


def to_rematch(state: TableState, seat: Seat) -> entries.TableEntry:
    check_not_reserved(state)
    if not state.match_terms.is_match:
        raise Refusal(NO_MATCH)
    if state.match.ended:
        return entries.BeginRematch(seat)
    if state.match.begun or seat not in state.questions:
        raise Refusal(MATCH_NOT_OVER)
    # Another player was quicker.
    return entries.GiveAnswer(seat, START)


def to_claim(state: TableState, seat: Seat) -> entries.TableEntry:
    if state.match_terms.laydown is LayingDown.NO or state.game.early_end is None:
        raise Refusal(NO_LAYING_DOWN)
    if state.claims is None or not state.claims.is_open_to(seat):
        raise Refusal(CANNOT_CLAIM)
    return entries.LayDown(seat, *state.claims.ending(seat))


def to_give_up(state: TableState, seat: Seat) -> entries.TableEntry:
    """The game itself refuses one who may not."""
    if state.claims is None:
        raise Refusal(NO_GIVING_UP)
    return entries.ConcedeDeal(seat)


def check_may_come(state: TableState, session: Session | None) -> None:
    """Refuses a person, or without a session a bot, for whom the match has no place."""
    if not state.match_terms.is_match or state.match.ended:
        return
    check_not_adjourned(state)
    players = _players(state)
    if session is None or session.key not in players:
        if len(players) >= MOST_PLAYERS:
            raise Refusal(MATCH_FULL, f"at most {MOST_PLAYERS}")
    elif players[session.key] != session.player_id:
        # The sheet goes by name, so they would inherit a stranger's account.
        raise Refusal(NAME_IN_MATCH)


def check_not_adjourned(state: TableState) -> None:
    if state.is_adjourned:
        raise Refusal(MATCH_ADJOURNED)


def kept_seat(state: TableState, player: str) -> Seat | None:
    """The seat that an adjourned match keeps free for this player."""
    held = state.match.adjournment if state.is_adjourned else None
    place = held.places.get(player) if held else None
    return place[0] if place and place[0] in state.free_seats else None


def due(state: TableState, seconds: int | None, time: int) -> entries.TableEntry | None:
    """`seconds` is how long a match against the clock has run, and `time` is the date."""
    match = state.match
    if match.time_runs and seconds is not None and seconds > match.seconds:
        return entries.NoteTime(seconds)
    if state.recorder is not None:
        return due_move(state)
    if match.ended:
        return None
    if match.adjournment and (until := match.adjournment.until) is not None:
        is_stale = time >= until and state.is_deserted
        return entries.FinishMatch(MatchEnd.UNFINISHED, time) if is_stale else None
    if why := match.due_end(state.match_terms, state.kept.seating):
        return entries.FinishMatch(why, time)
    return entries.BeginAdjournment(time + ADJOURNED_DAYS * 86_400) if match.adjournment else None


def due_move(state: TableState) -> entries.TableEntry | None:
    """The move in the running deal that the table makes itself."""
    terms, seating = state.match_terms, state.kept.seating
    for seat, question in state.questions.items():
        is_alone = sum(occupant.is_person for occupant in seating.values()) <= 1
        if question.word == CUT and (state.plan.shared or (terms.pace is Pace.BRISK and is_alone)):
            # Always in the middle, so that the server has no say in the cards.
            return entries.GiveAnswer(
                seat, answer_text(question.answers[len(question.answers) // 2])
            )
        always = terms.laydown is LayingDown.AUTO or not seating[seat].is_person
        if always and state.claims is not None and state.claims.is_open_to(seat):
            return to_claim(state, seat)
    return None


def _check_has_played(state: TableState, seat: Seat) -> None:
    match = state.match
    if match.played and state.kept.seating[seat].player not in match.people.values():
        raise Refusal(NOT_PLAYED_YET)


def _players(state: TableState) -> dict[str, str]:
    """By the key of each name that the result may hold, its player's id. A bot's is empty."""
    match, recorder = state.match, state.recorder
    dealt_in = (one for _, one in recorder.participants) if recorder else ()
    players = {name_key(name): match.people.get(name, "") for name in match.totals}
    present = (*dealt_in, *state.kept.seating.values())
    return players | {name_key(one.name): one.player for one in present}


def _unfinished(state: TableState) -> Match:
    if not state.match_terms.is_match:
        raise Refusal(NO_MATCH)
    if state.match.ended:
        raise Refusal(MATCH_OVER)
    return state.match


def _running(state: TableState) -> Match:
    check_not_adjourned(state)
    return _unfinished(state)
