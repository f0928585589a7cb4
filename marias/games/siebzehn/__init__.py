"""Siebzehn und Vier and Oko bere: come closer to 21 than the banker does."""

from collections.abc import Collection, Mapping
from typing import Any

from marias.games import Game, Seat
from marias.games.siebzehn import match
from marias.games.siebzehn.deal import SiebzehnDeal
from marias.games.siebzehn.messages import ANSWERS, EVENTS
from marias.games.siebzehn.rules import SiebzehnRules
from marias.games.siebzehn.view import SiebzehnView


class _GameWithChips(Game[SiebzehnRules]):
    def belongings(self, carried: Any) -> Mapping[Seat, Any]:
        return match.belongings(carried)

    def give_back(self, carried: Any, back: Mapping[Seat, Any]) -> tuple[Any, Collection[Seat]]:
        return match.give_back(carried, back)


SIEBZEHN = _GameWithChips(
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
