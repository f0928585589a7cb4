"""The committed side of a table: who is listening, and what they are told.

Nothing here reads the table's state, which may be ahead of the store.
"""

from collections.abc import Iterator, Mapping, Sequence

from marias.games import Event, Question, Refusal, Rule, Rules, Seat, View
from marias.games.game import AnyGame
from marias.games.spelling import fold
from marias.hall.jobs import SeatKnowledge
from marias.hall.players.session import Session
from marias.hall.table.changes import Applied
from marias.hall.table.snapshot import Snapshot, scores, seat_lines
from marias.hall.table.transcript import Line
from marias.protocol import table
from marias.protocol.codec import options_text
from marias.protocol.grammar import render, template

NOTHING_TO_TELL = Rule("nothingToTell", "there is no such information now")

# These three lines go out at every move.
_TURN, _OPTIONS, _ASKED = map(template, (table.Turn, table.Options, table.Asked))
_OPTIONS_AND_QUESTION = f"{_OPTIONS}\n{_ASKED}"


class Broadcaster:
    def __init__(self, game: AnyGame, rules: Rules, snapshot: Snapshot) -> None:
        self._game, self._rules = game, rules
        self.snapshot = snapshot
        self.listeners: dict[Session, Seat | None] = {}
        self._views: dict[Seat | None, tuple[View, int]] = {}

    def admit(self, session: Session) -> None:
        self.listeners[session] = None if session.watching else self.snapshot.seat_of(session.name)

    def dismiss(self, session: Session) -> None:
        self.listeners.pop(session, None)

    @property
    def household(self) -> str | None:
        """Who pays for the work of this table's bots."""
        return next((session.household for session in self.listeners if not session.watching), None)

    def session_at(self, seat: Seat) -> Session | None:
        return next((session for session, at in self.listeners.items() if at == seat), None)

    def present(self, applied: Applied) -> None:
        """Move on to a newly committed snapshot: tell its lines, then ask its new questions."""
        lines, snapshot, answered = applied.lines, applied.snapshot, applied.answered
        before, self.snapshot = self.snapshot, snapshot
        if applied.seats_changed:
            self._views.clear()
            for session in self.listeners:
                self.admit(session)
        asked = snapshot.questions
        # A deal has one question at a time, so after an answer in it every question is new.
        if snapshot.deals == before.deals and (answered is None or not before.in_deal):
            asked = {
                seat: question
                for seat, question in asked.items()
                if seat == answered or before.questions.get(seat) != question
            }
        turns = self._turns(asked)
        # Most moves read the same to everyone, so their text is put together once.
        is_public = not any(line.audience for line in lines)
        common = _text_for(None, False, lines, turns) if is_public else None
        for session, seat in self.listeners.items():
            if (connection := session.connection) is None:
                continue
            classic = connection.classic
            text = _text_for(seat, classic, lines, turns) if classic or common is None else common
            if text:
                connection.send(text)
            if seat is not None and seat in asked:
                if snapshot.offers:
                    connection.send(snapshot.offers)
                connection.send(_asking(asked[seat], classic))

    def announce(self, event: Event) -> None:
        line = render(event)
        for session in self.listeners:
            session.send(line, event.classic)

    def recount(self, session: Session, former_seat: Seat | None = None) -> None:
        """Tell a listener how things stand: the deal as that seat saw it, and who sits where."""
        snapshot, seat = self.snapshot, self.listeners[session]
        saw_last_deal = seat is not None and snapshot.seating[seat].since < snapshot.told
        if former_seat is not None:
            texts = snapshot.texts_told_to(former_seat)
        else:
            texts = snapshot.texts_for(seat) if snapshot.in_deal or saw_last_deal else []
        if not snapshot.in_deal:
            texts += [line.text for line in seat_lines(snapshot.seating, self._rules.seats)]
            texts += map(render, self._preparations())
        session.send("\n".join(texts + self._turns(snapshot.questions)))

    def ask_again(self, session: Session) -> None:
        if question := self.question_for(session):
            if self.snapshot.offers:
                session.send(self.snapshot.offers)
            session.send(_asking(question, session.classic), classic=True)

    def info(self, session: Session, topic: str) -> str:
        snapshot, seat, topic = self.snapshot, self.listeners.get(session), fold(topic)
        names = {seat: occupant.name for seat, occupant in snapshot.seating.items()}
        reply: Event | None = None
        if topic == "hraci":
            reply = table.PlayersInfo(tuple(names.values()))
        elif topic == "skore":
            reply = scores(snapshot.seating)
        elif topic == "cards":
            reply = table.HandInfo(tuple(self.view(seat).hand) if snapshot.in_deal else ())
        elif snapshot.in_deal:
            reply = self.view(seat).info(topic)
        if reply is None:
            raise Refusal(NOTHING_TO_TELL, topic[:20])
        return render(reply, names)

    def view(self, seat: Seat | None) -> View:
        """The seat's view of the deal in progress, made only when someone needs it."""
        view, seen = self._views.get(seat) or (self._game.view(self._rules, seat), 0)
        for event in self.snapshot.events_for(seat, seen):
            view.see(event)
        self._views[seat] = view, self.snapshot.told
        return view

    def knowledge_for(self, question: Question) -> SeatKnowledge:
        return SeatKnowledge.of(self._rules, self.snapshot.events_for(question.seat, 0), question)

    def question_for(self, session: Session) -> Question | None:
        seat = self.listeners.get(session)
        return None if seat is None else self.snapshot.questions.get(seat)

    def _turns(self, questions: Mapping[Seat, Question]) -> list[str]:
        if not self.snapshot.in_deal:
            return []
        seating = self.snapshot.seating
        return [_TURN.format(seating[seat].name, asked.word) for seat, asked in questions.items()]

    def _preparations(self) -> Iterator[Event]:
        snapshot = self.snapshot
        if snapshot.commitment is not None:
            yield table.Committed(snapshot.commitment)
        for seat, occupant in snapshot.seating.items():
            if snapshot.questions and occupant.is_person and seat not in snapshot.questions:
                yield table.Ready(occupant.name)


def _text_for(seat: Seat | None, classic: bool, lines: Sequence[Line], turns: list[str]) -> str:
    texts = [
        line.text
        for line in lines
        if (line.classic or not classic) and (line.audience is None or seat in line.audience)
    ]
    return "\n".join(texts if classic else texts + turns)


def _asking(question: Question, classic: bool) -> str:
    _, word, answers = question
    if classic:
        return _ASKED.format(word)
    return _OPTIONS_AND_QUESTION.format(options_text(answers), word)
