"""Siebzehn und Vier and Oko bere: come closer to 21 than the banker does."""

from marias.games import Game
from marias.games.siebzehn.deal import SiebzehnDeal
from marias.games.siebzehn.messages import ANSWERS, EVENTS
from marias.games.siebzehn.rules import SiebzehnRules
from marias.games.siebzehn.view import SiebzehnView

SIEBZEHN = Game(
    name="17und4",
    title="17 und 4",
    rules=SiebzehnRules,
    deal=SiebzehnDeal,
    view=SiebzehnView,
    answers=ANSWERS,
    events=EVENTS,
    fewest_players=2,
    drop_in=True,
)
