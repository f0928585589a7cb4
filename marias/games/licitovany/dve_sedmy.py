"""Playing for dvě sedmy: the helper seven wins the ninth trick, and the trump seven the tenth."""

from marias.games import Result
from marias.games.licitovany.messages import FourHelpers
from marias.games.marias_core.contract import Contract, Part
from marias.games.marias_core.deal import MariasDeal
from marias.games.marias_core.play import Play

DEADLY_HELPERS = 4
_TRICKS_BEFORE_THE_SEVENS = 8


class DveSedmyPlay(Play):
    def __init__(self, deal: MariasDeal, contract: Contract) -> None:
        super().__init__(deal, contract)
        self._spoilers = [
            seat
            for seat in deal.left_of(contract.declarer)
            if sum(card.suit is contract.helper for card in deal.hands[seat]) >= DEADLY_HELPERS
        ]

    def is_decided(self) -> bool:
        return self._contract.main.part is Part.DVE_SEDMY and self._has_failed()

    def settle(self) -> Result:
        for seat in self._spoilers:
            self._deal.tell(FourHelpers(seat))
        self.tally.dve_sedmy_made = not self._has_failed()
        return super().settle()

    def _has_failed(self) -> bool:
        declarer, sevens = self._contract.declarer, self._contract.announced_sevens
        last_tricks = self._deal.tricks[_TRICKS_BEFORE_THE_SEVENS:]
        won = all(
            trick.winner == declarer and trick.cards[trick.seats.index(declarer)] == seven
            for trick, seven in zip(last_tricks, sevens, strict=False)
        )
        kept = all(seven in self._deal.hands[declarer] for seven in sevens[len(last_tricks) :])
        return bool(self._spoilers) or not (won and kept)
