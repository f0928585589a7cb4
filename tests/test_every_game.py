"""Every installed game can be played through the real daemon without knowing its rules."""

import pytest

from harness.daemon import Daemon
from marias.games import Refusal
from marias.plugin import find_games
from tests.blind import BlindTable

GAMES = [plugin.game for plugin in find_games().values()]
PRESETS = [
    pytest.param(game, preset, id=f"{game.name}-{preset}")
    for game in GAMES
    for preset in game.rules.declared()["preset"].kind.allowed
]


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("daemon")) as running:
        yield running


def table_sizes(game, preset):
    kind = game.rules.declared()["seats"].kind
    for seats in range(kind.low, kind.high + 1):
        try:
            yield game.rules.parse([f"preset={preset}", f"seats={seats}"]).seats
        except Refusal:
            continue


def payees(paid):
    return {payment.rpartition(":")[0] for payment in paid.split()[3:]}


@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_random_answers_finish_a_deal_at_every_size_of_table(daemon, game, preset):
    sizes = list(table_sizes(game, preset))
    assert sizes
    for seats in sizes:
        table = BlindTable(daemon, game.name, f"preset={preset} seats={seats}", seats)
        table.begin_deal()
        assert payees(table.finish_deal()) == set(table.players)
        table.close()


@pytest.mark.parametrize(("game", "preset"), [p for p in PRESETS if p.values[0].drop_in])
def test_deals_finish_while_people_come_and_go(daemon, game, preset):
    seats = max(table_sizes(game, preset))
    table = BlindTable(daemon, game.name, f"preset={preset} seats={seats}", seats)
    changes = []

    def come_or_go():
        """After a deal's first move, and then after some of the next."""
        if not changes or (len(changes) < 8 and table.random.random() < 0.4):
            present = list(table.players)
            changes.append(present)
            is_full = table.seats_taken() == seats
            if len(present) > 2 and (is_full or table.random.random() < 0.5):
                table.leave(table.random.choice(present))
            elif not is_full:
                table.join()

    for _ in range(3):
        changes.clear()
        table.begin_deal()
        assert payees(table.finish_deal(come_or_go)) >= set(changes[0])
    table.close()


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ("maumau jokers=2", "there is no such option: jokers (known: preset, seats, hand_size"),
        ("17und4 ties=player", "ties=player (allowed: bank, push)"),
        ("maumau seats=5", "and the pack has 32 (allowed: seats=1..4 or hand_size=3..6)"),
    ],
)
def test_a_table_with_bad_options_is_refused_with_the_cause(daemon, settings, why):
    player = daemon.player(f"Host{len(why)}")
    player.say(f"lobby create {settings}")
    assert why in player.until("serv badCmd .*")


def test_deals_of_every_game_go_on_after_a_crash(tmp_path):
    with Daemon(tmp_path) as daemon:
        tables = [BlindTable(daemon, game.name, "", game.rules.parse().seats) for game in GAMES]
        for table in tables:
            table.begin_deal()
            table.move()
        daemon.kill()
        daemon.start()
        for table in tables:
            table.resume()
            assert payees(table.finish_deal()) == set(table.players)
