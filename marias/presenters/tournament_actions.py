"""What a reader can do about a tournament. Each action is a form, so a client needs only one."""

import re
from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct

from marias.games import Text
from marias.games.spelling import fold
from marias.presenters.tournament_words import exact_text
from marias.protocol import tournament as lines
from marias.protocol.commands import Command
from marias.protocol.tournament import Amount, EntrantState, Stage
from marias.protocol.tournament_model import TournamentModel
from marias.text.i18n import N_, _

_LINK = re.compile(r"tournament[=/]([\w-]+)", re.IGNORECASE)
_WHY = "/why"
"""No player has this name, so it can stand among the fields of a table's players."""
_EXTENSIONS = {
    Stage.ENTERING: N_("Put off the start"),
    Stage.PLAYING: N_("Extend the round"),
    Stage.BREAK: N_("Extend the break"),
}
_BARE: dict[str, Callable[[str], Command]] = {
    "join": lines.JoinTournament,
    "withdraw": lines.Withdraw,
    "start": lines.StartTournament,
    "pause": lines.PauseTournament,
    "resume": lines.ResumeTournament,
    "cancel": lines.CancelTournament,
}


class ActionField(Struct, frozen=True):
    key: str
    label: str
    choices: tuple[str, ...] = ()
    default: str = ""
    numeric: bool = False


class TournamentAction(Struct, frozen=True):
    kind: str
    label: str
    tournament: str
    fields: tuple[ActionField, ...] = ()
    confirm: str = ""
    round: int = 0
    number: int = 0
    """With `round`, the table that a result or a correction is about, if it is about one."""

    def command(self, values: Mapping[str, str]) -> Command:
        """`values` are by the fields' keys, as typed. A `ValueError` says what is wrong."""
        key, typed = self.tournament, {it.key: _filled(it, values) for it in self.fields}
        match self.kind:
            case "extend":
                return lines.ExtendRound(key, _whole(typed["minutes"]))
            case "close":
                return lines.EndSitting(key, _whole(typed["number"]))
            case "enter":
                return lines.AddEntrant(key, "_".join(typed["name"].split()))
            case "remove":
                return lines.RemoveEntrant(key, "_".join(typed["name"].split()))
            case "say":
                return lines.SayToEntrants(key, Text(typed["text"]))
            case "result":
                return lines.EnterResult(key, self.round, self.number, _balanced(typed))
            case "correct":
                why = typed.pop(_WHY)
                amounts = _balanced(typed) if self.number else _named_amounts(typed["results"])
                words = " ".join([*(f"{name}:{amount!s}" for name, amount in amounts), why])
                return lines.CorrectResult(key, self.round or _whole(typed["round"]), Text(words))
        return _BARE[self.kind](key)


def actions_for(model: TournamentModel, me: str) -> Iterator[TournamentAction]:
    summary, key = model.summary, model.id
    if not model.finished:
        mine = model.table_of(me)
        if mine and (action := table_action(model, mine, me)) and action.kind == "result":
            yield action
        standing, is_too_late = model.standing_of(me), summary.round == summary.rounds
        if summary.entered:
            question = _("Withdraw from the tournament? The rounds that you have played stay.")
            begun = summary.stage is not Stage.ENTERING
            yield TournamentAction("withdraw", _("Withdraw"), key, confirm=question * begun)
        elif not (is_too_late or (standing and standing.state is EntrantState.REMOVED)):
            yield TournamentAction("join", _("Enter the tournament"), key)
    if summary.organising:
        yield from _organising(model)


def table_action(
    model: TournamentModel, table: lines.TableDrawn, me: str
) -> TournamentAction | None:
    """Entering one table's result, or correcting it."""
    organising, key, where = model.summary.organising, model.id, (table.round, table.number)
    if table.finished and organising:
        fields = [
            ActionField(name, name, (), "" if money is None else str(money), numeric=True)
            for name, money in money_at(model, table).items()
        ]
        label = _("Correct the result of table {number}").format(number=table.number)
        return TournamentAction("correct", label, key, (*fields, _reason()), "", *where)
    is_open = model.real_cards and not table.finished and table.round == model.summary.round
    if is_open and not model.finished and (organising or me in table.names):
        fields = [ActionField(name, name, numeric=True) for name in table.names]
        label = _("Enter the result of table {number}").format(number=table.number)
        return TournamentAction("result", label, key, tuple(fields), "", *where)
    return None


