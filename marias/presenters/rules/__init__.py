"""The rules of each game in plain words, as a table's options make them."""

from marias.games import Rules
from marias.games.krizovy.rules import KrizovyRules
from marias.games.licitovany.rules import LicitovanyRules
from marias.games.maumau.rules import MauMauRules
from marias.games.siebzehn.rules import SiebzehnRules
from marias.games.voleny.rules import VolenyRules
from marias.presenters.rules import marias, maumau, siebzehn
from marias.presenters.rules.section import RulesSection


def sections_for(rules: Rules | None) -> list[RulesSection]:
    match rules:
        case VolenyRules():
            return marias.voleny(rules)
        case LicitovanyRules():
            return marias.licitovany(rules)
        case KrizovyRules():
            return marias.krizovy(rules)
        case MauMauRules():
            return maumau.sections(rules)
        case SiebzehnRules():
            return siebzehn.sections(rules)
    return []
