"""The sentences of a tournament: how far it is, and what has just happened."""

from decimal import Decimal

from marias.games.message import Message
from marias.protocol import tournament as lines
from marias.protocol.tournament import Amount, EntrantState, Stage
from marias.protocol.tournament_model import TournamentModel
from marias.text.amounts import format_amount
from marias.text.i18n import N_, _

_STAGES = {
    Stage.ENTERING: N_("Open for entries"),
    Stage.PLAYING: N_("Round {round} of {rounds}"),
    Stage.BREAK: N_("Break after round {round} of {rounds}"),
    Stage.OVER: N_("Finished"),
    Stage.CANCELLED: N_("Cancelled"),
}


def name_of(model: TournamentModel) -> str:
    return model.summary.name or _("Tournament {id}").format(id=model.id)


def exact_text(amount: Decimal | int, signed: bool = True) -> str:
    return format_amount(Decimal(str(Amount(amount))), signed=signed)


def clock_text(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def round_text(summary: lines.TournamentIs) -> str:
    return _(_STAGES[Stage.PLAYING]).format(round=summary.round, rounds=summary.rounds)


def stage_text(summary: lines.TournamentIs) -> str:
    stage = _(_STAGES[summary.stage]).format(round=summary.round, rounds=summary.rounds)
    return f"{stage}, {_('paused')}" if summary.paused else stage


def seat_text(table: lines.TableDrawn, me: str) -> str:
    others = ", ".join(name for name in table.names if name != me)
    text = _("Round {round}: you play at table {number} with {names}.")
    return text.format(round=table.round, number=table.number, names=others)


def place_text(model: TournamentModel, me: str) -> str:
    row = model.standing_of(me)
    if row is None or all(result.score is None for result in row.rounds):
        return ""
    text = _("You are in place {place} of {count}.")
    return text.format(place=row.place, count=len(model.standings))


def correction_text(it: lines.ResultCorrected) -> str:
    text = _("Round {round}: the result of {name} is corrected from {old} to {new}. Reason: {why}")
    old, new = exact_text(it.old), exact_text(it.new)
    return text.format(round=it.round, name=it.name, old=old, new=new, why=it.why)


def tournament_sentence(reply: Message, model: TournamentModel, me: str) -> str:
    """For a reply that the model has just heard. It is empty unless that is news."""
    name = name_of(model)
    match reply:
        case lines.TournamentIs() if model.before and (reply.entered or reply.organising):
            return _change(model.before, reply).format(name=name, round=reply.round)
        case lines.TournamentJoined() if model.is_news:
            return _("You have entered {name}.").format(name=name)
        case lines.TournamentLeft(_, EntrantState.REMOVED):
            return _("The organiser has removed you from {name}.").format(name=name)
        case lines.TournamentLeft():
            return _("You have withdrawn from {name}.").format(name=name)
        case lines.TableDrawn(finished=False) if model.is_news and me in reply.names:
            return seat_text(reply, me)
        case lines.ResultEntered(_, _, number, by, amounts):
            results = "; ".join(f"{who} {exact_text(amount)}" for who, amount in amounts)
            text = _("{name} has entered the result of table {number}: {results}.")
            return text.format(name=by, number=number, results=results)
        case lines.ResultCorrected() if model.is_news:
            return correction_text(reply)
        case lines.OrganiserSaid(_, _, said) if model.is_news:
            return f"[{name}] {model.summary.organiser}: {said}"
    return ""


def _change(old: lines.TournamentIs, new: lines.TournamentIs) -> str:
    if new.stage is not old.stage:
        if new.stage is Stage.OVER:
            return _("{name} is over.")
        if new.stage is Stage.CANCELLED:
            return _("{name} is cancelled.")
        return _("Round {round} is over.") if new.stage is Stage.BREAK else ""
    if new.paused != old.paused:
        return _("The tournament is paused.") if new.paused else _("The tournament goes on.")
    return ""
