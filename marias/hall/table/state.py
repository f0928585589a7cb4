"""A table as a pure state machine: entries in, lines out.

The same entries give the same table, so this one code path serves both play and recovery.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from marias.games import Card, Event, Question, Refusal, Result, Rules, Seat, Setup, Text
from marias.games.game import AnyGame
from marias.games.options import shared_options
from marias.games.refusal import NOT_AN_ANSWER, OUT_OF_TURN
from marias.hall.players.player_ids import id_from_name
from marias.hall.storage import Entry
from marias.hall.table.checkpoint import Checkpoint
from marias.hall.table.recorder import DealRecorder
from marias.hall.table.snapshot import Occupant, Snapshot, line_of, scores, seat_event, seat_lines
from marias.hall.table.transcript import Line, Transcript
from marias.protocol import replies, table
from marias.protocol.codec import answer_text, codec_of
from marias.protocol.commands import Level
from marias.records.fairness import commitment, deal_id, shuffle_from
from marias.records.record import DealRecord

UNREVEALED_KEPT = 50

PERSON, CLASSIC, MATCHED = "person", "classic", "matched"
YES, NO = "yes", "no"
_START = (table.Start(),)


class Kind(StrEnum):
    """The kinds of `Entry`. They are stored, so their spelling and meaning are fixed."""

    SIT = "sit"  # text: the name, then a bot's level, or `person`, `classic` or `matched` and an id
    WAIT = "wait"  # sit down, but stay out of the running deal; text: as for SIT
    LEAVE = "leave"
    ABANDON = "abandon"  # leave, while a bot finishes the deal
    FORFEIT = "forfeit"
    REPLACE = "replace"  # text: as for SIT
    START_EARLY = "startEarly"
    PROMISE = "promise"  # text: the secret of the next shuffle
    ENTROPY = "entropy"  # text: a player's addition to it
    DEAL = "deal"  # text: prepared hands with commas between them, or nothing
    RATE = "rate"  # text: `yes` or `no`
    SAY = "say"  # text: the answer
    STAND_IN = "standIn"  # text: the answer
    SETTLE = "settle"  # text: the time, in seconds since 1970


class Settlement(NamedTuple):
    record: DealRecord
    people: Mapping[str, str]
    sealed: bool
    rated: bool


class TableState:
    def __init__(self, game: AnyGame, standing: Checkpoint) -> None:
        self.game = game
        self.rules: Rules = shared_options(game.rules, tuple(standing.rules))
        self.standing = standing
        self.recorder: DealRecorder | None = None
        self.settlement: Settlement | None = None
        self.forfeited = False
        self._parse_answer = codec_of(game).parse_answer
        self._fresh: list[Line] = []

    def apply(self, entry: Entry) -> None:
        """Only an answer can be refused, with `Refusal`. Other entries are the table's to check."""
        kind, seat, text = entry
        _HANDLERS[kind](self, seat, text)

    def departure(self, seat: Seat) -> list[Entry]:
        """The entries by which a player leaves without being spared anything."""
        recorder, leave = self.recorder, Entry(Kind.LEAVE, seat)
        if recorder is None or seat not in recorder.playing or not self.game.drop_in:
            return [leave]
        if (owed := recorder.deal.before_leaving(seat)) is None:
            return [Entry(Kind.ABANDON, seat)]
        return [*(Entry(Kind.SAY, seat, answer_text(answer)) for answer in owed), leave]

    def take_lines(self) -> list[Line]:
        lines, self._fresh = self._fresh, []
        return lines

    def snapshot(self) -> Snapshot:
        now, in_deal = self.standing, self.recorder is not None
        digest = None if in_deal or now.secret is None else commitment(now.secret)
        questions, transcript = self.questions, now.transcript
        return Snapshot(
            now.seating,
            now.host,
            questions,
            in_deal,
            now.started,
            digest,
            transcript,
            len(transcript.events),
        )

    @property
    def questions(self) -> Mapping[Seat, Question]:
        if self.recorder is not None:
            question = self.recorder.deal.question
            return {} if question is None else {question.seat: question}
        if not self.has_enough_players or self.forfeited:
            return {}
        return {
            seat: Question(seat, table.START, _START)
            for seat, occupant in self.standing.seating.items()
            if occupant.is_person and seat not in self.standing.ready
        }

    @property
    def free_seats(self) -> list[Seat]:
        return [Seat(n) for n in range(self.rules.seats) if n not in self.standing.seating]

    @property
    def players_missing(self) -> int:
        needed = self.game.players_needed(self.rules) if self.standing.started else self.rules.seats
        return max(0, needed - len(self.standing.seating))

    @property
    def has_enough_players(self) -> bool:
        return not self.players_missing

    @property
    def is_over(self) -> bool:
        """Nobody is left to play for: no person, and no leaver whose deal is still running."""
        if self.forfeited or not self.standing.seating:
            return True
        for occupant in self.standing.seating.values():
            if occupant.level is None:
                return False
        return not (self.recorder and self.recorder.has_leavers and self.recorder.playing)

    def _sit(self, seat: Seat, text: str) -> None:
        occupant = _occupant(text)
        self._arrive(seat, occupant._replace(since=len(self.standing.transcript.events)))
        if self.recorder is not None:
            self._fresh += self.recorder.join(seat, occupant)
            if seat not in self.recorder.playing:
                self._tell([line_of(table.Waits(occupant.name, table.WaitReason.NEXT_DEAL))])

    def _wait(self, seat: Seat, text: str) -> None:
        occupant, recorder = _occupant(text), self.recorder
        assert recorder is not None
        why = recorder.why_wait(occupant.name, is_bot=occupant.level is not None)
        assert why is not None
        # Back in their own seat, a player hears again what they were told there.
        is_anothers = recorder.was_anothers(seat, occupant.player)
        self._arrive(
            seat, occupant._replace(since=len(self.standing.transcript.events) * is_anothers)
        )
        self._tell([line_of(table.Waits(occupant.name, why))])

    def _arrive(self, seat: Seat, occupant: Occupant) -> None:
        score = self.standing.former_scores.pop(occupant.player, 0)
        self._seat(seat, occupant._replace(score=score))
        self._announce(replies.Arrived(occupant.name))
        if self.recorder is not None:
            self.recorder.joins += 1

    def _leave(self, seat: Seat, _: str) -> None:
        now, recorder = self.standing, self.recorder
        is_playing = recorder is not None and seat in recorder.playing
        if is_playing and not self.game.drop_in:
            self._abandon(seat, "")
            return
        self._announce(replies.Departed(now.seating[seat].name))
        if recorder is not None and is_playing:
            amount, lines = recorder.leave(seat)
            now.add_to_scores({seat: amount})
            self._fresh += lines
        self._vacate(seat)
        if now.classic and not now.started:
            now.close_ranks()
            self._fresh += seat_lines(now.seating, self.rules.seats)

    def _abandon(self, seat: Seat, _: str) -> None:
        occupant = self.standing.seating[seat]
        self._announce(replies.Departed(occupant.name))
        self.standing.put({seat: occupant._replace(left=True)})
        self._tell([line_of(table.Abandoned(occupant.name))])
        self._pass_host_on()

    def _forfeit(self, seat: Seat, _: str) -> None:
        self.forfeited = True
        self._announce(replies.Departed(self.standing.seating[seat].name))
        if self.recorder is None:
            self._announce(scores(self.standing.seating))
        else:
            self._fresh += self.recorder.forfeit(seat)

    def _replace(self, seat: Seat, text: str) -> None:
        leaver, bot = self.standing.seating[seat], _occupant(text)
        self._announce(replies.Departed(leaver.name))
        self._seat(seat, bot._replace(score=leaver.score, since=leaver.since))
        self._announce(replies.Arrived(bot.name))
        if self.recorder is not None:
            self.recorder.replace(seat, bot.name)

    def _start_early(self, _: Seat, __: str) -> None:
        self.standing.started = True

    def _promise(self, _: Seat, secret: str) -> None:
        self.standing.secret = secret
        self._announce(table.Committed(commitment(secret)))

    def _add_entropy(self, seat: Seat, entropy: str) -> None:
        self.standing.entropy.append((seat, entropy))

    def _deal(self, _: Seat, prepared: str) -> None:
        now = self.standing
        assert now.secret is not None
        now.put({seat: occupant._replace(since=0) for seat, occupant in now.seating.items()})
        now.started, now.ready, now.deals = True, [], now.deals + 1
        # Whoever resumes hears the story from here, so it starts with what the others know already.
        now.transcript = Transcript()
        now.transcript.extend(seat_lines(now.seating, self.rules.seats))
        now.transcript.extend([line_of(table.Committed(commitment(now.secret)))])
        hands = [tuple(map(Card.parse, hand.split())) for hand in prepared.split(",") if hand]
        setup = Setup(
            players=tuple(now.seating),
            shuffle=shuffle_from(now.secret, [entropy for _, entropy in now.entropy]),
            carried=now.carried,
            newcomers=tuple(seat for seat in now.seating if seat not in now.stayers),
            prepared=tuple(hands) or None,
        )
        setup = self._with_belongings(setup)
        self.recorder = DealRecorder(self.game, self.rules, setup, now.seating, now.transcript)
        self._tell([line_of(table.DealBegun())])
        self._fresh += self.recorder.open()

    def _with_belongings(self, setup: Setup) -> Setup:
        """Whoever is back gets what they left, and to the deal they have never been away."""
        now = self.standing
        places = {seat: now.places.get(now.seating[seat].player) for seat in setup.newcomers}
        back = {seat: place[1] for seat, place in places.items() if place and place[1] is not None}
        if not back:
            return setup
        carried, restored = self.game.give_back(setup.carried, back)
        newcomers = tuple(seat for seat in setup.newcomers if seat not in restored)
        return replace(setup, carried=carried, newcomers=newcomers)

    def _rate(self, _: Seat, text: str) -> None:
        assert self.recorder is not None
        self.recorder.rated = text == YES

    def _say(self, seat: Seat, text: str, stand_in: bool = False) -> None:
        answer = self._parse_answer(text)
        if self.recorder is not None:
            occupant = self.standing.seating[seat]
            self._fresh += self.recorder.say(seat, answer, stand_in or occupant.left)
        elif seat not in self.questions:
            raise Refusal(OUT_OF_TURN)
        elif answer not in _START:
            raise Refusal(NOT_AN_ANSWER)
        else:
            self.standing.ready.append(seat)
            self._announce(table.Ready(self.standing.seating[seat].name))

    def _stand_in(self, seat: Seat, text: str) -> None:
        name = self.standing.seating[seat].name
        if self.recorder is None:
            self.standing.stood_in.append(seat)
        self._tell([line_of(table.StoodIn(name)), line_of(table.StandInSaid(Text(text)), seat)])
        self._say(seat, text, stand_in=True)

    def _settle(self, _: Seat, time: str) -> None:
        now, recorder = self.standing, self.recorder
        assert recorder is not None
        assert now.secret is not None
        result = recorder.deal.result
        assert result is not None
        record = recorder.record(
            result, now.secret, [entropy for _, entropy in now.entropy], int(time)
        )
        self.settlement = Settlement(
            record, recorder.people, result.carries_secrets, bool(recorder.rated)
        )
        now.add_to_scores(result.payments)
        paid = table.Paid(record.id, tuple(record.payments.items()))
        self._tell([*map(line_of, (paid, *self._reveal(record, result), scores(now.seating)))])
        self.recorder, now.secret, now.entropy, now.stood_in = None, None, [], []
        now.carried, now.stayers = result.carried, sorted(recorder.playing)
        belongings = self.game.belongings(result.carried)
        for seat, occupant in recorder.participants:
            if occupant.player:
                now.note_place(occupant.player, seat, belongings.get(seat))
        for seat, occupant in now.seating.items():
            if occupant.left:
                self._vacate(seat)

    def _reveal(self, record: DealRecord, result: Result) -> list[Event]:
        now = self.standing
        if not record.prepared:
            now.unrevealed = [*now.unrevealed, record.secret][-UNREVEALED_KEPT:]
        if result.carries_secrets and not self.forfeited:
            return []
        secrets, now.unrevealed = now.unrevealed, []
        return [table.Revealed(deal_id(secret), secret) for secret in secrets]

    def _seat(self, seat: Seat, occupant: Occupant) -> None:
        self.standing.put({seat: occupant})
        self._tell([line_of(seat_event(self.standing.seating, seat))])
        self._pass_host_on()

    def _vacate(self, seat: Seat) -> None:
        now, was_asking = self.standing, self.has_enough_players
        now.vacate(seat)
        self._tell([line_of(table.SeatFree(seat))])
        self._pass_host_on()
        if self.recorder is None:
            now.entropy = [added for added in now.entropy if added[0] != seat]
            now.stood_in = [other for other in now.stood_in if other != seat]
            if was_asking and not self.has_enough_players:
                now.ready, now.stood_in = [], []
                self._announce(table.Waiting())

    def _pass_host_on(self) -> None:
        now = self.standing
        people = [occupant.name for occupant in now.seating.values() if occupant.is_person]
        if people and now.host not in people:
            now.host = people[0]
            self._announce(table.HostIs(now.host))

    def _tell(self, lines: list[Line]) -> None:
        """During a deal, these lines become part of its story."""
        self._fresh += lines
        if self.recorder is not None:
            self.standing.transcript.extend(lines)

    def _announce(self, event: Event) -> None:
        """Tell those present only."""
        self._fresh.append(line_of(event))


def _occupant(text: str) -> Occupant:
    name, nature, *ids = text.split()
    if nature not in (PERSON, CLASSIC, MATCHED):
        return Occupant(name, Level(nature))
    # Store format 5 knew people only by name.
    player = ids[0] if ids else id_from_name(name)
    return Occupant(name, classic=nature == CLASSIC, player=player, matched=nature == MATCHED)


_HANDLERS: dict[str, Callable[[TableState, Seat, str], None]] = {
    Kind.SIT: TableState._sit,
    Kind.WAIT: TableState._wait,
    Kind.LEAVE: TableState._leave,
    Kind.ABANDON: TableState._abandon,
    Kind.FORFEIT: TableState._forfeit,
    Kind.REPLACE: TableState._replace,
    Kind.START_EARLY: TableState._start_early,
    Kind.PROMISE: TableState._promise,
    Kind.ENTROPY: TableState._add_entropy,
    Kind.DEAL: TableState._deal,
    Kind.RATE: TableState._rate,
    Kind.SAY: TableState._say,
    Kind.STAND_IN: TableState._stand_in,
    Kind.SETTLE: TableState._settle,
}
