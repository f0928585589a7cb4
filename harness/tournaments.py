"""Organising and playing tournaments in a `World`."""

from decimal import Decimal

from harness.world import step

NAMES = ("Anna", "Bára", "Cyril", "Dana", "Emil", "Filip", "Gita", "Hynek", "Ivo", "Jiří", "Karel")


def organiser(world, name="Olga", address="127.0.0.1"):
    client = world.player(name, address)
    client.say("account register heslo-heslo")
    return client


def created(host, settings="voleny"):
    return host.say(f"tournament create {settings}")[0].removeprefix("tournament created ")


def entered(world, id_, names, address="127.0.0.1"):
    players = [world.player(name, address) for name in names]
    for player in players:
        assert player.say(f"tournament join {id_}")[0] == f"tournament joined {id_}"
    return players


def started(world, settings, count):
    """The organiser, the id and the entrants."""
    id_ = created(host := organiser(world), settings)
    players = entered(world, id_, NAMES[:count])
    assert host.say(f"tournament start {id_}")[0].startswith("tournament is")
    return host, id_, players


def overview(client):
    """The last `tournament is`."""
    keys = "id game stage paused round rounds seconds entrants organiser organising entered name"
    words = client.last("tournament is (.*)").split(maxsplit=11)
    return dict(zip(keys.split(), words, strict=False))


def standings(client, id_):
    """The words of each row after the id."""
    *rows, end = client.say(f"tournament standings {id_}")
    assert end == "tournament end standings"
    return [row.split()[3:] for row in rows]


def totals(client, id_):
    return {name: Decimal(total) for _, name, total, *_ in standings(client, id_)}


def play_on(world, players, until, random=None):
    """Answer whatever is asked, and let time pass while nothing is."""
    for _ in range(20_000):
        if until():
            return
        if any(not player.gone and player.options for player in players):
            step(players, random)
        else:
            world.wait(1)
    raise AssertionError("the play went on and on")


def play_round(world, players, listener, random=None):
    play_on(world, players, lambda: overview(listener)["stage"] != "playing", random)


def play_out(world, players, listener, random=None):
    play_on(world, players, lambda: overview(listener)["stage"] == "over", random)
