"""The words of a match: how far it is, what a player can call for, and its result."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from marias.games import Event
from marias.presenters.display import BillRow, CardRow, MatchOutcome, Offer
from marias.presenters.money import money_text, payments_text
from marias.presenters.signs import signs
from marias.protocol import commands
from marias.protocol import table as lines
from marias.protocol.grammar import render
from marias.protocol.match_model import MatchModel
from marias.protocol.stake import Money
from marias.protocol.table import MatchEnd, MatchStage
from marias.protocol.table_model import TableModel
from marias.text.i18n import N_, _

Totals = Iterable[tuple[str, int]]

_STAGES = {
    MatchStage.LAST_ROUND: N_("last round"),
    MatchStage.ADJOURNED: N_("adjourned"),
}
_ENDS = {
    MatchEnd.TIME: N_("Time is up, and the match is over."),
    MatchEnd.PURSE: N_("A purse is empty, so the match is over."),
    MatchEnd.UNFINISHED: N_("The match has ended early."),
}


def progress_text(model: TableModel) -> str:
    """Such as `Deal 7 of 12 · last round`."""
    match, stage = model.match, model.match.stage
    if match.retrying:
        return _("Playing on from a review, unrated")
    if stage is MatchStage.OVER:
        return _("The match is over")
    if stage is None or (progress := match.progress) is None:
        return ""
    number = max(progress.played + model.in_deal, 1)
    text = _("Deal {number} of {count}") if progress.deals else _("Deal {number}")
    parts = [text.format(number=min(number, progress.deals or number), count=progress.deals)]
    if stage in _STAGES:
        parts.append(_(_STAGES[stage]))
    if progress.seconds and stage is not MatchStage.LAST_ROUND:
        parts.append(_("{minutes} min left").format(minutes=-(-progress.seconds // 60)))
    if match.terms.purse and not (model.watching or match.counts_wins):
        left = match.terms.purse + model.scores.get(model.me, 0)
        parts.append(_("purse {money}").format(money=money_text(left, match.stake, False)))
    return " · ".join(parts)


def offers(model: TableModel) -> Iterator[Offer]:
    match, stage = model.match, model.match.stage
    if model.seat is None:
        return
    if model.my_turn and match.may_claim:
        yield Offer("claim", _("Lay down"), render(commands.Claim()))
    if model.my_turn and match.may_give_up:
        question = _("Give up, and pay for the deal as lost?")
        yield Offer("give_up", _("Give up"), render(commands.GiveUp()), question)
    if match.daily and stage is MatchStage.OVER:
        # Clients show the result to whoever leaves such a table.
        yield Offer("daily", _("The day's result"), render(commands.Leave()))
    if not match.reserved_for:
        yield from _offers_about_the_match(model)


def _offers_about_the_match(model: TableModel) -> Iterator[Offer]:
    match, stage = model.match, model.match.stage
    if stage is MatchStage.OVER:
        yield Offer("rematch", _("Rematch"), render(commands.Rematch()))
    if stage in (None, MatchStage.OVER):
        return
    if stage is MatchStage.PLAYING and not match.terms.deals:
        question = _("Call the last round? The match ends when all have dealt equally often.")
        yield Offer("last_round", _("Last round"), render(commands.CallLastRound()), question)
    if stage is not MatchStage.ADJOURNED and not match.is_adjourning:
        question = _("Adjourn the match, to go on another day?")
        yield Offer("adjourn", _("Adjourn"), render(commands.Adjourn()), question)
    if stage is MatchStage.ADJOURNED or (model.gathering and match.rows):
        question = _("End the match now, and settle up?")
        yield Offer("end", _("End the match"), render(commands.EndMatch()), question)


def laid_down(match: MatchModel) -> CardRow | None:
    if not isinstance(claim := match.shortcut, lines.Claimed):
        return None
    return CardRow(_("{name} lays down").format(name=claim.name), claim.cards)


def outcome(match: MatchModel) -> MatchOutcome | None:
    if match.over is None or match.result is None:
        return None
    result = outcome_of(match.result.why, match.over.totals, match.pays, match.stake)
    if match.daily:
        return replace(result, title=_("You have played the day's deals."), transfers=())
    if match.tournament:
        return replace(result, title=_("This table has finished the round."))
    return result


def outcome_of(
    why: MatchEnd, totals: Totals, pays: Iterable[lines.Pays], stake: Money | None
) -> MatchOutcome:
    return MatchOutcome(
        _(_ENDS.get(why, N_("The match is over."))),
        tuple(BillRow(name, money_text(total, stake)) for name, total in _best_first(totals)),
        tuple(map(_transfer, pays)) or (_("Nobody owes anything."),),
    )


def match_sentence(event: Event, match: MatchModel) -> str | None:
    match event:
        case lines.Claimed(name, cards):
            return _("{name} lays down: {cards}.").format(name=name, cards=signs(cards))
        case lines.GaveUp(name):
            return _("{name} gives up.").format(name=name)
        case lines.LastRoundCalled(name):
            return _("{name} calls the last round.").format(name=name)
        case lines.AdjournmentCalled(name):
            return _("{name} adjourns the match. A deal under way is finished.").format(name=name)
        case lines.RematchBegun(name):
            return _("{name} starts a rematch.").format(name=name)
        case lines.MatchOver():
            totals = payments_text(_best_first(event.totals), match.stake)
            return _("The match is over: {totals}.").format(totals=totals)
        case lines.Pays() if not match.daily:
            return _transfer(event)
    return None


def _best_first(totals: Totals) -> list[tuple[str, int]]:
    return sorted(totals, key=lambda total: -total[1])


def _transfer(pays: lines.Pays) -> str:
    money = money_text(1 if pays.money else pays.units, pays.money, signed=False)
    return _("{payer} pays {payee} {money}.").format(
        payer=pays.payer, payee=pays.payee, money=money
    )
