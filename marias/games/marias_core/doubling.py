"""Rounds of doubling between a declarer and the defenders, with their protis."""

from collections.abc import Iterable

from marias.games import Answer, Rule, Seat
from marias.games.marias_core.answers import Double, NameGame
from marias.games.marias_core.contract import Contract, Flek, GameType, Part, Side, Stake
from marias.games.marias_core.deal import MariasDeal
from marias.games.marias_core.events import Doubled, GameNamed
from marias.games.marias_core.script import Script

NOTHING_TO_DOUBLE = Rule("nothingToDouble", "you can double only what the other side just raised")
NO_PROTI = Rule(
    "noProti", "a proti is a defender's sedma or sto, in the first turn of a trump game"
)
STO_ANNOUNCED = Rule("stoAnnounced", "a sto is already announced")
NEEDS_SEVEN = Rule("needsSeven", "a sedma needs the trump seven in hand")
SEDMA_ANNOUNCED = Rule("sedmaAnnounced", "a sedma is already announced")


class Doubling:
    def __init__(self, deal: MariasDeal, contract: Contract, allow_proti: bool = True) -> None:
        self._deal = deal
        self._contract = contract
        self._allow_proti = allow_proti and contract.trumps is not None

    def run(self) -> Script[None]:
        declarer = self._contract.declarer
        speakers = {Side.DECLARER: (declarer,), Side.DEFENCE: self._deal.left_of(declarer)}
        side = Side.DEFENCE
        raised = yield from self._round(speakers[side], self._contract.stakes, first=True)
        while raised:
            side = side.other
            raised = yield from self._round(speakers[side], raised, first=False)

    def _round(
        self, seats: Iterable[Seat], stakes: list[Stake], first: bool
    ) -> Script[list[Stake]]:
        """Let one side speak on `stakes`. Returns those that it doubled or announced."""
        raised: list[Stake] = []
        for seat in seats:
            while first or self._open(stakes, raised):
                answer = yield from self._ask(seat, self._open(stakes, raised), first)
                if isinstance(answer, Double):
                    raised += self._contract.double(answer.flek)
                    self._deal.tell(Doubled(seat, answer.flek))
                    break
                raised.append(self._contract.add_proti(answer.game))
                self._deal.tell(GameNamed(seat, answer.game))
        return raised

    def _open(self, stakes: list[Stake], raised: list[Stake]) -> list[Stake]:
        return [
            stake
            for stake in self._contract.stakes
            if stake in stakes and stake not in raised and stake.fleks < self._deal.rules.max_flek
        ]

    def _ask(self, seat: Seat, stakes: list[Stake], first: bool) -> Script[Double | NameGame]:
        fleks = self._contract.fleks_on(stakes)

        def objection(answer: Answer) -> Rule | None:
            if isinstance(answer, NameGame):
                return self._proti_objection(seat, answer.game) if first else NO_PROTI
            if isinstance(answer, Double) and answer.flek not in fleks:
                return NOTHING_TO_DOUBLE
            return None

        candidates: list[Double | NameGame] = [*map(Double, Flek), *map(NameGame, GameType)]
        return self._deal.ask_among(seat, "vys", candidates, objection)

    def _proti_objection(self, seat: Seat, game: GameType) -> Rule | None:
        contract = self._contract
        if not self._allow_proti or game not in (GameType.SEDMA, GameType.STO):
            return NO_PROTI
        if game is GameType.STO:
            return STO_ANNOUNCED if contract.main.part is Part.STO else None
        if contract.seven is not None:
            return SEDMA_ANNOUNCED
        return None if contract.trump_seven in self._deal.hands[seat] else NEEDS_SEVEN
