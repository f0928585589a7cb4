"""A real deal behind a real table screen, with the other seats played at random."""

from random import Random

import urwid
from twisted.internet.task import Clock

from marias.client.look import Look
from marias.client.terminal.table.pacing import LINGER
from marias.client.terminal.table.preferences import Preferences
from marias.client.terminal.table.screen import TableScreen
from marias.games import Card, Refusal, Seat, Setup, Shuffle
from marias.plugin import find_games
from marias.protocol import table
from marias.protocol.codec import answer_text, codec_of, options_of
from marias.protocol.grammar import render
from marias.protocol.table_model import TableModel
from marias.records.record import Action, DealRecord, Step

GAMES = {name: plugin.game for name, plugin in find_games().items()}
NAMES = ("Ana", "Bohouš", "Cyril", "Dora", "Emil", "Františka")
SIZE = (80, 20)


def rows_of(widget, size=SIZE):
    urwid.set_encoding("utf-8")
    return [row.decode() for row in widget.render(size).text]


class Viewer:
    """Uses a widget as a person does: by what it shows, with keys and clicks."""

    size = SIZE

    def __init__(self, screen):
        self.screen = screen

    @property
    def rows(self):
        return rows_of(self.screen, self.size)

    @property
    def text(self):
        return "\n".join(self.rows)

    def press(self, *keys):
        return [self.screen.keypress(self.size, key) for key in keys][-1]

    def click_at(self, x, y, button=1):
        self.screen.mouse_event(self.size, "mouse press", button, x, y, True)

    def click(self, text):
        """On the lowest place that shows the text."""
        y, row = [(y, row) for y, row in enumerate(self.rows) if text in row][-1]
        self.click_at(urwid.calc_width(row, 0, row.index(text)), y)


# Long trumps with their marriage and seven, a suit to lay aside, and one that loses the lead.
FIRST_DEAL = tuple(
    tuple(map(Card.parse, hand.split()))
    for hand in (
        "zelene:eso zelene:kral zelene:svrsek zelene:9 kule:eso zaludy:8 cervene:9"
        " zelene:7 zelene:spodek kule:10 zaludy:9 cervene:7",
        "zelene:10 kule:kral kule:9 kule:7 zaludy:eso zaludy:svrsek zaludy:spodek"
        " cervene:10 cervene:kral cervene:8",
        "zelene:8 kule:svrsek kule:spodek kule:8 zaludy:10 zaludy:kral zaludy:7"
        " cervene:eso cervene:svrsek cervene:spodek",
    )
)


class Croupier(Viewer):
    def __init__(
        self, game="voleny", *settings, seat=0, seed=0, look=None, known=True, names=NAMES
    ):
        self.game, self.seed, self.random = GAMES[game], seed, Random(seed)
        self.rules = self.game.rules.parse(settings)
        self.names = {Seat(n): names[n] for n in range(self.rules.seats)}
        self.seat, self.deal = seat, None
        self.clock, self.preferences = Clock(), Preferences()
        self.sent, self.told, self.steps, self.refused, self.redraws = [], [], [], [], 0
        me = self.names.get(seat, "Zed")
        self.model = TableModel("7", game, self.game if known else None, me, seat is None)
        send, look = self.sent.append, look or Look()
        super().__init__(
            TableScreen(self.model, look, send, self.clock, self._redraw, self.preferences)
        )
        self.tell(table.RulesAre(self.rules.settings()), table.HostIs(names[0]))
        self.tell(*(table.SeatTaken(seat, name, 0) for seat, name in self.names.items()))
        self._served = 0

    def _redraw(self):
        self.redraws += 1

    def tell(self, *lines):
        for line in lines:
            self.told.append(line if isinstance(line, str) else render(line, self.names))
            self.screen.hear(self.told[-1])

    def begin(self, *hands):
        """`hands` are prepared ones."""
        setup = Setup(tuple(self.names), Shuffle(bytes([self.seed])), prepared=hands or None)
        self.deal = self.game.deal(self.rules, setup)
        self.tell(table.DealBegun())
        self.publish(Action.DEAL, None, "")
        return self

    @property
    def asked(self):
        question = self.deal.question
        return question.word if question and question.seat == self.seat else None

    def say(self, *texts):
        """Answer for whoever is asked."""
        for text in texts:
            seat = self.deal.question.seat
            self.deal.apply(seat, codec_of(self.game).parse_answer(text))
            self.publish(Action.SAY, seat, text)

    def move(self):
        """Mostly a modest answer, so that deals take their ordinary course."""
        answers = self.deal.question.answers
        modest = [answer for answer in answers if not answer.bold]
        bold = self.random.random() < (0.5 if self.deal.question.word == "vys" else 0.1)
        self.say(answer_text(self.random.choice(answers if bold or not modest else modest)))

    def play_until(self, condition):
        while not condition():
            self.move()
        self.wait()
        return self

    def until_asked(self, word):
        return self.play_until(lambda: self.asked == word)

    def wait(self):
        self.clock.advance(LINGER)
        self.clock.advance(LINGER)

    def serve(self):
        """Take the lines that the screen has sent."""
        while self._served < len(self.sent):
            kind, _, text = self.sent[self._served].partition(" ")
            self._served += 1
            if kind == "info":
                self.tell(table.HandInfo(tuple(self.deal.layout().hands.get(self.seat, ()))))
                continue
            assert self.asked, f"{text!r} was sent out of turn"
            try:
                self.say(text)
            except Refusal as refusal:
                self.refused.append(text)
                self.tell(f"serv why {refusal.rule.code} {refusal}", table.BadCard())
                self.tell(table.Repeat(self.asked))

    def play_out(self, act):
        """`act` is one key press or click of ours."""
        for _ in range(5000):
            self.serve()
            if self.deal.result is not None:
                return self.wait()
            if self.asked:
                self.wait()
                act()
            else:
                self.move()
        raise AssertionError("the deal does not end")

    def record(self):
        paid = {self.names[seat]: amount for seat, amount in self.deal.result.payments.items()}
        head = ("d1", self.game.name, self.rules.settings(), 0, self.names, (), None, False)
        return DealRecord(*head, (), "", (), "", (), paid, tuple(self.steps))

    def publish(self, action, seat, text):
        lines = tuple((render(event, self.names), to) for event, to in self.deal.take_notices())
        self.steps.append(Step(action, seat, text, lines))
        self.tell(*(line for line, to in lines if to is None or self.seat in to))
        if (question := self.deal.question) is None:
            paid = tuple(self.record().payments.items())
            self.tell(table.Paid("d1", paid), table.Scores(paid))
            return
        self.tell(table.Turn(self.names[question.seat], question.word))
        if self.asked:
            self.tell(options_of(question.answers), table.Asked(question.word))
