"""Tables whose seats are given out beforehand, opened as their owners do."""

from harness.world import step
from marias.hall.table import Reservation, TablePlan

NAMES = ("Anna", "Jiří", "Karel", "Zdena")


def session_of(world, player):
    return world.hall.sessions.find(player.name)


def seat_for(world, player):
    return Reservation(player.name, session_of(world, player).player_id)


def plan_for(world, seated, game="voleny", rules=(), match=("match.deals=2",), **more):
    """`seated` holds players, and reservations for those who are not there."""
    reserved = tuple(one if type(one) is Reservation else seat_for(world, one) for one in seated)
    rules, terms = (f"seats={len(reserved)}", *rules), ("private=yes",)
    return TablePlan(game, rules, terms, match=match, reserved=reserved, owner="cup:1", **more)


def opened(world, plan, players=()):
    table = world.hall.lobby.open(plan)
    for player in players:
        world.hall.lobby.bring(session_of(world, player), table)
    world.wait(0)
    return table


def play_match(table, players, random=None):
    while not table.summary.match.ended:
        step(players, random)
