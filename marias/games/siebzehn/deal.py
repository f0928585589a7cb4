"""One round of Siebzehn und Vier."""

from marias.games import (
    PACK,
    Answer,
    Card,
    CardsDealt,
    Deal,
    Layout,
    Question,
    Result,
    Rule,
    Seat,
    Setup,
)
from marias.games.seating import round_from
from marias.games.siebzehn import messages
from marias.games.siebzehn.match import BankGame
from marias.games.siebzehn.messages import Draw, Outcome, Stake, Stand
from marias.games.siebzehn.rules import TARGET, SiebzehnRules, is_two_aces

# Newcomers can bring in any number of chips, and every stake has to fit into one line of options.
MAX_STAKE = 500

STAKE_FIRST = Rule("stakeFirst", "you must stake before you get a second card")
STAKE_TOO_LOW = Rule("stakeTooLow", "a stake is at least one chip")
OVER_CHIPS = Rule("overChips", "you cannot stake more chips than you have")
OVER_BANK = Rule("overBank", "you cannot stake more than the free bank")
OVER_LIMIT = Rule("overLimit", "a stake is at most 500 chips")


class SiebzehnDeal(Deal):
    def __init__(self, rules: SiebzehnRules, setup: Setup) -> None:
        super().__init__()
        self._rules = rules
        # Six hands cannot use up the pack: it is worth more than they can hold.
        self._stock = setup.shuffle(PACK)
        self._match = match = BankGame.resume(setup)
        match.begin_round()
        self._banker = self._mover = match.banker
        self._to_play = round_from(match.banker, match.solvent - {match.banker})
        self._hands: dict[Seat, list[Card]] = {seat: [] for seat in (*self._to_play, match.banker)}
        self._stakes: dict[Seat, int] = {}
        """Those that are still waiting."""
        self._net = dict.fromkeys(setup.players, 0)
        self._shown: set[Card] = set()
        self._left_behind: list[Card] = []
        if match.is_new:
            self.tell(messages.MatchBegun())
        self.tell(messages.ChipsAre(tuple(match.chips.items())))
        self.tell(messages.BankIs(match.banker, match.bank, match.rounds))
        for seat in self._hands:
            self._give_card(seat)
        if rules.banker_card == "open":
            self._show(match.banker)
        self._next_player()

    def advance(self, answer: Answer) -> None:
        seat = self._mover
        if isinstance(answer, Stake):
            self._stakes[seat] = answer.chips
            self.tell(messages.Staked(seat, answer.chips))
        if isinstance(answer, Stand):
            self.tell(messages.Stood(seat))
        else:
            self._give_card(seat)
        if seat == self._banker:
            self._after_bankers_move(stood=isinstance(answer, Stand))
        else:
            self._after_players_move(stood=isinstance(answer, Stand))

    def objection(self, answer: Answer) -> Rule | None:
        if self._mover == self._banker or self._mover in self._stakes:
            return None
        if not isinstance(answer, Stake):
            return STAKE_FIRST
        if answer.chips < 1:
            return STAKE_TOO_LOW
        if answer.chips > self._match.chips[self._mover]:
            return OVER_CHIPS
        return OVER_BANK if answer.chips > self._free_bank else OVER_LIMIT

    def before_leaving(self, seat: Seat) -> list[Answer] | None:
        """Nobody gets out of a bad first card for nothing, or ends a match that goes badly."""
        is_staking = seat in self._to_play or (seat == self._mover and seat not in self._stakes)
        return None if is_staking or self._match.depends_on(seat) else []

    def leave(self, seat: Seat) -> int:
        if seat == self._banker:
            self._showdown(bankers_total=None)
            self._match.close_bank()
        elif seat in self._stakes:
            self._settle(seat, Outcome.FORFEIT, -self._stakes[seat])
        self.tell(messages.PlayerLeft(seat))
        self._left_behind += self._hands.pop(seat, ())
        self._to_play = [other for other in self._to_play if other != seat]
        self._match.let_go(seat)
        net = self._net.pop(seat)
        if seat == self._banker or (self._mover == self._banker and not self._stakes):
            self._end()
        elif seat == self._mover:
            self._next_player()
        elif self._mover != self._banker and self._mover not in self._stakes:
            # A forfeited stake has raised the free bank.
            self._ask_stake()
        return net

    def layout(self) -> Layout:
        return Layout(self._hands, self._stock + self._left_behind, shown=sorted(self._shown))

    @property
    def _free_bank(self) -> int:
        return self._match.bank - sum(self._stakes.values())

    def _give_card(self, seat: Seat) -> None:
        card = self._stock.pop(0)
        self._hands[seat].append(card)
        self.tell(messages.Drew(seat))
        self.tell(CardsDealt((card,)), seat)

    def _show(self, seat: Seat) -> None:
        hand = self._hands[seat]
        if not self._shown.issuperset(hand):
            self._shown.update(hand)
            self.tell(messages.Shown(seat, self._rules.total(hand), tuple(hand)))

    def _next_player(self) -> None:
        while self._to_play and not self._free_bank:
            self.tell(messages.SatOut(self._to_play.pop(0)))
        if self._to_play:
            self._mover = self._to_play.pop(0)
            self._ask_stake()
        elif self._stakes:
            self._mover = self._banker
            self._show(self._banker)
            self._ask_draw()
        else:
            self._end()

    def _ask_stake(self) -> None:
        most = min(self._match.chips[self._mover], self._free_bank, MAX_STAKE)
        self.question = Question(self._mover, messages.STAKE, tuple(map(Stake, range(1, most + 1))))

    def _ask_draw(self) -> None:
        # Asked on 21 too: a quick stand would tell the banker so.
        self.question = Question(self._mover, messages.DRAW, (Draw(), Stand()))

    def _after_players_move(self, stood: bool) -> None:
        seat = self._mover
        hand, stake = self._hands[seat], self._stakes[seat]
        if is_two_aces(hand):
            self._show(seat)
            prize = min(stake * self._rules.two_aces_pay, self._free_bank + stake)
            self._settle(seat, Outcome.ACES, prize)
        elif self._rules.is_bust(hand):
            self._show(seat)
            self._settle(seat, Outcome.BUST, -stake)
        elif not stood:
            self._ask_draw()
            return
        self._next_player()

    def _after_bankers_move(self, stood: bool) -> None:
        hand = self._hands[self._banker]
        self._show(self._banker)
        if stood or self._rules.total(hand) > TARGET:
            # Two aces count 22 and are not bust, so they beat everyone.
            self._showdown(None if self._rules.is_bust(hand) else self._rules.total(hand))
            self._end()

    def _showdown(self, bankers_total: int | None) -> None:
        """Settle the waiting stakes. A bust banker has no total."""
        for seat, stake in list(self._stakes.items()):
            self._show(seat)
            total = self._rules.total(self._hands[seat])
            if bankers_total is None or total > bankers_total:
                self._settle(seat, Outcome.WON, stake)
            elif total == bankers_total and self._rules.ties == "push":
                self._settle(seat, Outcome.PUSH, 0)
            else:
                self._settle(seat, Outcome.LOST, -stake)

    def _settle(self, seat: Seat, outcome: Outcome, chips: int) -> None:
        del self._stakes[seat]
        self._match.pay(seat, chips)
        self._net[seat] += chips
        self._net[self._banker] -= chips
        self.tell(messages.Settled(seat, outcome, chips))

    def _end(self) -> None:
        match = self._match
        bankers = (self._banker,) if self._banker in match.chips else ()
        if bankers and (match.rounds == self._rules.bank_rounds or not match.bank or match.is_over):
            self.tell(messages.BankClosed(self._banker, match.bank))
            match.close_bank()
        if match.is_over:
            self.tell(messages.MatchOver())
        have_dealt = tuple(match.chips) if match.is_over else ()
        self.finish(
            Result(self._net, declarers=bankers, carried=match.carried(), have_dealt=have_dealt)
        )
