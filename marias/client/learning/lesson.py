"""What a learner is told in a deal of volený.

All of it follows from what the seat sees, so it fits whatever the learner has chosen so far.
"""

from marias.games import Card
from marias.games.voleny.view import VolenyView
from marias.presenters.rules import marias as rules
from marias.presenters.rules.section import RulesSection
from marias.protocol.table import START
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import N_, _

RULES = ("play=always",)
# Long trumps with their marriage and seven, a suit to lay aside, and one that loses the lead.
FIRST_DEAL = tuple(
    tuple(map(Card.parse, hand.split()))
    for hand in (
        "zelene:eso zelene:kral zelene:svrsek zelene:9 kule:eso zaludy:8 cervene:9"
        " zelene:7 zelene:spodek kule:10 zaludy:9 cervene:7",
        "zelene:10 kule:kral kule:9 kule:7 zaludy:eso zaludy:svrsek zaludy:spodek"
        " cervene:10 cervene:kral cervene:8",
        "zelene:8 kule:svrsek kule:spodek kule:8 zaludy:10 zaludy:kral zaludy:7"
        " cervene:eso cervene:svrsek cervene:spodek",
    )
)

_STEPS = {
    "rotate": (
        N_("The cut"),
        N_("The player right of the dealer cuts the pack. Any number of cards will do."),
    ),
    "trumf": (
        N_("Choosing trumps"),
        N_(
            "Mariáš is a game for three, in which one plays against two. You are the forhont, the "
            "first player, so you play alone and choose trumps: the suit that beats all others. "
            "You see seven of your twelve cards. Pick one with a click, with its number, or with "
            "the arrows and Enter."
        ),
    ),
    "talon": (
        N_("The talon"),
        N_(
            "You hold twelve cards, and play with ten. Pick two to lay aside, face down: the "
            "talon. In a game with trumps, aces, tens and the card that you picked must stay in "
            "your hand."
        ),
    ),
    "barva": (
        N_("Good or bad"),
        N_(
            "Another player wants to play alone, so you defend together with the third. Good "
            "accepts that. Bad takes the game over, and binds you to take no trick or every trick."
        ),
    ),
}


def explanations(view: VolenyView, question: OpenQuestion) -> list[RulesSection]:
    """What one has to know to answer, the most particular last."""
    match question.word:
        case "talon" if view.taken_over:
            return [_higher_games()]
        case "betlType":
            return [_higher_games()]
        case "gameType":
            accepted = _("Both opponents accept a game with trumps. Now say what you promise.")
            return [RulesSection(_("Contracts"), [accepted, rules.trump_contracts()])]
        case "vys":
            return [RulesSection(_("Doubling"), [rules.doubling()])]
        case "put":
            return _of_play(view)
        case word if word in _STEPS:
            return [RulesSection(_(_STEPS[word][0]), [_(_STEPS[word][1])])]
    return [_the_bill()] if question.word == START and view.bill else []


def _of_play(view: VolenyView) -> list[RulesSection]:
    with_trumps = view.trumps is not None
    each = _("Everyone plays one card, and the three cards are a trick.")
    sections = [
        RulesSection(_("Tricks"), [each, rules.trick_winner(), rules.card_order(with_trumps)])
    ]
    if view.tricks and with_trumps:
        sections.append(RulesSection(_("Points"), [rules.trick_points(), rules.marriages()]))
    if view.trick:
        raised = _("The cards that you may play stand out of your hand.")
        sections.append(RulesSection(_("What you must play"), [rules.duties(), raised]))
    return sections


def _higher_games() -> RulesSection:
    chosen = _("You have chosen a higher game. Lay any two cards aside, and name it.")
    sentences = [chosen, rules.higher_contracts(), rules.card_order(with_trumps=False)]
    return RulesSection(_("Betl and durch"), sentences)


def _the_bill() -> RulesSection:
    bill = _(
        "The deal is over. Each part of the contract is won or lost by itself, and each defender "
        "pays the declarer the sum, or collects it. Behind this box is the bill."
    )
    onward = _(
        "That was the lesson. If you play on, the cards are shuffled, the roles move to the left, "
        "and whatever is new is explained."
    )
    return RulesSection(_("Payment"), [bill, onward])
