"""The advisor proper. Importing this fails where the C extension could not be built."""

from random import Random

from marias.bots import OpenHands
from marias.bots.strong import krizovy, licitovany, voleny
from marias.bots.strong.cards import card_values
from marias.bots.strong.fleks import flek_values
from marias.bots.strong.judge import Judge
from marias.games import Answer, Question
from marias.games.krizovy.view import KrizovyView
from marias.games.licitovany.view import LicitovanyView
from marias.games.marias_core.view import MariasView
from marias.games.voleny.view import VolenyView

_BIDDING = {
    VolenyView: voleny.bid_values,
    LicitovanyView: licitovany.bid_values,
    KrizovyView: krizovy.bid_values,
}


def simulated_values(
    view: MariasView, question: Question, random: Random, effort: float
) -> dict[Answer, float]:
    if question.word == "put":
        return card_values(view, question, random, effort)
    return bid_values(view, question, random, effort)


def bid_values(
    view: MariasView,
    question: Question,
    random: Random,
    effort: float,
    hands: OpenHands | None = None,
) -> dict[Answer, float]:
    if question.word == "rotate":
        return {}
    weigh = flek_values if question.word == "vys" else _BIDDING[type(view)]
    return weigh(Judge(view, random, effort, hands), question)
