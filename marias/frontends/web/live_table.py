"""The table at which a visitor sits or watches, told to the page as changes to its picture."""

from collections.abc import Sequence

from twisted.internet.interfaces import IReactorTime

from marias.frontends.web.fallback import fall_back, presented
from marias.frontends.web.picture import Picture, in_offered_order, play, seating
from marias.games import Event
from marias.learning.guide import guidance
from marias.presenters.presentation import Presentation
from marias.presenters.sheet import ScoreSheet
from marias.protocol import table as lines
from marias.protocol.replies import Reply
from marias.protocol.table_model import TableModel
from marias.text.i18n import _

MOST_PACED_LINES = 60
"""A longer batch tells what has happened so far, and gets one picture."""

_NEWS = (
    *(lines.Away, lines.Back, lines.Abandoned, lines.StoodIn),
    *(lines.LastRoundCalled, lines.AdjournmentCalled, lines.RematchBegun),
)
_ACTS = ("ginf ", "table paid ", "table claimed ")
_OF_A_MOVE = (lines.Turn, lines.Options, lines.Asked, lines.CanClaim, lines.CanGiveUp)


class LiveTable:
    def __init__(self, clock: IReactorTime, model: TableModel, is_guided: bool = False) -> None:
        self._clock, self._model, self._is_guided = clock, model, is_guided
        self._presentation = Presentation(model)
        self._shown: Picture = {}
        self._extras: Picture = {}
        """What the next change tells besides the picture: sentences, news, a hint, a pause."""
        self._deadlines: dict[str, float] = {}
        self._seating_is_stale = True

    def hear(self, batch: Sequence[str]) -> list[Picture]:
        """One change after each event that deserves a look, and the last at the batch's end."""
        changes, is_paced = [], len(batch) <= MOST_PACED_LINES
        for line in batch:
            if "pause" in self._extras and _needs_own_picture(line):
                changes.append(self._change())
            event = self._hear(line)
            if isinstance(event, _OF_A_MOVE):
                continue
            # The tricks that follow a laid-down hand make its batch long.
            if event and (is_paced or isinstance(event, lines.Claimed)):
                seconds = presented(self._presentation, self._presentation.linger, event)
                if seconds > self._extras.get("pause", 0):
                    self._extras["pause"] = seconds
        return [*changes, self._change()]

    def reworded(self) -> Picture:
        """The change that another language makes."""
        self._seating_is_stale = True
        return self._change()

    def hint(self, replies: Sequence[Reply]) -> Picture:
        """From all the lines that answer `coach hint`."""
        presentation = self._presentation
        hints = presented(presentation, lambda: list(map(presentation.hear_coach, replies)))
        return {"hint": hints[-1]}

    def guide(self, is_guided: bool) -> Picture:
        """The change that switching the guide makes."""
        self._is_guided = is_guided
        tip = guidance(self._model) if is_guided else None
        return {"guide": tip and tip._asdict()}

    def score_sheet(self) -> ScoreSheet:
        return self._presentation.score_sheet()

    def _hear(self, line: str) -> Event | None:
        model = self._model
        news = self._departure(line) if line.startswith(("table seat", "table free")) else ""
        watchers, was_between_deals = model.watchers.names, not model.in_deal
        if (event := model.hear(line)) is None:
            return None
        sentence = self._note(event)
        if isinstance(event, lines.TableEvent):
            self._keep_time(event)
            is_move = isinstance(event, _OF_A_MOVE)
            self._seating_is_stale |= was_between_deals or not is_move
            if isinstance(event, _NEWS):
                news = sentence
            elif isinstance(event, lines.StandInSaid):
                self._extras["stand_in"] = sentence
            elif isinstance(event, lines.WatchersAre) and not model.watching:
                news = _arrival([name for name in event.names if name not in watchers])
        if news:
            self._extras["news"] = news
        if news or sentence:
            self._extras.setdefault("log", []).append(news or sentence)
        return event

    def _note(self, event: Event) -> str:
        try:
            return self._presentation.note(event)
        except Exception:
            fall_back(self._presentation)
        return self._presentation.presenter.describe(event) or ""

    def _departure(self, line: str) -> str:
        """Of the person whose seat this line gives away, unless that has been told."""
        if self._model.match.stage is lines.MatchStage.ADJOURNED:
            return ""
        _table, _topic, seat, *successor = line.split()
        former = next((p for at, p in self._model.players.items() if str(at) == seat), None)
        if not former or former.level or former.abandoned or successor[:1] == [former.name]:
            return ""
        return _("{name} has left the table.").format(name=former.name)

    def _keep_time(self, event: Event) -> None:
        """Before a deal several clocks run, of which the model knows one."""
        match event:
            case lines.Countdown(name, int(seconds)):
                self._deadlines[name] = self._clock.seconds() + seconds
            case _ if not self._deadlines:
                return
            case lines.Countdown(name) | lines.Ready(name):
                self._deadlines.pop(name, None)
            case lines.Turn() | lines.Waiting() | lines.DealBegun() | lines.Paid() | lines.Paused():
                self._deadlines.clear()
            case _:
                return
        now = self._clock.seconds()
        self._extras["clocks"] = [(name, end - now) for name, end in self._deadlines.items()]

    def _change(self) -> Picture:
        picture, shown = presented(self._presentation, play, self._presentation), self._shown
        if self._seating_is_stale:
            picture |= seating(self._model)
        change = {name: part for name, part in picture.items() if shown.get(name, ...) != part}
        # A question may be asked twice in the very same words.
        if picture["choices"] is not shown.get("choices"):
            change["choices"] = picture["choices"]
        before = shown.get("plates", ())
        shown.update(change)
        if "plates" in change and len(before) == len(plates := change["plates"]):
            # A move seldom changes more than one, and null stands for each of the others.
            change["plates"] = [None if a == b else b for a, b in zip(before, plates, strict=True)]
        if (choices := change.get("choices")) and (question := self._model.question):
            change["choices"] = in_offered_order(choices, question)
            change |= self.guide(True) if self._is_guided else {}
        change.update(self._extras)
        self._extras, self._seating_is_stale = {}, False
        return change


def _needs_own_picture(line: str) -> bool:
    """What the dealer adds to a player's act shows with it."""
    return line.startswith(_ACTS) and not line.startswith("ginf server ")


def _arrival(watchers: Sequence[str]) -> str:
    text = _("{name} is watching, and can read the table's chat.")
    return text.format(name=watchers[0]) if watchers else ""
