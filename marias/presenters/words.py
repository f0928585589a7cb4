"""The words of any table, whatever is played at it."""

from marias.games import Event
from marias.presenters.match import match_sentence
from marias.presenters.money import payments_text as payments_text
from marias.protocol import table as lines
from marias.protocol.table_model import Fairness, TableModel
from marias.text.i18n import N_, _, ngettext

WAITS = {
    lines.WaitReason.NEXT_DEAL: N_("You cannot be dealt in now, and play from the next deal."),
    lines.WaitReason.RETURNED: N_("You have left this deal, so you play from the next one."),
    lines.WaitReason.RATED: N_("This deal is rated, so you play from the next one."),
}


def table_sentence(event: Event, model: TableModel) -> str | None:
    me = model.me
    match event:
        case lines.DealBegun():
            return _("A new deal begins.")
        case lines.Paid():
            payments = payments_text(event.payments, model.match.stake)
            return _("Paid: {payments}.").format(payments=payments)
        case lines.Paused(why):
            return pause_text(why)
        case lines.Continued():
            return _("The table goes on.")
        case lines.Away(name):
            return _("{name} has lost the connection.").format(name=name)
        case lines.Back(name):
            return _("{name} is back.").format(name=name)
        case lines.Abandoned(name):
            return _("{name} has left. A bot finishes the deal.").format(name=name)
        case lines.Waits(name, why):
            theirs = _("{name} plays from the next deal.").format(name=name)
            return _(WAITS[why]) if name == me else theirs
        case lines.StoodIn(name) if name != me:
            return _("A stand-in moves for {name}.").format(name=name)
    return match_sentence(event, model.match)


def waiting_text(model: TableModel) -> str:
    """What goes on while nothing is asked of us."""
    if model.pending:
        return _("Sent. Waiting for the server…")
    if model.match.over:
        return ""
    if model.match.awaited:
        return _("Waiting for {name}…").format(name=", ".join(model.match.awaited))
    if model.gathering:
        return _("Waiting for more players.")
    if model.turn is not None:
        return _("Waiting for {name}…").format(name=model.turn.name)
    late = [p.name for p in model.players.values() if not (p.ready or p.level or model.in_deal)]
    return _("Waiting for {name}…").format(name=", ".join(late)) if late else ""


def refusal_text(why: str) -> str:
    return _("Not allowed: {rule}.").format(rule=_reason(why))


def pause_text(why: str) -> str:
    """The server's reason says by itself that play is paused."""
    return capital(_reason(why))


def verdict_text(verdict: Fairness | None) -> str:
    match verdict:
        case Fairness.FAIR:
            return _("✓ fair")
        case Fairness.UNFAIR:
            return _("! NOT FAIR")
    return _("unchecked") if verdict else ""


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _reason(why: str) -> str:
    """A server's `rule` or `rule: detail`. A detail may be another rule, or be free text."""
    return ": ".join(map(_, why.split(": ", 1)))
