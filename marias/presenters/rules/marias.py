"""The rules of the three games of Mariáš."""

from marias.games import Card, Rank, Suit
from marias.games.krizovy.rules import KrizovyRules
from marias.games.licitovany.rules import LicitovanyRules
from marias.games.marias_core.rules import MariasRules
from marias.games.marias_core.tricks import strengths
from marias.games.voleny.rules import VolenyRules
from marias.presenters.rules.section import RulesSection
from marias.presenters.signs import sign
from marias.text.i18n import N_, _

_PAID_AT_ONCE = {
    "flek": N_("A hra without a flek is paid at once, without play."),
    "re": N_("A hra or sedma is played only after a re, or a flek on the sedma."),
    "always": N_("Every deal is played out."),
}


def voleny(rules: VolenyRules) -> list[RulesSection]:
    blind = _("Trumps may also be picked blind, from the five unseen cards.")
    if not rules.blind_trump:
        blind = _("Trumps cannot be picked blind.")
    at_once = _(
        "At this table the forhont names the contract right after the talon, in secret. Sto and "
        "sedma is announced at once, and no betl or durch can take it over."
    )
    course = [
        _(
            "One player, the declarer, plays against two. The forhont, left of the dealer, picks "
            "trumps from seven cards, gets five more and lays two aside, but no ace or ten. The "
            "others accept that, or take the game over for a betl or durch. Then the declarer "
            "names the contract and leads."
        ),
        blind,
        at_once * rules.stosedma_at_once,
        _("A defender may announce a sedma or sto too, which is called a proti."),
        _sitter(rules.seats, rules),
    ]
    return [RulesSection(_("The deal"), course), *_common(rules)]


def licitovany(rules: LicitovanyRules) -> list[RulesSection]:
    course = [
        _(
            "Two players bid at a time: one names a higher rung, and the other holds it or passes. "
            "The winner takes the talon, names that rung or a higher one with its trumps, lays two "
            "cards aside and plays against the other two. The forhont leads, but in a betl or "
            "durch the declarer does. Whoever is left with rung 1 may give up, for 6 to each."
        ),
        _sitter(rules.seats, rules),
    ]
    ladder = _(
        "1 sedma, 2 red sedma, 3 sto, 4 sto and sedma, 5 and 6 the same in red, 7 betl, 8 durch, "
        "9 dvě sedmy, 10 dvě sedmy and sto, 11 and 12 the same in red. Dvě sedmy pay 40: the seven "
        "of a helper suit must win the ninth trick, and the trump seven the tenth."
    )
    return [
        RulesSection(_("The deal"), course),
        RulesSection(_("The ladder"), [ladder]),
        *_common(rules),
    ]


def krizovy(rules: KrizovyRules) -> list[RulesSection]:
    course = _(
        "Four players get eight cards each. The forhont picks trumps from four cards and calls a "
        "rank. Whoever holds that rank in trumps is the forhont's secret partner; a forhont who "
        "holds it plays alone. Anyone may play a betl or durch alone instead. In your first turn "
        "of the doubling you may announce a sedma or sto. Announcing or doubling shows your side."
    )
    return [RulesSection(_("The deal"), [course]), *_common(rules)]


def card_order(with_trumps: bool) -> str:
    suit = Suit.ZELENE
    strength = strengths(suit if with_trumps else None)
    ranks = sorted(Rank, key=lambda rank: -strength[Card(suit, rank)])
    text = _("From high to low: {ranks}.")
    if not with_trumps:
        text = _("In a betl or durch, from high to low: {ranks}.")
    return text.format(ranks=", ".join(map(sign, ranks)))


def duties() -> str:
    return _(
        "You must follow suit, and beat the winning card if you can, even your partner's. Without "
        "that suit you must play a trump, and a higher one if you can."
    )


def trick_winner() -> str:
    return _(
        "The highest trump wins a trick, or else the highest card of the suit led. The winner "
        "leads to the next."
    )


