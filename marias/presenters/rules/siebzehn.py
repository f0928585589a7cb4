"""The rules of Siebzehn und Vier."""

from marias.games import Card, Rank, Suit
from marias.games.siebzehn.rules import SiebzehnRules
from marias.presenters.rules.section import RulesSection
from marias.presenters.signs import sign
from marias.text.i18n import _


def sections(rules: SiebzehnRules) -> list[RulesSection]:
    ranks = Rank.SPODEK, Rank.SVRSEK, Rank.KRAL, Rank.ESO
    values = ", ".join(f"{sign(rank)} {rules.total([Card(Suit.KULE, rank)])}" for rank in ranks)
    aim = _(
        "Get closer to 21 than the banker, without going over. The 7 to 10 count their number, "
        "and the others so: {values}."
    )
    course = _(
        "Look at your first card and stake. Then draw as many cards as you like, and stand. Over "
        "21 you lose at once. The banker draws last, in the open. You win your stake if you are "
        "higher, or if the banker goes over."
    )
    tie = _("A tie goes to the bank.") if rules.ties == "bank" else _("A tie returns the stake.")
    aces = _("Two aces alone are the best hand, and win the stake ×{multiple} at once.")
    shown = _("The banker's first card lies open.") * (rules.banker_card == "open")
    bank = _(
        "Everyone starts with 100 chips, and a new banker puts 20 into the bank. It passes to the "
        "left after round {rounds}, or when it is empty. A match ends when all have held it."
    )
    return [
        RulesSection(_("Points"), [aim.format(values=values)]),
        RulesSection(_("The deal"), [course, tie, aces.format(multiple=rules.two_aces_pay), shown]),
        RulesSection(_("The bank"), [bank.format(rounds=rules.bank_rounds)]),
    ]
