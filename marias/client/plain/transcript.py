"""A finished deal as text, with what each player was told in private."""

from collections.abc import Iterator, Mapping

from marias.client.plain.narrator import Narrator
from marias.client.terminal.appearance import Appearance
from marias.games import Seat
from marias.games.game import AnyGame
from marias.protocol import table as lines
from marias.protocol.grammar import render
from marias.protocol.table_model import TableModel
from marias.records.record import DealRecord, RecordFrame
from marias.text.i18n import _


def transcript(record: DealRecord, game: AnyGame, appearance: Appearance) -> Iterator[str]:
    """Each seat has a narrator of its own, who speaks only of what the spectators' one misses."""

    def narrator(watching: bool) -> Narrator:
        new = Narrator(TableModel("", game.name, game, "", watching), appearance)
        new.presentation.hear(render(lines.RulesAre(record.rules)))
        new.presentation.hear(render(lines.DealBegun()))
        return new

    frames, public = record.frames(game), narrator(watching=True)
    private = {seat: narrator(watching=False) for seat in {s for f in frames for s in f.names}}
    for frame in frames:
        for seat, own in (None, public), *private.items():
            own.model.me = "" if seat is None else frame.names.get(seat, "")
            for taken, name in frame.names.items() - own.model.names.items():
                own.presentation.hear(render(lines.SeatTaken(taken, name, 0)))
        yield from _step(frame, public, private)
    paid = lines.Paid(record.id, tuple(record.payments.items()))
    yield public.spoken(public.sentence(paid))


def _step(frame: RecordFrame, public: Narrator, private: Mapping[Seat, Narrator]) -> Iterator[str]:
    for (event, audience), (line, _to) in zip(frame.notices, frame.step.lines, strict=True):
        if isinstance(event, lines.TableEvent):
            continue
        if audience is None:
            yield public.spoken(public.sentence(public.model.hear(line)))
        for seat in sorted(private.keys() & (private if audience is None else audience)):
            own = private[seat]
            if (
                sentence := own.spoken(own.sentence(own.model.hear(line)))
            ) and audience is not None:
                yield " ".join((_("To {name} only:").format(name=own.model.me), sentence))
