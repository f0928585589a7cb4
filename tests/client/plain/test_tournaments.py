"""Tournaments in plain mode, at a server on a fake clock."""

import re

import pytest
from twisted.internet.defer import succeed

from harness.tournaments import NAMES, created, entered, organiser, standings
from harness.world import World, step

ONE_DEAL = "voleny match.deals=1 match.pace=brisk match.laydown=auto"


class WorldCable:
    """While the plain client has nothing to hear, the `others` make their moves."""

    def __init__(self, world):
        self.world, self.others = world, []
        self._line = self._protocol = None

    def connect(self, factory):
        self._line, self._protocol = self.world.connect(), factory.buildProtocol(None)
        self._protocol.makeConnection(self)
        return succeed(self._protocol)

    def write(self, data):
        self._line.protocol.dataReceived(data)

    def pump(self, _seconds=0):
        self.world.wait(0)
        if news := self._line.news():
            self._protocol.dataReceived("".join(f"{line}\n" for line in news).encode())
        elif any(other.options for other in self.others):
            step(self.others)

    def cut(self):
        if not self._line.gone:
            self._line.drop()

    loseConnection = cut


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path)
    yield world
    world.store.close()


@pytest.fixture
def ana(talk, world):
    ana = talk(WorldCable(world), "Ana")
    ana.hear("You are in the lobby")
    return ana


def answer(person, *exchanges):
    for question, line in exchanges:
        person.hear(question)
        person.type(line)


def pick(person, label):
    """By its words, once the client has nothing more to wait for."""
    console = person.client.console
    person.until(lambda: console.prompt and not console.busy())
    person.type(label)


def register(person):
    person.type("register")
    answer(person, ("Type a password", "heslo heslo"), ("once more", "heslo heslo"))
    person.hear("is registered to you")


def organise(ana, settings):
    register(ana)
    ana.type(f"organise {settings}")
    code = ana.hear("Its code is").split()[-1]
    ana.hear("Open for entries")
    return code


def enter(ana, world, settings, others):
    code = created(host := organiser(world), settings)
    ana.cable.others = entered(world, code, NAMES[:others])
    ana.type(f"tournament https://club.example/tournament/{code.upper()}")
    ana.choose("Enter the tournament")
    ana.hear("You have entered")
    return host, code


def test_a_guest_registers_and_makes_a_tournament_from_a_ready_format(ana, world):
    ana.choose("Tournaments")
    ana.choose("New tournament")
    answer(ana, ("Type a password", "heslo heslo"))
    assert ana.hidden
    answer(ana, ("once more", "heslo heslo"))
    ana.choose("Volený Mariáš")
    ana.choose("Club evening: 3 rounds of 30 minutes")
    answer(ana, ("name", "Jarní  pohár = 100%"))
    ana.choose("Match")
    ana.choose("Deals in a round")
    ana.type("2")
    ana.choose("Make the tournament")
    code = ana.hear("Its code is").split()[-1]
    ana.hear("Jarní pohár = 100%: Volený Mariáš; 0 players; organised by Ana.")
    ana.choose("Terms")
    ana.hear("A round counts as: 5, 3 or 1 points")
    ana.hear("Deals in a round: 2")
    terms = world.player("Karel").say(f"tournament show {code}")[1].split()
    assert {"event.rounds=3", "match.deals=2"} <= {*terms}
    assert "match.minutes=30" not in terms


def test_impossible_terms_are_refused_with_the_cause_and_can_be_mended(ana):
    register(ana)
    for label in ("Tournaments", "New tournament", "Volený Mariáš", "Championship"):
        ana.choose(label)
    answer(ana, ("name", ""))
    for rounds, outcome in (("2", "leaves nothing of event.rounds=2"), ("3", "Its code is")):
        ana.choose("Tournament")
        ana.choose("Rounds")
        ana.type(rounds)
        ana.choose("Make the tournament")
        ana.hear(outcome)


def test_an_entrant_is_taken_to_each_round_and_hears_the_final_standings(ana, world):
    host, code = enter(ana, world, f"{ONE_DEAL} event.rounds=2 event.break=0 event.name=Cup", 5)
    ana.type("new maumau")
    ana.hear("Waiting for more players")
    host.say(f"tournament start {code}")
    ana.hear("Round 1: you play at table")
    ana.play_until("The match is over:")
    number = re.search(r"table \d", ana.hear("Round 2: you play at table"))[0]
    assert number in ana.hear("Volený Mariáš, table")
    ana.play_until("The match is over:")
    ana.hear("Cup is over.")
    assert any("This table has finished the round." in line for line in ana.lines)
    assert ana.lines.count("You have 120 seconds.") == 2
    ana.hear("Standings: 1. ")
    ana.type("standings")
    for place, name, total, *_ in standings(host, code):
        assert re.fullmatch(
            rf"Place {place}: {name}, \+?{total}\. Rounds: \S+; \S+\.", ana.hear("Place ")
        )
    assert not re.search("Rematch|invitation|lost the connection", "\n".join(ana.lines))
    ana.type("tournaments")
    ana.choose("Finished tournaments")
    ana.hear("Cup: Volený Mariáš; Finished; 6 players; you have entered")


