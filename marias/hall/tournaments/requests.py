"""Each function checks a request about entrants or results, and gives the parts that it changes."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec.structs import replace

from marias.games import Refusal, Rule
from marias.hall.moderation.notices import one_line
from marias.hall.tournaments.parts import Bulletin, Correction, Entrant, Part, Sitting
from marias.hall.tournaments.state import TournamentState
from marias.protocol.content import checked_name
from marias.protocol.tournament import Amount, EntrantState, Stage

MAX_ENTRANTS = 500
MAX_NAMES = 2000
"""With those who left before their first round."""
MAX_CORRECTIONS = MAX_BULLETINS = 200
MAX_NAMES_CORRECTED = 12
LARGEST_AMOUNT = 1_000_000_000
"""So that the sum of all rounds is still an `Amount` that clients can read."""
LONGEST_BULLETIN, LONGEST_WHY = 500, 200

ENDED = Rule("tournamentEnded", "the tournament has ended")
FULL = Rule("tournamentFull", "the tournament has no room for another entrant")
TOO_LATE = Rule("tooLateToEnter", "the last round has begun")
NO_GUESTS = Rule("noGuests", "this tournament is only for registered players")
WAS_REMOVED = Rule("removedFromTournament", "the organiser has removed you from this tournament")
NAME_ENTERED = Rule("nameEntered", "somebody else has entered under that name")
NOT_ENTERED = Rule("notEntered", "nobody of that name is in the tournament")
NOT_REAL_CARDS = Rule("notRealCards", "that is only for a tournament with real cards")
ROUND_RUNS = Rule("roundRuns", "a round is being played")
NO_SUCH_ROUND = Rule("noSuchRound", "that round has not begun")
NO_SUCH_SITTING = Rule("noSuchTableNumber", "that round has no such table")
NOT_YOUR_RESULT = Rule("notYourResult", "only that table's players and the organiser may do that")
HAS_RESULT = Rule(
    "resultEntered", "that table has its result, which only the organiser can correct"
)
NO_RESULT = Rule("noResultYet", "that player has no finished result in that round")
WRONG_NAMES = Rule("wrongNames", "a result names each player of the table once")
NOT_ZERO = Rule("notZeroSum", "a table's result must sum to zero")
AMOUNT_TOO_LARGE = Rule("amountTooLarge", "nobody wins or loses so much in a round")
BAD_CORRECTION = Rule("badCorrection", "a correction is name:amount for each change, and a reason")
NOTHING_SAID = Rule("nothingSaid", "there is nothing to tell the entrants")
TOO_MANY_NOTES = Rule("tooManyNotes", "the tournament has had all its messages or corrections")


def check_not_ended(state: TournamentState) -> None:
    if state.has_ended:
        raise Refusal(ENDED)


def check_begun(state: TournamentState, round_: int) -> None:
    if round_ not in state.draws:
        raise Refusal(NO_SUCH_ROUND, str(round_))


def check_not_sealed(state: TournamentState, round_: int) -> None:
    """Any result of a duplicate round would tell the other tables about their cards."""
    check_begun(state, round_)
    progress = state.progress
    if state.terms.duplicate and (progress.round, progress.stage) == (round_, Stage.PLAYING):
        raise Refusal(ROUND_RUNS)


def to_join(state: TournamentState, name: str, player_id: str, is_registered: bool) -> Entrant:
    """Whoever has a name that the organiser entered, or that was withdrawn unused, takes it."""
    if not (is_registered or state.terms.guests):
        raise Refusal(NO_GUESTS)
    known = state.entry_of(player_id) or state.named(name)
    if known is None:
        _check_may_enter(state, known)
        return Entrant(name, player_id)
    if known.state is EntrantState.REMOVED:
        raise Refusal(WAS_REMOVED)
    is_anothers = known.state is EntrantState.BOT or known.player_id not in (None, player_id)
    if is_anothers and known in state.field():
        raise Refusal(NAME_ENTERED, known.name)
    if known.state is not EntrantState.IN:
        _check_may_enter(state, known)
    return Entrant(known.name, player_id)


def to_enter(state: TournamentState, typed: str) -> Entrant:
    if not state.terms.real_cards:
        raise Refusal(NOT_REAL_CARDS)
    known = state.named(name := checked_name(typed))
    if known is not None and known.state is EntrantState.IN:
        raise Refusal(NAME_ENTERED, known.name)
    _check_may_enter(state, known)
    return Entrant(name, None) if known is None else replace(known, state=EntrantState.IN)


def to_take_out(entrant: Entrant | None, name: str, how: EntrantState) -> Entrant:
    if entrant is None or entrant.state not in {EntrantState.IN, EntrantState.WITHDRAWN} - {how}:
        raise Refusal(NOT_ENTERED, name[:20])
    return replace(entrant, state=how)


def to_enter_result(
    state: TournamentState,
    round_: int,
    number: int,
    amounts: Sequence[tuple[str, Amount]],
    sender_id: str | None,
) -> Sitting:
    """`sender_id` is `None` for the organiser."""
    if not state.terms.real_cards:
        raise Refusal(NOT_REAL_CARDS)
    check_begun(state, round_)
    if (sitting := state.sitting(round_, number)) is None:
        raise Refusal(NO_SUCH_SITTING, str(number))
    if sender_id is not None:
        sender = state.entry_of(sender_id)
        if not sender or sender.name not in sitting.names or sender.state is EntrantState.REMOVED:
            raise Refusal(NOT_YOUR_RESULT)
    if sitting.finished:
        raise Refusal(HAS_RESULT)
    check_not_ended(state)
    names = [entrant.name if (entrant := state.meant_by(name)) else name for name, _ in amounts]
    if sorted(names) != sorted(sitting.names):
        raise Refusal(WRONG_NAMES, ", ".join(sitting.names))
    money = {name: _checked(amount) for name, (_, amount) in zip(names, amounts, strict=True)}
    _check_zero(money.values())
    return replace(sitting, money={name: money[name] for name in sitting.names}, finished=True)


def to_correct(state: TournamentState, round_: int, text: str) -> list[Part]:
    """New results for a whole table keep its sum. Fewer are a penalty or an award."""
    check_not_sealed(state, round_)
    if len(state.corrections) >= MAX_CORRECTIONS:
        raise Refusal(TOO_MANY_NOTES)
    amounts, why = _read_correction(state, text)
    changes, sittings = {}, dict[int, Sitting]()
    for name, new in amounts.items():
        before = state.sitting_of(round_, name)
        if before is None or not before.finished:
            raise Refusal(NO_RESULT, name)
        changes[name] = before.corrected_money(name), new
        sitting = sittings.get(before.number, before)
        adjustments = sitting.adjustments | {name: new - sitting.money[name]}
        sittings[sitting.number] = replace(sitting, adjustments=adjustments)
    for sitting in sittings.values():
        if amounts.keys() >= set(sitting.names) and not sum(sitting.money.values()):
            _check_zero(map(sitting.corrected_money, sitting.names))
    return [*sittings.values(), Correction(len(state.corrections) + 1, round_, changes, why)]


def to_say(state: TournamentState, text: str) -> Bulletin:
    if not (line := one_line(text, LONGEST_BULLETIN).strip()):
        raise Refusal(NOTHING_SAID)
    if len(state.bulletins) >= MAX_BULLETINS:
        raise Refusal(TOO_MANY_NOTES)
    return Bulletin(len(state.bulletins) + 1, line)


def _check_may_enter(state: TournamentState, known: Entrant | None) -> None:
    progress = state.progress
    if progress.stage is Stage.PLAYING and progress.round == state.terms.rounds:
        raise Refusal(TOO_LATE)
    field = state.field()
    is_full = len(field) >= MAX_ENTRANTS or len(state.entrants) >= MAX_NAMES
    if is_full and known not in field:
        raise Refusal(FULL, f"it holds {MAX_ENTRANTS}")


def _checked(amount: Amount) -> Decimal:
    if abs(amount) > LARGEST_AMOUNT:
        raise Refusal(AMOUNT_TOO_LARGE, f"at most {LARGEST_AMOUNT}")
    return Decimal(amount)


def _check_zero(amounts: Iterable[Decimal]) -> None:
    if total := sum(amounts, Decimal(0)):
        raise Refusal(NOT_ZERO, f"this one sums to {Amount(total)!s}")


def _read_correction(state: TournamentState, text: str) -> tuple[dict[str, Decimal], str]:
    words, amounts = text.split(), dict[str, Decimal]()
    while words and (pair := words[0].partition(":"))[2]:
        if (entrant := state.meant_by(pair[0])) is None:
            raise Refusal(NOT_ENTERED, pair[0][:20])
        if entrant.name in amounts:
            raise Refusal(BAD_CORRECTION, f"{entrant.name} is named twice")
        try:
            amounts[entrant.name] = _checked(Amount.parse(pair[2][:20]))
        except ValueError as error:
            raise Refusal(BAD_CORRECTION, str(error)) from None
        del words[0]
    if not 0 < len(amounts) <= MAX_NAMES_CORRECTED:
        raise Refusal(BAD_CORRECTION, f"it changes 1 to {MAX_NAMES_CORRECTED} results")
    if not (why := one_line(" ".join(words), LONGEST_WHY).strip()):
        raise Refusal(BAD_CORRECTION, "the reason is missing")
    return amounts, why
