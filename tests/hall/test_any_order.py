"""Whatever people and the machine do, in whatever order, the hall stays sound."""

import gc
import tempfile
import weakref
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.hall.world import CATALOG, World

# Shrinking a failure here would take many minutes.
QUICK = settings(max_examples=40, stateful_step_count=40, phases=[Phase.generate])
NAMES = st.sampled_from(["Anna", "Jiří", "Karel", "Dana"])
TABLES = [f"{game} clock=20" for game in CATALOG] + ["maumau seats=2", "voleny"]


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.world = World(Path(self.scratch.name), bot_delay=1)
        self.players = {}
        self.made = weakref.WeakSet()

    def present(self, name):
        player = self.players.get(name)
        if player and player.gone:
            player = self.world.resume(player)
        if not player or not player.protocol.session:
            player = self.world.player(name)
        self.players[name] = player
        return player

    @rule(name=NAMES, options=st.sampled_from(TABLES), bots=st.integers(0, 3))
    def create(self, name, options, bots):
        self.present(name).say(f"lobby create {options}", *["lobby bot"] * bots, "lobby start")

    @rule(name=NAMES, verb=st.sampled_from(["join", "join", "watch"]), which=st.integers(0, 3))
    def go_to_a_table(self, name, verb, which):
        if tables := list(self.world.hall.lobby.tables):
            self.present(name).say(f"lobby {verb} {tables[which % len(tables)]}")

    @rule(name=NAMES, line=st.sampled_from(["lobby leave", "lobby bot", "lobby list", "serv quit"]))
    def say(self, name, line):
        self.present(name).say(line)

    @rule(name=st.sampled_from(["Old", "Older"]), drops=st.booleans())
    def classic(self, name, drops):
        if (old := self.players.get(name)) and not old.gone:
            old.drop() if drops else old.say("game start")
        else:
            self.players[name] = self.world.classic(name)

    @rule(moves=st.integers(1, 12), choice=st.integers(0, 9))
    def play(self, moves, choice):
        for _ in range(moves):
            for player in self.world.clients:
                if options := player.options:
                    player.say(f"game {options[choice % len(options)]}")
            self.world.wait(1)

    @rule(name=NAMES)
    def drop(self, name):
        if (player := self.players.get(name)) and not player.gone:
            player.drop()

    @rule(name=NAMES)
    def resume(self, name):
        if name in self.players:
            self.players[name] = self.world.resume(self.players[name])

    @rule(seconds=st.sampled_from([1, 25, 70, 1900]))
    def wait(self, seconds):
        self.world.wait(seconds)

    @rule(which=st.integers(0, 3), order=st.sampled_from(["pause", "pause_between_deals", "shut"]))
    def operate(self, which, order):
        if tables := [table for table in self.world.hall.lobby.tables.values() if not table.closed]:
            getattr(tables[which % len(tables)], order)("by order")
            self.world.wait(0)

    @rule()
    def lift_pauses(self):
        for table in self.world.hall.lobby.tables.values():
            table.resume()
            table.pause_between_deals(None)
        self.world.wait(0)

    @rule()
    def slow_disk(self):
        if self.world.held_writes is None:
            self.world.hold_writes()
        else:
            self.world.release_writes()

    @rule()
    def restart(self):
        self.world.crash_and_restart()

    @invariant()
    def no_seat_is_held_twice_or_by_nobody(self):
        hall = self.world.hall
        self.made.update([*hall.lobby.tables.values(), *hall.sessions])
        held = [
            (occupant.name, table)
            for table in hall.lobby.tables.values()
            for occupant in table.match.standing.seating.values()
            if occupant.is_person and not table.closed
        ]
        seated = [(s.name, s.table) for s in hall.sessions if s.seated and not s.table.closed]
        assert len(held) == len(set(held))
        assert set(held) == set(seated)

    @invariant()
    def whoever_is_asked_knows_it(self):
        for client in self.world.clients:
            session = client.protocol.session
            if session and session.table and session.table.stage.question_for(session):
                assert session.classic or client.options

    def teardown(self):
        if self.world.held_writes is not None:
            self.world.release_writes()
        self.lift_pauses()
        self.no_table_is_stuck()
        self.nothing_is_left_once_everyone_has_gone()
        self.world.store.close()
        self.scratch.cleanup()

    def no_table_is_stuck(self):
        for name in [name for name in self.players if name.startswith("Old")]:
            if not (old := self.players.pop(name)).gone:
                old.drop()
        for name in list(self.players):
            self.present(name)
        tables = self.world.hall.lobby.tables.values()
        running = {table: table.match.ledger for table in tables if table.match.ledger}
        for _ in range(5000):
            if all(
                table.match.ledger is not ledger or table.closed
                for table, ledger in running.items()
            ):
                return
            for player in self.world.clients:
                if player.options:
                    player.say(f"game {player.options[0]}")
            self.world.wait(1)
        # A seat whose token never reached its player waits for its session to end.
        self.world.wait(3000)
        assert all(table.match.ledger is not ledger for table, ledger in running.items())

    def nothing_is_left_once_everyone_has_gone(self):
        for client in list(self.world.clients):
            if not client.gone:
                client.drop()
        self.world.wait(3 * 3600)
        self.players.clear()
        gc.collect()
        assert list(self.made) == []
        assert self.world.clock.getDelayedCalls() == []
        assert self.world.store.load()[:3] == ([], [], [])


def test_the_hall_stays_sound_in_any_order_of_events(faults):
    run_state_machine_as_test(Evening, settings=QUICK)
