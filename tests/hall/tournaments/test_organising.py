"""Creating and entering, real cards, corrections, limits and the operator's commands."""

import json

import pytest
from twisted.internet.defer import Deferred

from harness.tournaments import created, entered, organiser, overview, standings, started, totals
from marias.hall.tournaments import requests
from marias.server.admin.names import admin_namespace

REAL = "voleny event.realCards=yes event.rounds=2 match.minutes=40"


@pytest.mark.parametrize(
    ("settings", "code", "cause"),
    [
        ("poker", "noSuchGame", "poker"),
        ("voleny event.rounds=0", "badValue", "event.rounds"),
        ("voleny event.round=3", "unknownOption", "event.rounds"),
        ("voleny event.start=soon", "badValue", "event.start"),
        ("voleny event.start=2099-01-01 10:00", "badValue", "event.start"),
        ("voleny event.realCards=yes event.duplicate=yes", "impossibleMix", "real cards"),
        ("voleny match.deals=3 match.minutes=3", "impossibleMix", "one length"),
    ],
)
def test_impossible_settings_are_refused_with_the_cause(world, settings, code, cause):
    host = organiser(world)
    why, details = host.say(f"tournament create {settings}")
    assert why.startswith(f"serv why {code} ")
    assert cause in details
    assert host.say("tournament list") == ["tournament end list"]


def test_only_the_registered_organise_and_only_the_organiser_gives_orders(world):
    id_, anna = created(organiser(world), "voleny event.guests=no"), world.player("Anna")
    assert anna.refusal("tournament create voleny") == "registerFirst"
    assert anna.refusal(f"tournament join {id_}") == "noGuests"
    assert anna.refusal("tournament join nothing") == "noSuchTournament"
    orders = ["start", "pause", "resume", "cancel", "extend 5", "say hi", "remove A", "enter A"]
    for verb, _, rest in (order.partition(" ") for order in [*orders, "correct 1 A:1 x"]):
        assert anna.refusal(f"tournament {verb} {id_} {rest}") == "organiserOnly"


def test_a_private_tournament_is_listed_only_for_its_own_people(world):
    id_, anna = created(organiser(world), "voleny event.private=yes"), world.player("Anna")
    assert anna.say("tournament list") == ["tournament end list"]
    anna.say(f"TOURNAMENT JOIN {id_.upper()}")
    assert anna.say("tournament list")[0].startswith(f"tournament is {id_} voleny entering")


def test_the_terms_and_formats_are_offered_with_the_games(world):
    offer = world.player("Anna").say("lobby games")
    assert "lobby event event.rounds 4 1..20 Rounds in the tournament" in offer
    assert any(line.startswith("lobby format evening event.rounds=") for line in offer)


def test_an_entry_is_not_lost_to_another_guest_of_the_same_name(world):
    id_ = created(organiser(world))
    (anna,) = entered(world, id_, ["Anna"])
    anna.say("serv quit")
    assert world.player("anna").refusal(f"tournament join {id_}") == "nameEntered"


def test_organisers_addresses_and_fields_have_limits(world, monkeypatch):
    hosts = [organiser(world, name, "203.0.113.9") for name in ("Olga", "Pavel", "Radka")]
    ids = [created(host) for host in hosts[:2] for _ in range(5)]
    assert "an organiser may have 5" in hosts[0].say("tournament create voleny")[1]
    assert "an address may have 10" in hosts[2].say("tournament create voleny")[1]
    hosts[0].say(f"tournament cancel {ids[0]}")
    assert hosts[2].say("tournament create voleny")[0].startswith("tournament created")

    monkeypatch.setattr(requests, "MAX_ENTRANTS", 40)
    entered(world, ids[1], [f"hráč{number}" for number in range(40)], "203.0.113.9")
    assert world.player("Anna").refusal(f"tournament join {ids[1]}") == "tournamentFull"


def test_a_tournament_that_stands_still_for_a_month_is_cancelled(world):
    id_ = created(host := organiser(world))
    world.wait(30 * 24 * 3600)
    assert host.heard[-1] == f"tournament over {id_}"
    world.crash_and_restart()
    assert world.resume(host).refusal(f"tournament show {id_}") == "noSuchTournament"


def test_the_organiser_writes_to_all_and_the_absent_read_it_later(world):
    host, id_, (anna, bara, _) = started(world, REAL, 3)
    bara.drop()
    host.say(f"tournament say {id_} Guláš je\x1b na stole")
    said = f"tournament said {id_} 1 Guláš je na stole"
    assert anna.heard[-1] == said
    assert said in world.resume(bara).heard
    world.hall.moderation.mute("Olga")
    assert host.refusal(f"tournament say {id_} again") == "organiserMuted"


@pytest.mark.parametrize(
    ("result", "code"),
    [
        ("1 1 Anna:5 Bára:-2 Cyril:-2", "notZeroSum"),
        ("1 1 Anna:5 Bára:-5", "wrongNames"),
        ("1 1 Anna:5 anna:-5 Cyril:0", "wrongNames"),
        ("1 1 Anna:NaN Bára:0 Cyril:0", "malformed"),
        ("1 2 Anna:0 Bára:0 Cyril:0", "noSuchTableNumber"),
        ("2 1 Anna:0 Bára:0 Cyril:0", "noSuchRound"),
    ],
)
def test_a_wrong_result_is_refused_and_changes_nothing(world, result, code):
    _, id_, (anna, *_) = started(world, REAL, 3)
    assert anna.refusal(f"tournament result {id_} {result}") == code
    assert [row[5:] for row in standings(anna, id_)] == [[]] * 3