def trick_points() -> str:
    return _("Each ace and ten in your tricks is worth 10 points, and so is the last trick.")


def marriages() -> str:
    return _(
        "A marriage is the {king} and {queen} of one suit in one hand. It is worth 20 points, or "
        "40 in trumps, and is announced for you when you play the first of the two."
    ).format(king=sign(Rank.KRAL), queen=sign(Rank.SVRSEK))


def trump_contracts() -> str:
    return _(
        "Hra: take more points than the other side. Sedma: also win the last trick with the trump "
        "seven, which you must keep while you can. Sto: reach 100 points with tricks and one "
        "marriage."
    )


def higher_contracts() -> str:
    return _("Betl: take no trick. Durch: take every trick. These two have no trumps or points.")


def doubling() -> str:
    return _(
        "Whoever expects to win a part of the contract may double its price: a flek. The other "
        "side may double again with a re, and so on in turn."
    )


def _sitter(seats: int, rules: MariasRules) -> str:
    if seats == VolenyRules.seats:
        return ""
    if rules.sitter_pays:
        return _("The dealer sits out, but pays and collects like a defender.")
    return _("The dealer sits out, and neither pays nor collects.")


def _common(rules: MariasRules) -> list[RulesSection]:
    svrsek_first = _("The {queen} has to be played first.").format(queen=sign(Rank.SVRSEK))
    first_counts = _("Only a side's first marriage counts towards a sto.")
    must_flek = _("A defender with the trump {king} or {queen} must double the hra.").format(
        king=sign(Rank.KRAL), queen=sign(Rank.SVRSEK)
    )
    most = _("A part can rise to ×{multiple}.").format(multiple=2**rules.max_flek)
    return [
        RulesSection(_("Tricks"), [card_order(with_trumps=True), duties(), trick_winner()]),
        RulesSection(
            _("Points"),
            [trick_points(), marriages(), svrsek_first * (rules.marriage_card == "svrsek")],
        ),
        RulesSection(
            _("Contracts"),
            [
                trump_contracts(),
                first_counts * (rules.hundred_marriage == "first"),
                higher_contracts(),
                card_order(with_trumps=False),
            ],
        ),
        RulesSection(
            _("Doubling"),
            [doubling(), must_flek * rules.must_flek, most, _(_PAID_AT_ONCE[rules.play])],
        ),
        RulesSection(_("Payment"), [*_prices(rules), *_limit(rules)]),
    ]


def _prices(rules: MariasRules) -> list[str]:
    announced = _(
        "A hra pays {hra}, a sedma {sedma}, a sto {sto}, a betl {betl} and a durch {durch}."
    ).format(hra=rules.hra, sedma=rules.sedma, sto=rules.sto, betl=rules.betl, durch=rules.durch)
    quiet = _("Unannounced, a sedma pays {sedma} and a sto {sto}.")
    red = _("With {suit} as trumps, all is doubled.")
    if not rules.red_doubles:
        red = _("With {suit} as trumps, the prices are the same.")
    scale = _("Each 10 points over 100 add a sto's price once more.")
    if rules.hundred_scale == "doubling":
        scale = _("Each 10 points over 100 double a sto's price.")
    lost = _("A lost sto is priced by the points missing and the other side's marriages.")
    if not rules.lost_sto_marriages:
        lost = _("A lost sto is priced by the points missing alone.")
    return [
        announced,
        quiet.format(sedma=rules.quiet_sedma, sto=rules.quiet_sto),
        red.format(suit=sign(Suit.CERVENE)),
        scale,
        lost,
    ]


def _limit(rules: MariasRules) -> list[str]:
    if rules.limit is None:
        return []
    return [
        _("Nobody pays another more than {limit} in a deal.").format(limit=rules.limit),
        _("If both defenders have doubled, the limit rises by half.") * rules.limit_rises,
    ]
