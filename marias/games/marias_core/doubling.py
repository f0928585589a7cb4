"""Rounds of doubling between a declarer and the defenders, with their protis."""

from collections.abc import Iterable

from marias.games import Answer, Rank, Rule, Seat
from marias.games.marias_core.answers import Double, NameGame
from marias.games.marias_core.contract import Contract, Flek, GameType, Part, Side, Stake
from marias.games.marias_core.deal import MariasDeal
from marias.games.marias_core.events import Doubled, GameNamed
from marias.games.marias_core.rules import with_raised_limit
from marias.games.marias_core.script import Script

NOTHING_TO_DOUBLE = Rule("nothingToDouble", "you can double only what the other side just raised")
NO_PROTI = Rule(
    "noProti", "a proti is a defender's sedma or sto, in the first turn of a trump game"
)
STO_ANNOUNCED = Rule("stoAnnounced", "a sto is already announced")
NEEDS_SEVEN = Rule("needsSeven", "a sedma needs the trump seven in hand")
SEDMA_ANNOUNCED = Rule("sedmaAnnounced", "a sedma is already announced")
MUST_FLEK = Rule("mustFlek", "with the trump král or svršek you must double the hra")

_CANDIDATES: list[Double | NameGame] = [*map(Double, Flek), *map(NameGame, GameType)]


class Doubling:
    """The sides speak in turn, each on what the other has just raised."""

    no_announcement = NO_PROTI

    def __init__(self, deal: MariasDeal, contract: Contract, allow_proti: bool = True) -> None:
        self._deal = deal
        self._contract = contract
        self._allow_proti = allow_proti and contract.trumps is not None
        self._yet_to_double = set(deal.left_of(contract.declarer))

    def run(self) -> Script[None]:
        declarer = self._contract.declarer
        speakers = {Side.DECLARER: (declarer,), Side.DEFENCE: self._deal.left_of(declarer)}
        side = Side.DEFENCE
        raised = yield from self._round(speakers[side], self._contract.stakes, first=True)
        while raised:
            side = side.other
            raised = yield from self._round(speakers[side], raised, first=False)

    def turn(self, seat: Seat, stakes: list[Stake], first: bool) -> Script[list[Stake]]:
        """Let one player speak on `stakes`. Returns those that were doubled or announced."""
        contract = self._contract
        raised: list[Stake] = []
        while True:
            answer = yield from self._ask(seat, self._open(stakes), first)
            if answer.bold:
                self.before_raise(seat)
            if isinstance(answer, Double):
                self._deal.tell(Doubled(seat, answer.flek))
                if answer.bold:
                    self._note_doubler(seat)
                return raised + contract.double(answer.flek)
            self._deal.tell(GameNamed(seat, answer.game))
            raised.append(contract.add_part(answer.game, contract.side(seat)))

    def before_raise(self, seat: Seat) -> None:
        """Called before the table hears that `seat` doubles or announces something."""

    def _note_doubler(self, seat: Seat) -> None:
        if self._yet_to_double == {seat}:
            self._deal.rules = with_raised_limit(self._deal.rules)
        self._yet_to_double.discard(seat)

    def _round(
        self, seats: Iterable[Seat], stakes: list[Stake], first: bool
    ) -> Script[list[Stake]]:
        raised: list[Stake] = []
        for seat in seats:
            left = [stake for stake in stakes if stake not in raised]
            if first or self._open(left):
                raised += yield from self.turn(seat, left, first)
        return raised

    def _open(self, stakes: list[Stake]) -> list[Stake]:
        most = self._deal.rules.max_flek
        return [stake for stake in self._contract.stakes if stake in stakes and stake.fleks < most]

    def _ask(self, seat: Seat, stakes: list[Stake], first: bool) -> Script[Double | NameGame]:
        fleks = self._contract.fleks_on(stakes)
        bound = self._contract.main in stakes and self._must_flek(seat)

        def objection(answer: Answer) -> Rule | None:
            if isinstance(answer, NameGame):
                return self._announcement_objection(seat, answer.game, first)
            if not isinstance(answer, Double):
                return None
            if answer.flek not in fleks:
                return NOTHING_TO_DOUBLE
            return MUST_FLEK if bound and answer.flek in (Flek.NO, Flek.SEDMA) else None

        return self._deal.ask_among(seat, "vys", _CANDIDATES, objection)

    def _must_flek(self, seat: Seat) -> bool:
        deal, contract = self._deal, self._contract
        if not deal.rules.must_flek or contract.main.part is not Part.HRA or contract.main.fleks:
            return False
        return any(
            card.suit is contract.trumps and card.rank in (Rank.KRAL, Rank.SVRSEK)
            for card in deal.hands[seat]
        )

    def _announcement_objection(self, seat: Seat, game: GameType, first: bool) -> Rule | None:
        contract = self._contract
        if not (first and self._allow_proti and game in (GameType.SEDMA, GameType.STO)):
            return self.no_announcement
        if game is GameType.STO:
            return STO_ANNOUNCED if contract.main.part is Part.STO else None
        if contract.seven is not None:
            return SEDMA_ANNOUNCED
        return None if contract.trump_seven in self._deal.hands[seat] else NEEDS_SEVEN