def test_whoever_leaves_their_table_is_warned_and_can_go_back(ana, world):
    host, code = enter(ana, world, "voleny event.duplicate=yes", 5)
    host.say(f"tournament start {code}")
    ana.play_until("You get")
    ana.type("leave")
    ana.hear("Your seat is kept. A stand-in plays for you")
    ana.choose("Leave the table")
    ana.choose("Go to your table")
    ana.hear("Volený Mariáš, table")


def test_duplicate_deals_are_checked_after_the_round_and_compared(ana, world):
    settings = "voleny match.deals=2 match.laydown=auto event.rounds=1 event.duplicate=yes"
    host, code = enter(ana, world, settings, 5)
    host.say(f"tournament start {code}")
    ana.play_until("The match is over:")
    ana.hear("The shuffle was checked: it was fair.")
    ana.type("compare")
    ana.choose("Round 1, deal 2. Ana at table")
    ana.hear("Choose a table")
    rows = [ana.hear("against the average") for _table in range(2)]
    ana.type(next(row[0] for row in rows if "Ana at" not in row))
    assert "Ana" not in ana.hear("only: You get")
    assert sum("The shuffle" in line for line in ana.lines) == 1


def test_an_evening_with_real_cards_is_run_from_the_menu(ana, world, tmp_path):
    code = organise(ana, "voleny event.realCards=yes event.rounds=2 match.minutes=40")
    anna, *_ = entered(world, code, NAMES[:3])
    pick(ana, "Add a player without a phone")
    answer(ana, ("Name?", "Starý pán"))
    pick(ana, "Start the tournament")
    ana.hear("Round 1 of 2, 40:00 left.")
    pick(ana, "Extend the round")
    answer(ana, ("Enter alone means 5", ""))
    ana.hear("The round is extended: 45:00 left.")
    pick(ana, "Pause the tournament")
    ana.hear("The tournament is paused.")
    pick(ana, "Resume the tournament")
    pick(ana, "Write to all")
    answer(ana, ("Message?", "Guláš je hotový"))
    ana.hear("Ana: Guláš je hotový")
    assert anna.last(f"tournament said {code} 1 (.*)") == "Guláš je hotový"

    ana.type("result 1")
    answer(ana, *(("?", amount) for amount in ("7,5", "-7", "0", "0")))
    ana.hear("must add up to zero, but they add up to +0.50.")
    answer(ana, *(("?", amount) for amount in ("7,5", "- 7.50", "0", "+0")))
    ana.hear("Round 1 is over.")
    ana.hear("+7.50; 2. ")
    winner = standings(anna, code)[0][1]
    pick(ana, "Correct a result")
    answer(ana, ("Round?", ""), ("right results", f"{winner}: 2,5"), ("Reason?", "a penalty"))
    ana.hear(f"the result of {winner} is corrected from +7.50 to +2.50. Reason: a penalty")
    pick(ana, "Remove a player")
    answer(ana, ("Name?", "bara"))
    pick(ana, "Standings")
    ana.hear("Bára, removed")
    for _twice in range(2):
        ana.type(f"csv {tmp_path}/cup.csv")
    ana.hear("The standings are saved")
    ana.hear("The file cannot be written: File exists")
    assert f"1,{winner},2.50" in (tmp_path / "cup.csv").read_text()
    pick(ana, "Cancel the tournament")
    pick(ana, "Cancel the tournament")
    ana.hear("is cancelled.")


def test_a_large_field_is_not_read_out_unless_that_is_asked_for(ana, world):
    host, code = enter(ana, world, "voleny event.realCards=yes event.scoring=points", 0)
    host.say(*(f"tournament enter {code} P{number}" for number in range(35)))
    host.say(f"tournament start {code}")
    ana.hear("Round 1: you play at table")
    ana.hear("When your table has finished, type result.")
    pick(ana, "standings")
    ana.hear("of 36. For more, type standings all")
    assert sum(line.startswith("Place ") for line in ana.lines) in (10, 11)
    ana.type("seating p34")
    assert "P34" in ana.hear("Table ")
    ana.type("seating nobody")
    ana.hear("Nobody of that name has entered.")

    other = next(it.split()[4:] for it in host.say(f"tournament seating {code}") if "Ana" not in it)
    heard = len(ana.lines)
    host.say(f"tournament result {code} 1 {other[0]} {other[3]}:2 {other[4]}:-1 {other[5]}:-1")
    world.wait(5)
    host.say(f"tournament say {code} Ten more minutes")
    assert ana.hear("Ten more minutes") == "\n".join(ana.lines[heard:])
    ana.type(f"standings {other[3]}")
    assert ana.hear("Place ") == f"Place 1: {other[3]}, 5, money +2. Rounds: 5."
    ana.type("result")
    answer(ana, *(("?", amount) for amount in ("1", "1", "-2")))
    ana.hear("Ana has entered the result of table")
