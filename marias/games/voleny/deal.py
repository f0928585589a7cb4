"""The course of a deal of volený, from the cut to the bill."""

from marias.games import Answer, Card, Result, Rule, Seat, Setup
from marias.games.marias_core import events
from marias.games.marias_core.answers import Discard, NameGame, NameHigherGame, PickTrump
from marias.games.marias_core.bill import Tally, net, played_bill
from marias.games.marias_core.contract import Contract, GameType, HigherGame
from marias.games.marias_core.deal import KEEP_SHARP, MariasDeal
from marias.games.marias_core.doubling import NEEDS_SEVEN, Doubling
from marias.games.marias_core.play import Play
from marias.games.marias_core.script import Script
from marias.games.marias_core.tricks import SHARP_RANKS, marriages_in
from marias.games.voleny import messages
from marias.games.voleny.messages import Colour, PickBlind, SayColour
from marias.games.voleny.rules import VolenyRules

KEEP_PICKED = Rule("keepPicked", "the picked trump card stays in hand", about_card=True)
NEEDS_MARRIAGE = Rule("needsMarriage", "a sto needs a marriage in hand")
ONLY_DURCH = Rule("onlyDurch", "only a durch beats a betl")
NO_BLIND = Rule("noBlind", "trumps cannot be picked blind at this table")

FIRST_PACKET = 7
_BAD_COLOUR, _BLIND = SayColour(Colour.BAD), PickBlind()
_COLOURS, _TRUMP_GAMES = tuple(map(SayColour, Colour)), tuple(map(NameGame, GameType))


class VolenyDeal(MariasDeal):
    rules: VolenyRules

    def __init__(self, rules: VolenyRules, setup: Setup) -> None:
        super().__init__(rules, setup, active=3)
        self._forhont = self.order[0]
        # Until a contract is named, this is the cheapest one that the leader is bound to.
        self._contract = Contract.trump_game(self._forhont, None, GameType.NORMAL)
        self._play: Play | None = None
        self.run(self._course())

    def forfeit(self, seat: Seat) -> None:
        loser = self._contract.side(seat)
        tally = self._play.conceded_by(loser) if self._play else Tally()
        bill = played_bill(self._contract, tally, self.rules, loser)
        self.tell(events.Forfeited(seat))
        for item in bill:
            self.tell(item)
        self.finish(self.result_of(self._contract, (seat,), -abs(net(bill))))

    def _course(self) -> Script[Result]:
        self.tell(events.LeaderIs(self._forhont))
        self.tell(events.YouLead(), self._forhont)
        yield from self.cut()
        yield from self._bidding()
        contract = self._contract
        self._play = Play(self, contract)
        yield from Doubling(self, contract).run()
        result = yield from self._play.run(contract.declarer)
        # It refers to this deal, and would keep it alive in a cycle.
        self._play = None
        return result

    def _bidding(self) -> Script[None]:
        picked = yield from self._deal_and_pick()
        if picked is None or not (yield from self._discard_for_trump_game(picked)):
            yield from self._higher_game(self._forhont, HigherGame.BETL)
            return
        # Every contract is asked for early and in secret, so the question gives no hand away.
        game = (yield from self._ask_trump_game()) if self.rules.stosedma_at_once else None
        if game is not GameType.STO_SEDMA:
            taker = yield from self._colour_round(self._forhont)
            if taker is not None:
                yield from self._higher_game(taker, HigherGame.BETL)
                return
        self.tell(events.TrumpsAre(picked.suit))
        self.show(self._forhont, picked)
        self._announce(game or (yield from self._ask_trump_game()))

    def _deal_and_pick(self) -> Script[Card | None]:
        """Returns the trump card, or `None` if the forhont turns to a higher game."""
        forhont = self._forhont
        twelve, *others = self.count_out((FIRST_PACKET, 5, 5), (5, 5, 5))
        seen, unseen = twelve[:FIRST_PACKET], twelve[FIRST_PACKET:]
        for seat, cards in zip(self.order, (seen, *others), strict=True):
            self.give(seat, cards)
        instead = (_BLIND, _BAD_COLOUR) if self.rules.blind_trump else (_BAD_COLOUR,)
        answer = yield from self.ask_trump(
            forhont, *instead, otherwise=lambda a: NO_BLIND if a == _BLIND else None
        )
        if answer == _BAD_COLOUR:
            self.tell(messages.ColourSaid(forhont, Colour.BAD))
            self.give(forhont, unseen)
            return None
        self.tell(events.TrumpPicked(forhont))
        self.give(forhont, unseen)
        if isinstance(answer, PickTrump):
            picked = answer.card
            self.tell(events.YouPicked(picked), forhont)
        else:
            picked = unseen[0]
            self.tell(messages.YouPickedBlind(picked), forhont)
        self._contract.trumps = picked.suit
        return picked

    def _discard_for_trump_game(self, picked: Card) -> Script[bool]:
        """Returns `False` if the forhont turns to a higher game instead."""

        def must_keep(card: Card) -> Rule | None:
            if card.rank in SHARP_RANKS:
                return KEEP_SHARP
            return KEEP_PICKED if card == picked else None

        answer = yield from self.ask_discard(self._forhont, must_keep, [_BAD_COLOUR])
        if not isinstance(answer, Discard):
            self.tell(messages.ColourSaid(self._forhont, Colour.BAD))
        return isinstance(answer, Discard)

    def _colour_round(self, declarer: Seat) -> Script[Seat | None]:
        """Ask the other two in turn. Returns the one who takes the game and the talon over."""
        for seat in self.left_of(declarer):
            colour = (yield from self.ask(seat, "barva", _COLOURS)).colour
            self.tell(messages.ColourSaid(seat, colour))
            if colour is Colour.BAD:
                self.give_talon(seat)
                self.name_leader(seat)
                return seat
        return None

    def _higher_game(self, seat: Seat, at_least: HigherGame) -> Script[None]:
        rates = {HigherGame.BETL: self.rules.betl, HigherGame.DURCH: self.rules.durch}
        left = [game for game in HigherGame if game in (at_least, HigherGame.DURCH)]
        self._contract = Contract.higher_game(seat, min(left, key=rates.__getitem__))
        yield from self.ask_discard(seat)
        games = map(NameHigherGame, left)
        answer = yield from self.ask(
            seat, "betlType", games, lambda a: ONLY_DURCH if isinstance(a, NameHigherGame) else None
        )
        self._contract = Contract.higher_game(seat, answer.game)
        self.tell(events.HigherGameNamed(seat, answer.game))
        if answer.game is HigherGame.BETL:
            taker = yield from self._colour_round(seat)
            if taker is not None:
                yield from self._higher_game(taker, HigherGame.DURCH)

    def _ask_trump_game(self) -> Script[GameType]:
        forhont, hand = self._forhont, self.hands[self._forhont]

        def objection(answer: Answer) -> Rule | None:
            if not isinstance(answer, NameGame):
                return None
            if answer.game.has_sedma and self._contract.trump_seven not in hand:
                return NEEDS_SEVEN
            return NEEDS_MARRIAGE if answer.game.has_sto and not marriages_in(hand) else None

        return (yield from self.ask_among(forhont, "gameType", _TRUMP_GAMES, objection)).game

    def _announce(self, game: GameType) -> None:
        forhont = self._forhont
        self._contract = Contract.trump_game(forhont, self._contract.trumps, game)
        self.tell(messages.GameIs(game), *self.left_of(forhont))
        self.tell(events.GameNamed(forhont, game))
