"""Two real servers on one database. A `Crowd` fails if a resume lacks anything that it heard."""

import signal
from contextlib import closing
from random import Random

import pytest

from harness.crowd import Crowd
from harness.daemon import PATIENCE, eventually
from harness.failover import (
    Balancer,
    Namespace,
    SharingDaemon,
    find_haproxy,
    free_ports,
    get,
    two_daemons,
)
from harness.postgres import Cluster, need_postgres, new_database, run_sql, shared_cluster
from harness.web import WebSocketClient

STANDBY, CUT_OFF = (503, "standby"), (503, "cut off from the database")


@pytest.fixture
def site(tmp_path):
    """The active server, the standby, and the HAProxy example in front of them."""
    find_haproxy()
    with (
        two_daemons(tmp_path, new_database(), proxied=True) as (first, second),
        Balancer(tmp_path / "haproxy", first, second) as balancer,
    ):
        yield first, second, balancer


def resumed(client, token):
    client.say("serv hello 2", f"serv resume {token}")
    client.until("serv resumed")
    return client


def started_tournament(olga, *others):
    olga.say("account register heslo-heslo", "tournament create voleny")
    tournament = olga.until("tournament created .*").split()[2]
    for entrant in (olga, *others):
        entrant.say(f"tournament join {tournament}")
        entrant.until("tournament joined .*")
    olga.say(f"tournament start {tournament}")
    return tournament


def assert_it_gave_way(daemon):
    assert daemon.process.wait(PATIENCE) == 75
    assert "Another server has taken over" in daemon.log


def test_a_frozen_server_loses_its_players_and_tells_no_more_moves(site):
    first, second, balancer = site
    assert second.health() == STANDBY
    assert "marias_standby 1" in get(second.host, second.ports["metrics"], "/metrics")[1]
    assert second.connect().rest() == []
    assert "Reloaded" in second.reload()
    olga, dana = balancer.player("Olga"), balancer.player("Dana")
    tournament = started_tournament(olga, balancer.player("Anna"), balancer.player("Emil"))
    dana.say("daily play")
    shuffle, question = olga.until("fair commit .*"), dana.until("game options .*")
    crowd = Crowd(first, 3, Random(1))
    crowd.play_moves(30)

    first.process.send_signal(signal.SIGSTOP)
    crowd.play(until=second.is_active)
    # A frozen server closes nothing, so it is HAProxy that hangs up on these two.
    olga.rest(), dana.rest()
    olga = resumed(balancer.connect(), olga.token)
    assert shuffle in olga.heard
    olga.say(f"tournament show {tournament}")
    olga.until(f"tournament is {tournament} voleny playing .*")
    assert get(balancer.host, balancer.ports["web"], "/")[0] == 200
    with closing(WebSocketClient(balancer.ports["web"], "/ws", {})) as page:
        assert question in resumed(page, dana.token).heard
        page.say("daily show")
        page.until(r"daily is \S+ \S+ begun .*")

    # The crowd is still connected to it, and each table's next move is waiting in a socket.
    first.process.send_signal(signal.SIGCONT)
    crowd.hear_out()
    assert_it_gave_way(first)
    crowd.resume(second)
    crowd.play_moves(30)


def test_a_lost_database_moves_nobody_and_a_killed_server_moves_all(site):
    first, second, balancer = site
    crowd = Crowd(balancer, 1, Random(3))
    crowd.play_moves(5)
    shared_cluster().stop()
    try:
        crowd.play(until=lambda: "health/first is DOWN" in balancer.log)
        assert first.health() == CUT_OFF
    finally:
        shared_cluster().start()
    crowd.play_moves(10)
    eventually(first.is_active)
    assert second.health() == STANDBY

    first.kill()
    crowd.hear_out()
    eventually(balancer.greets, "the standby")
    crowd.resume()
    crowd.play_moves(10)

    second.stop()
    assert run_sql(second.url, "SELECT held FROM lease") == [(False,)]


def test_a_server_that_is_cut_off_tells_no_move(tmp_path):
    need_postgres()
    if not Namespace.is_possible():
        pytest.skip("this user cannot make network namespaces")
    with Namespace() as network, Cluster(host=network.database_host) as cluster:
        url, ports = cluster.new_database(), free_ports()
        with (
            SharingDaemon(tmp_path / "1", url, network.inside, ports, False, network.name) as first,
            SharingDaemon(tmp_path / "2", url, "127.0.0.1", ports) as second,
        ):
            crowd = Crowd(first, 3, Random(2))
            crowd.play_moves(30)
            network.set_database_link("down")
            crowd.play(until=second.is_active)
            assert first.health() == CUT_OFF

            network.set_database_link("up")
            crowd.hear_out()
            assert_it_gave_way(first)
            crowd.resume(second)
            crowd.play_moves(30)


def test_a_replaced_server_that_does_not_know_it_yet_can_commit_nothing(tmp_path):
    url = new_database()
    with SharingDaemon(tmp_path, url, "127.0.0.1", free_ports()) as daemon:
        dana = daemon.player("Dana")
        dana.say("lobby create voleny", "lobby bot", "lobby bot")
        answer = dana.until("game options .*").removeprefix("game options ").split(" | ")[0]
        dana.say("serv ping")
        dana.until("serv pong")
        # Without that column its renewals fail, and so cannot tell it that the epoch has changed.
        run_sql(url, "UPDATE lease SET epoch = epoch + 1; ALTER TABLE lease RENAME renewals TO x")
        dana.say(f"game {answer}")
        assert dana.read().startswith("table paused")

        run_sql(url, "ALTER TABLE lease RENAME x TO renewals")
        assert_it_gave_way(daemon)
