"""Who may lay down or give up in the running deal, judged on what that seat has heard."""

from marias.games import Card, Deal, Rules, Seat, View
from marias.games.cards import in_order
from marias.games.game import AnyGame
from marias.hall.table.transcript import Transcript
from marias.protocol.codec import answer_text
from marias.protocol.grammar import render
from marias.protocol.table import CanClaim, CanGiveUp

Moves = tuple[tuple[Seat, str], ...]


class Claims:
    def __init__(self, game: AnyGame, rules: Rules, deal: Deal, transcript: Transcript) -> None:
        assert game.early_end is not None
        self._game, self._rules, self._early_end = game, rules, game.early_end
        self._deal, self._transcript = deal, transcript
        self._views: dict[Seat, tuple[View, int]] = {}
        self._judged = -1, False
        """The length of the transcript at the last search, and its verdict."""

    def is_open_to(self, seat: Seat) -> bool:
        question, told = self._deal.question, len(self._transcript.events)
        if question is None or question.seat != seat:
            return False
        if self._judged[0] != told:
            self._judged = told, self._early_end.may_claim(self._view(seat))
        return self._judged[1]

    def ending(self, seat: Seat) -> tuple[tuple[Card, ...], Moves]:
        """The hand that is shown, and the moves that finish the deal."""
        view = self._view(seat)
        moves = self._early_end.moves_after_claim(self._deal, view)
        return tuple(in_order(view.hand)), tuple((at, answer_text(said)) for at, said in moves)

    def offers(self, seat: Seat) -> str:
        """The lines that come before this seat's question."""
        offers = [render(CanGiveUp())] if self._early_end.may_give_up(self._view(seat)) else []
        return "\n".join([*offers, render(CanClaim())] if self.is_open_to(seat) else offers)

    def _view(self, seat: Seat) -> View:
        view, seen = self._views.get(seat) or (self._game.view(self._rules, seat), 0)
        events = self._transcript.events
        for position in self._transcript.heard_by(seat, 0, range(seen, len(events))):
            if (event := events[position]) is not None:
                view.see(event)
        self._views[seat] = view, len(events)
        return view
