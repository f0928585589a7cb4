"""A finished deal, step by step, with all cards open."""

import contextlib

from marias.games import Seat, View
from marias.games.game import AnyGame
from marias.presenters.presentation import Presentation
from marias.protocol import table as lines
from marias.protocol.grammar import render
from marias.protocol.table_model import TableModel
from marias.records.record import BadRecord, DealRecord, RecordFrame


class Replay:
    """A spectator's table after so many steps of a record, and each seat's own view beside it."""

    def __init__(self, record: DealRecord, game: AnyGame) -> None:
        self._record, self._game = record, game
        self.frames = record.frames(game)
        self._rewind()
        if not self.frames or self.model.rules is None:
            raise BadRecord("the deal has no steps" if self.model.rules else "unknown rules")
        self.go_to(1)

    def go_to(self, position: int) -> None:
        position = min(max(position, 1), len(self.frames))
        if position < self.position:
            self._rewind()
        while self.position < position:
            self._take(self.frames[self.position])
            self.position += 1
            if self.position == len(self.frames):
                self._tell(lines.Paid(self._record.id, tuple(self._record.payments.items())))
        hands = {seat: view.hand for seat, view in sorted(self._views.items())}
        self.presentation.presenter.open_hands = hands

    def retell(self) -> None:
        position = self.position
        self._rewind()
        self.go_to(position)

    def _rewind(self) -> None:
        self.position = 0
        self._views: dict[Seat, View] = {}
        self.model = TableModel("", self._game.name, self._game, "", watching=True)
        self.model.hear(render(lines.RulesAre(self._record.rules)))
        self.model.hear(render(lines.DealBegun()))
        self.presentation = Presentation(self.model)

    def _take(self, frame: RecordFrame) -> None:
        for seat, name in frame.names.items():
            if self.model.last_names.get(seat) != name:
                self._tell(lines.SeatTaken(seat, name, 0))
            if seat not in self._views:
                self._views[seat] = self._game.view(self.model.rules, seat)
        for (event, audience), (line, _to) in zip(frame.notices, frame.step.lines, strict=True):
            if audience is None and not isinstance(event, lines.TableEvent):
                self.presentation.hear(line)
            for seat in self._views.keys() & (self._views if audience is None else audience):
                # A view trusts the order of its events, and a record may come from anywhere.
                with contextlib.suppress(Exception):
                    self._views[seat].see(event)

    def _tell(self, event: lines.TableEvent) -> None:
        self.presentation.hear(render(event))