def test_an_evening_with_real_cards(world):
    id_ = created(host := organiser(world), f"{REAL} event.scoring=points")
    anna, _ = entered(world, id_, ["Anna", "Bára"])
    host.say(f"tournament enter {id_} Cyril", f"tournament start {id_}")
    assert anna.last("tournament seat .*").startswith(f"tournament seat {id_} 1 1 - no ")
    assert (overview(anna)["seconds"], world.hall.lobby.tables) == ("2400", {})

    result = f"tournament result {id_} 1 1 anna:7,5 Bára:-2.50 Cyril:-5"
    assert world.player("Zdena").refusal(result) == "notYourResult"
    assert "Anna:7.50" in anna.say(result)[0]
    assert anna.refusal(result) == "resultEntered"
    world.wait(60)
    (cyril,) = entered(world, id_, ["Cyril"])
    cyril.say(f"tournament result {id_} 2 1 Anna:-1 Bára:-2 Cyril:3")
    assert anna.heard[-1] == f"tournament over {id_}"
    assert standings(anna, id_) == [
        ["1", "Anna", "8", "6.50", "in", "5/7.50", "3/-1"],
        ["2", "Cyril", "6", "-2", "in", "1/-5", "5/3"],
        ["3", "Bára", "4", "-4.50", "in", "3/-2.50", "1/-2"],
    ]


def test_a_correction_is_shown_and_stays_in_the_history(world):
    host, id_, (anna, *_) = started(world, f"{REAL} event.rounds=1", 3)
    correct = f"tournament correct {id_} 1"
    assert host.refusal(f"{correct} Anna:1 early") == "noResultYet"
    anna.say(f"tournament result {id_} 1 1 Anna:4 Bára:-2 Cyril:-2")
    world.crash_and_restart()
    host = world.resume(host)
    assert host.refusal(f"{correct} Anna:1") == "badCorrection"
    assert host.refusal(f"{correct} Anna:1 Bára:1 Cyril:1 slip") == "notZeroSum"
    assert host.say(f"{correct} Anna:-2 Bára:4 swapped by mistake") == [
        f"tournament corrected {id_} 1 1 Anna 4 -2 swapped by mistake",
        f"tournament corrected {id_} 1 1 Bára -2 4 swapped by mistake",
    ]
    host.say(f"{correct} Bára:3 a penalty")

    world.crash_and_restart()
    reader = world.player("Zdena")
    assert reader.say("tournament history Olga")[0].startswith(f"tournament is {id_} voleny over")
    assert reader.say("tournament history Zdena") == ["tournament end history"]
    assert sum(" corrected " in line for line in reader.say(f"tournament show {id_}")) == 3
    assert totals(reader, id_) == {"Bára": 3, "Anna": -2, "Cyril": -2}


def test_the_operator_runs_a_tournament_from_the_manhole(world):
    names = admin_namespace(world.hall)

    def run(command, *arguments):
        results = []
        Deferred.fromCoroutine(names[command](*arguments)).addCallback(results.append)
        world.wait(0)
        return results.pop()

    id_ = run("create_tournament", "voleny", f"{REAL[7:]} event.name=Club night")
    (anna,) = entered(world, id_, ["Anna"])
    for name in ("Bára", "Cyril", "Dana"):
        run("add_entrant", id_, name)
    run("remove_entrant", id_, "Dana")
    run("start_tournament", id_)
    run("pause_tournament", id_)
    world.wait(100)
    run("resume_tournament", id_)
    run("extend_round", id_, 5)
    (listed,) = names["tournaments"]()
    assert (listed["name"], listed["organiser"], listed["seconds"]) == (
        "Club night",
        "server",
        2700,
    )
    assert sorted(run("seating", id_)[0]["players"]) == ["Anna", "Bára", "Cyril"]
    run("enter_result", id_, "1 1 Anna:2 Bára:-1 Cyril:-1")
    run("correct", id_, 1, "Anna:1,5 a penalty")
    run("tell_entrants", id_, "Good night")
    run("cancel_tournament", id_)
    assert json.loads(json.dumps(run("standings", id_)))[0]["total"] == 1.5
    assert f"tournament said {id_} 1 Good night" in anna.heard
    assert overview(anna)["stage"] == "cancelled"


def test_names_in_results_may_lack_their_accents_and_amounts_have_a_limit(world):
    host, id_, _ = started(world, "voleny event.realCards=yes", 3)
    huge = "Anna:999999999999 Bára:-999999999999"
    assert host.refusal(f"tournament result {id_} 1 1 {huge} Cyril:0") == "amountTooLarge"
    host.say(f"tournament result {id_} 1 1 anna:1,5 bara:-1,5 CYRIL:0")
    assert host.refusal(f"tournament correct {id_} 1 {huge} a slip") == "amountTooLarge"
    host.say(f"tournament correct {id_} 1 BARA:-3 late", f"tournament remove {id_} bara")
    assert standings(host, id_)[-1][1:5] == ["Bára", "-3", "-3", "removed"]


@pytest.mark.parametrize("step", [-7200, 7200])
def test_a_stepped_wall_clock_does_not_move_a_break(world, step):
    host, id_, _ = started(world, "voleny event.realCards=yes event.break=60", 3)
    host.say(f"tournament result {id_} 1 1 Anna:0 Bára:0 Cyril:0")
    world.step_wall_clock(step)
    world.wait(59)
    assert overview(host)["stage"] == "break"
    world.wait(1)
    assert overview(host)["round"] == "2"
