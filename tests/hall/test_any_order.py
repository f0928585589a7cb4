"""Whatever people and the machine do, in whatever order, the hall stays sound."""

import gc
import tempfile
import weakref
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from harness.world import CATALOG, World
from tests.hall.bookkeeper import Bookkeeper

# Shrinking a failure here would take many minutes.
QUICK = settings(max_examples=40, stateful_step_count=40, phases=[Phase.generate])
FRIENDS = ["Anna", "Jiří", "Karel"]
NAMES = st.sampled_from([*FRIENDS, "Dana"])
CHOICES = st.integers(0, 9)
PASSWORD = "long-enough"
TABLES = [f"{game} clock=20" for game in CATALOG] + ["maumau seats=2", "voleny"]
FRIENDS_TABLES = [
    "17und4",
    "17und4 private=yes clock=20",
    "maumau hand_size=3 scoring=pips",
    "maumau preset=prsi finish=places private=yes",
    "voleny private=yes",
]


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.world = World(Path(self.scratch.name), bot_delay=1)
        self.world.step_wall_clock(1_800_000_000)
        self.books = Bookkeeper(self.world)
        self.players = {}
        self.made = weakref.WeakSet()

    def present(self, name):
        player = self.players.get(name)
        if player and player.gone:
            player = self.world.resume(player)
        if not player or not player.protocol.session:
            if self.world.hall.accounts.is_registered(name):
                player = self.world.connect()
                player.name = name
                player.say("serv hello 2", f"serv login {name} {PASSWORD}")
            else:
                player = self.world.player(name)
        self.players[name] = player
        return player

    @initialize(
        options=st.sampled_from(FRIENDS_TABLES),
        registered=st.sampled_from([3, 3, 2, 0]),
        latecomer=st.booleans(),
    )
    def friends_sit_down(self, options, registered, latecomer):
        """Left to chance, few evenings would see a deal between people."""
        players = self.world.table(options, FRIENDS)
        self.players.update(zip(FRIENDS, players, strict=True))
        for name in FRIENDS[:registered]:
            self.change_account(name, "register")
        players[0].say("lobby start")
        self.play(moves=2, choice=0)
        if latecomer:
            self.present("Dana").say(f"lobby join {players[0].table}")

    @rule(name=NAMES, verb=st.sampled_from(["register", "delete"]))
    def change_account(self, name, verb):
        self.present(name).say(f"account {verb} {PASSWORD}")

    @rule(name=NAMES, moves=st.sampled_from([0, 0, 2, 10]), bot=st.booleans(), choice=CHOICES)
    def leave_and_return(self, name, moves, bot, choice):
        player = self.present(name)
        if player.table:
            player.say(*["lobby bot"] * bot, "lobby leave")
            self.play(moves, choice)
            player.say(f"lobby join {player.table}")
            self.play(6, choice)

    @rule(name=NAMES, game=st.sampled_from(sorted(CATALOG)))
    def quick_match(self, name, game):
        self.present(name).say(f"lobby quick {game}")

    @rule(name=NAMES, as_namesake=st.booleans())
    def pry(self, name, as_namesake):
        if self.world.held_writes is not None:
            return
        if as_namesake:
            self.present(name).say("serv quit")
        nosy = self.present(name)
        if (session := nosy.protocol.session) is None:
            return
        listed = " ".join(nosy.say(*(f"history deals {other}" for other in (*FRIENDS, "Dana"))))
        for deal in self.books.finished:
            if deal.private and session.player_id not in deal.people.values():
                assert deal.record.id not in listed
                assert nosy.refusal(f"history show {deal.record.id}") in ("notYours", "noSuchDeal")

    @rule(seconds=st.sampled_from([-86_400, -3600, -1, 1, 3600, 86_400]))
    def step_the_wall_clock(self, seconds):
        for client in self.world.clients:
            client.news()
        self.world.step_wall_clock(seconds)
        self.world.wait(0)
        assert not any(client.news() for client in self.world.clients)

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

    @rule(moves=st.integers(1, 12), choice=CHOICES)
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
        if tables := [
            table for table in self.world.hall.lobby.tables.values() if not table.summary.closed
        ]:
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
        self.world.crash_and_restart(before_opening=self.books.listen)

    @invariant()
    def every_deal_kept_its_terms_and_every_score_is_what_was_won(self):
        self.books.check()
        for table in self.world.hall.lobby.tables.values():
            summary = table.summary
            for occupant in summary.seating.values():
                if occupant.is_person:
                    assert occupant.score == self.books.won[table.id][occupant.player] or (
                        summary.in_deal and table.plugin.game.drop_in
                    ), "only a leaver is paid before the deal's end"

    @invariant()
    def no_seat_is_held_twice_or_by_nobody(self):
        hall = self.world.hall
        self.made.update([*hall.lobby.tables.values(), *hall.sessions])
        held = [
            (occupant.name, table)
            for table in hall.lobby.tables.values()
            for occupant in table.summary.booked.values()
            if occupant.is_person and not table.summary.closed
        ]
        seated = [(s.name, hall.lobby.table_of(s)) for s in hall.sessions if s.seated]
        seated = [(name, table) for name, table in seated if not table.summary.closed]
        assert len(held) == len(set(held))
        assert set(held) == set(seated)

    @invariant()
    def whoever_is_asked_knows_it(self):
        for client in self.world.clients:
            session = client.protocol.session
            table = session and self.world.hall.lobby.table_of(session)
            if table and table.question_for(session):
                assert session.classic or client.options

    def teardown(self):
        if self.world.held_writes is not None:
            self.world.release_writes()
        self.lift_pauses()
        self.no_table_is_stuck()
        self.every_deal_kept_its_terms_and_every_score_is_what_was_won()
        self.pry("Dana", as_namesake=False)
        self.nothing_is_left_once_everyone_has_gone()
        self.books.check()
        self.world.store.close()
        self.scratch.cleanup()

    def no_table_is_stuck(self):
        for name in [name for name in self.players if name.startswith("Old")]:
            if not (old := self.players.pop(name)).gone:
                old.drop()
        for name in list(self.players):
            self.present(name)
        tables = self.world.hall.lobby.tables.values()
        running = {table: table._state.recorder for table in tables if table._state.recorder}
        for _ in range(5000):
            if all(
                table._state.recorder is not recorder or table.summary.closed
                for table, recorder in running.items()
            ):
                return
            for player in self.world.clients:
                if player.options:
                    player.say(f"game {player.options[0]}")
            self.world.wait(1)
        # A seat whose token never reached its player waits for its session to end.
        self.world.wait(3000)
        assert all(table._state.recorder is not recorder for table, recorder in running.items())

    def nothing_is_left_once_everyone_has_gone(self):
        for client in list(self.world.clients):
            if not client.gone:
                client.drop()
        self.world.wait(3 * 3600)
        self.players.clear()
        gc.collect()
        assert list(self.made) == []
        assert self.world.clock.getDelayedCalls() == []
        stored = self.world.store.load()
        assert (stored.tables, stored.sessions) == ([], [])


def test_the_hall_stays_sound_in_any_order_of_events(faults):
    run_state_machine_as_test(Evening, settings=QUICK)
