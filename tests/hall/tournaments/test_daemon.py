"""A tournament at the real daemon, which is killed in mid-round and in a break."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from harness.daemon import Daemon
from harness.tournaments import NAMES


def play_until(players, pattern):
    """Each gives their first answers until they hear that line."""

    def play(player):
        while (line := player.until(f"game options .*|{pattern}")).startswith("game options"):
            player.say("game " + line.removeprefix("game options ").split(" | ")[0])

    with ThreadPoolExecutor(len(players)) as threads:
        list(threads.map(play, players))


def resumed(daemon, old):
    client = daemon.connect()
    client.name, client.token = old.name, old.token
    client.say("serv hello 2", f"serv resume {old.token}")
    return client


def restarted(daemon, clients):
    daemon.kill()
    assert "Traceback" not in daemon.log
    daemon.start()
    return [resumed(daemon, client) for client in clients]


def listing(client, request, end):
    client.say("serv ping")
    client.until("serv pong")
    start = len(client.heard)
    client.say(request)
    client.until(end)
    return [line.split() for line in client.heard[start:-1]]


def test_a_tournament_outlives_kills_drops_a_latecomer_and_a_withdrawal(tmp_path):
    with Daemon(tmp_path) as daemon:
        host = daemon.player("Olga")
        host.say("account register heslo-heslo")
        host.say("tournament create voleny event.rounds=2 event.break=3600 match.deals=2")
        id_ = host.until("tournament created .*").split()[2]
        players = [daemon.player(name) for name in NAMES[:7]]
        for player in players[:6]:
            player.say(f"tournament join {id_}")
            player.until(f"tournament joined {id_}")
        late = players.pop()
        host.say(f"tournament start {id_}")
        play_until(players, "info skore .*")

        host, late, *players = restarted(daemon, [host, late, *players])
        late.say(f"tournament join {id_}")
        late.until(f"tournament joined {id_}")
        leaver = players.pop()
        leaver.say(f"tournament withdraw {id_}")
        leaver.until(f"tournament left {id_} withdrawn")
        play_until(players, f"tournament is {id_} voleny break .*")

        host, *players = restarted(daemon, [host, late, *players])
        host.say(f"tournament start {id_}")
        players[0].until(f"tournament seat {id_} 2 .*")
        players[0].close()
        players[0] = resumed(daemon, players[0])
        play_until(players, f"tournament over {id_}")

        money, deals = Counter(), Counter()
        for name in NAMES[:7]:
            for words in listing(host, f"history deals {name}", "history end deals"):
                money[name] += int(dict(pair.split(":") for pair in words[6:])[name])
                deals[name] += 1
        assert deals == dict.fromkeys(NAMES[:5], 4) | {leaver.name: 2, late.name: 2}
        rows = listing(host, f"tournament standings {id_}", "tournament end standings")
        assert {row[4]: int(row[5]) for row in rows} == dict(money)
        assert [int(row[5]) for row in rows] == sorted(money.values(), reverse=True)
