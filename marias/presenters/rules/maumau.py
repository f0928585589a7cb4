"""The rules of Mau-Mau."""

from marias.games import Rank
from marias.games.maumau.rules import DEBT_RANK, MauMauRules
from marias.presenters.rules.section import RulesSection
from marias.presenters.signs import sign
from marias.text.i18n import N_, _

_AFTER_DRAW = {
    "any": N_("Then you may play any card that fits, or pass."),
    "drawn": N_("Then you may play that card if it fits, or pass."),
    "none": N_("That ends your turn."),
}
_MAU = {
    "auto": N_("When you have one card left, MAU is said for you."),
    "manual": N_("Say MAU as you play your last card but one, or you draw a card."),
}
_FINISH = {
    "first": N_("The deal ends when the first player is out."),
    "places": N_("The others play on for the places."),
}
_SCORING = {
    "wins": N_("The score counts wins."),
    "pips": N_(
        "The losers pay the winner for their cards: 7 to 10 their number, {queen} 3, {king} 4, "
        "{ace} 11, {jack} 20."
    ),
}


def sections(rules: MauMauRules) -> list[RulesSection]:
    turn = _(
        "Be the first to get rid of your cards; you start with {count}. On your turn, play a card "
        "with the suit or the rank of the pile's top card, or draw one."
    )
    active = _("The card that starts the pile has its effect too.")
    scoring = _(_SCORING[rules.scoring]).format(
        jack=sign(Rank.SPODEK), queen=sign(Rank.SVRSEK), king=sign(Rank.KRAL), ace=sign(Rank.ESO)
    )
    mau = _(_MAU[rules.mau]) if rules.mau in _MAU else ""
    course = [turn.format(count=rules.hand_size), _(_AFTER_DRAW[rules.after_draw])]
    return [
        RulesSection(_("The deal"), [*course, active * (rules.first_card == "active")]),
        *_special_ranks(rules),
        RulesSection(_("The end"), [mau, _(_FINISH[rules.finish]), scoring]),
    ]


def _special_ranks(rules: MauMauRules) -> list[RulesSection]:
    penalty = _("The next player draws two cards, and misses the turn.")
    if rules.play_after_penalty:
        penalty = _("The next player draws two cards, and then has a turn.")
    stacks = _("Another 7 passes the penalty on, and adds two cards.")
    counter = _("A card of the same rank passes that on.")
    wild = [
        _("It goes on any card, and you wish for the suit that must come next."),
        _("It cannot go on another of its rank.") * (not rules.wild_on_wild),
        _("It cannot be your last card.") * (not rules.wild_last),
    ]
    effects = [
        (DEBT_RANK, [penalty, stacks * rules.seven_stacks]),
        (rules.skip_rank, [_("The next player misses a turn."), counter * rules.skip_counter]),
        (rules.wild_rank, wild),
        (rules.reverse_rank, [_("It turns the direction of play.")]),
    ]
    heading = _("Special card: {rank}")
    return [RulesSection(heading.format(rank=sign(rank)), said) for rank, said in effects if rank]