def money_at(model: TournamentModel, table: lines.TableDrawn) -> dict[str, Amount | None]:
    """What each of a table's players has won in its round, as far as the standings tell."""
    rows = filter(None, map(model.standing_of, table.names))
    told = {row.name: it.money for row in rows for it in row.rounds[table.round - 1 :][:1]}
    return {name: told.get(name) for name in table.names}


def tournament_code(typed: str) -> str:
    """A tournament's id, from the id itself or from a link that has it."""
    link = _LINK.search(typed)
    return fold(link[1] if link else "".join(typed.split()))


def _organising(model: TournamentModel) -> Iterator[TournamentAction]:
    summary, key, stage = model.summary, model.id, model.summary.stage
    if not model.finished:
        yield from _timing(summary)
        if model.real_cards:
            name = ActionField("name", _("Name"))
            yield TournamentAction("enter", _("Add a player without a phone"), key, (name,))
        elif playing := tuple(str(it.number) for it in model.seating() if not it.finished):
            number = ActionField("number", _("Table (its deal under way is void)"), playing)
            yield TournamentAction("close", _("End a table now"), key, (number,))
        if names := sorted(row.name for row in model.standings if row.state is EntrantState.IN):
            name = ActionField("name", _("Name"), tuple(names))
            yield TournamentAction("remove", _("Remove a player"), key, (name,))
        yield TournamentAction("say", _("Write to all"), key, (ActionField("text", _("Message")),))
    if stage not in (Stage.ENTERING, Stage.CANCELLED):
        fields = (
            ActionField("round", _("Round"), default=str(summary.round), numeric=True),
            ActionField("results", _("The right results, such as: Anna 12 Karel -12")),
            _reason(),
        )
        yield TournamentAction("correct", _("Correct a result"), key, fields)
    if not model.finished:
        question = _("Cancel the tournament for everyone? That cannot be undone.")
        yield TournamentAction("cancel", _("Cancel the tournament"), key, confirm=question)


def _timing(summary: lines.TournamentIs) -> Iterator[TournamentAction]:
    key, stage = summary.id, summary.stage
    if summary.paused:
        yield TournamentAction("resume", _("Resume the tournament"), key)
    elif stage is Stage.ENTERING:
        yield TournamentAction("start", _("Start the tournament"), key)
    else:
        if stage is Stage.BREAK:
            yield TournamentAction("start", _("Start the next round now"), key)
        yield TournamentAction("pause", _("Pause the tournament"), key)
    if summary.seconds != lines.NO_CLOCK:
        minutes = ActionField("minutes", _("Minutes"), default="5", numeric=True)
        yield TournamentAction("extend", _(_EXTENSIONS[stage]), key, (minutes,))


def _reason() -> ActionField:
    return ActionField(_WHY, _("Reason"))


def _filled(field: ActionField, values: Mapping[str, str]) -> str:
    if typed := " ".join(values.get(field.key, "").split()) or field.default:
        alike = [it for it in field.choices if fold(it) == fold(typed.replace(" ", "_"))]
        return alike[0] if len(alike) == 1 else typed
    raise ValueError(_("This is missing: {field}").format(field=field.label))


def _whole(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}\.?", typed):
        raise ValueError(_("{typed} is not a whole number.").format(typed=typed))
    return int(typed.removesuffix("."))


def _amount(typed: str) -> Amount:
    try:
        return Amount.parse("".join(typed.split()).replace("\N{EN DASH}", "-"))
    except ValueError:
        text = _("{typed} is not an amount such as -12 or 7.50.")
        raise ValueError(text.format(typed=typed)) from None


def _balanced(typed: Mapping[str, str]) -> tuple[tuple[str, Amount], ...]:
    amounts = {name: _amount(word) for name, word in typed.items()}
    if total := sum(amounts.values()):
        text = _("The results must add up to zero, but they add up to {total}.")
        raise ValueError(text.format(total=exact_text(total)))
    return tuple(amounts.items())


def _named_amounts(typed: str) -> tuple[tuple[str, Amount], ...]:
    words = re.sub(r"[:;]|,(?![0-9])", " ", typed).split()
    if not words or len(words) % 2:
        raise ValueError(_("Give each name with its amount, such as: Anna 12 Karel -12"))
    return tuple(zip(words[::2], map(_amount, words[1::2]), strict=True))
