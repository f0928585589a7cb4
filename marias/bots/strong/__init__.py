"""The `strong` bots of Mariáš, which choose by expected money.

See docs/bot-authors/strong-bot.md.
"""

from marias.bots import Expert
from marias.bots.krizovy import play_krizovy
from marias.bots.licitovany import play_licitovany
from marias.bots.strong.expert import StrongBot, advise, explain
from marias.bots.strong.hindsight import open_hand_values
from marias.bots.voleny import play_voleny

advise_voleny = advise_licitovany = advise_krizovy = advise

_voleny = StrongBot(play_voleny)
_licitovany = StrongBot(play_licitovany)
_krizovy = StrongBot(play_krizovy)

strong_voleny, oracle_voleny = _voleny.think, _voleny.oracle
strong_licitovany, oracle_licitovany = _licitovany.think, _licitovany.oracle
strong_krizovy, oracle_krizovy = _krizovy.think, _krizovy.oracle

VOLENY_EXPERT = Expert(strong_voleny, advise_voleny, oracle_voleny, open_hand_values, explain)
LICITOVANY_EXPERT = Expert(
    strong_licitovany, advise_licitovany, oracle_licitovany, open_hand_values, explain
)
KRIZOVY_EXPERT = Expert(strong_krizovy, advise_krizovy, oracle_krizovy, open_hand_values, explain)
