"""Tables that are dealt the same cards, in every game, and the bots that always reply alike."""

from functools import partial
from random import Random

import pytest
from twisted.internet.defer import Deferred

from harness.world import CATALOG, DEAL, play_deal, play_until, step
from marias.games import CardsDealt
from marias.hall.storage import DealFinished, GroupOpened, Seal
from marias.hall.table import Reservation, SharedDeals, rehearse
from marias.protocol.commands import Level
from marias.records.fairness import verify
from marias.records.record import Action, DealRecord
from marias.records.shared import cards_held, shared_secret
from tests.hall.reserving import NAMES, opened, plan_for, play_match
from tests.jobs import IdleJob

SEALED = SharedDeals("5eed", Seal("round/1/1"))
OPEN = SharedDeals("5eed")
STRONG = Reservation(level=Level.STRONG)


@pytest.fixture
def finished(world):
    return finished_in(world)


def finished_in(world):
    deals = []
    world.hall.lobby.listeners.append(lambda it: type(it) is DealFinished and deals.append(it))
    return deals


def sharing(world, play, size=3, shared=SEALED, **plan):
    players = [world.player(name + play) for name in NAMES[:size]]
    plan = plan_for(world, players, shared=shared, play=play, **plan)
    return opened(world, plan, players), players


def first_cards(record):
    """By the key of `cards_held`, the first cards that its holder was told of."""
    dealt = {}
    for frame in record.frames(CATALOG[record.game].game):
        for event, audience in frame.notices:
            if isinstance(event, CardsDealt):
                dealt.setdefault(frame.names[audience[0]], event.cards)
    return {key: dealt[name] for name, key in cards_held(record).items() if name in dealt}


def moves(record):
    return [(made.seat, made.text) for made in record.steps if made.action is Action.SAY]


@pytest.mark.parametrize(
    ("game", "sizes", "rules"),
    [
        ("voleny", (3, 4), ["shuffle=first"]),
        ("licitovany", (3, 4), []),
        ("krizovy", (4, 4), ["shuffle=first"]),
        ("maumau", (3, 3), []),
        ("17und4", (3, 3), []),
    ],
)
def test_equal_keys_hold_equal_cards_whatever_was_played(new_world, game, sizes, rules):
    world = new_world(deals=[DEAL])
    finished, tables = finished_in(world), []
    for play, size in zip("ab", sizes, strict=True):
        table, players = sharing(
            world, play, size, game=game, rules=rules, match=("match.deals=4",)
        )
        play_match(table, players, Random(play))
        tables.append(table)
    records = [DealRecord.from_json(deal.record.to_json()) for deal in finished]
    here, there = records[:4], records[4:]
    assert list(map(moves, here)) != list(map(moves, there))
    assert list(map(first_cards, here)) == list(map(first_cards, there))
    assert len({tuple(first_cards(record).values()) for record in here}) == 4
    assert [next(iter(record.players)) for record in here] == [0, 1, 2, 3 % sizes[0]]
    assert len({record.id for record in records}) == 8
    for record in records:
        verify(record, CATALOG[game].game)
    assert [(held.cards, held.amount) for held in tables[0].summary.match.holdings] == [
        (key, record.payments[name]) for record in here for name, key in cards_held(record).items()
    ]


def test_hands_that_depend_on_the_tables_size_are_not_compared(world, finished):
    for play, size in (("a", 3), ("b", 4)):
        play_deal(sharing(world, play, size, game="17und4")[1])
    three, four = (set(cards_held(deal.record).values()) for deal in finished)
    assert not three & four


def test_a_hand_pays_the_same_at_a_three_and_at_a_four(world, finished):
    for play, size in (("a", 3), ("b", 4)):
        play_deal(sharing(world, play, size, rules=["sitter_pays=yes"])[1])
    three, four = (list(deal.record.payments.values()) for deal in finished)
    assert any(three)
    assert four == [*three, 0]


def test_nobody_cuts_adds_to_the_shuffle_or_watches(world):
    table, players = sharing(world, "a")
    assert "table shared" in players[0].heard
    assert players[0].refusal("fair add 00ff") == "entropyLate"
    assert world.player("Ota").refusal(f"lobby watch {table.id}") == "noWatching"
    play_deal(players)
    assert not any("game rotate" in player.heard for player in players)


def test_secrets_wait_for_the_owner_even_through_a_restart(world):
    table, players = sharing(world, "a")
    play_match(table, players)
    deal = table.summary.match.rows[0].deal
    world.crash_and_restart()
    anna = world.resume(players[0])
    secrets = [shared_secret(SEALED.seed, number) for number in (1, 2)]
    assert not any(secret in "".join(players[0].heard + anna.heard) for secret in secrets)
    assert anna.say(f"history show {deal}")[0].startswith("serv why ")
    world.store.save([GroupOpened(SEALED.seal.group)], lambda: None)
    for _ in range(2):
        world.hall.lobby.table(table.id).owner_controls.reveal()
    world.wait(0)
    assert [line.split()[3] for line in anna.heard if line.startswith("fair reveal")] == secrets
    assert anna.say(f"history show {deal}")[-1] == "history end show"


def test_a_deal_that_is_open_to_its_players_is_revealed_as_it_ends(world):
    _, players = sharing(world, "a", shared=SharedDeals("5eed", Seal("day/1/voleny", True)))
    play_deal(players)
    assert players[0].last(r"fair reveal \S+ (\S+)") == shared_secret("5eed", 1)


def test_the_secret_is_the_one_that_the_manual_specifies():
    # printf 'marias-shared 1' | openssl dgst -sha256 -hmac 00
    assert (
        shared_secret("00", 1) == "c554be7283d3ed7a05dbc64da1759526a133fa2fd1006638334e6a819a330956"
    )


@pytest.mark.parametrize(("shared", "rated"), [(None, True), (OPEN, False)])
def test_only_deals_that_no_other_table_plays_are_rated(world, finished, shared, rated):
    _, players = sharing(world, "a", shared=shared)
    for player in players:
        player.say("account register a-long-password")
    play_deal(players)
    assert [deal.rated for deal in finished] == [rated]


def daily_plan(world, player, game):
    bots = [STRONG] * (CATALOG[game].game.rules.parse().seats - 1)
    match = ("match.deals=2", "match.laydown=ask")
    return plan_for(world, [player, *bots], game, match=match, shared=OPEN, own_pace=True)


@pytest.mark.parametrize("game", ["voleny", "maumau", "17und4"])
def test_the_rehearsed_moves_get_the_rehearsed_replies_whatever_interrupts_them(world, game):
    anna = world.player("Anna")
    plan = daily_plan(world, anna, game)
    table = opened(world, plan, [anna])
    play_deal([anna])
    think = partial(world.hall.reviewing.run_fully, plugin=CATALOG[game])
    rehearsed = Deferred.fromCoroutine(rehearse(CATALOG[game], plan, 2, think)).result
    anna.say("game start", "lobby leave", f"lobby join {table.id}")
    world.crash_and_restart()
    anna, finished = world.resume(anna), finished_in(world)
    own = (text for seat, text in moves(rehearsed) if seat == 0 and not text.startswith("rotate"))
    while not finished:
        anna.say(f"game {next(own)}")
    assert moves(finished[-1].record) == moves(rehearsed)
    assert finished[-1].record.payments["Anna"] == rehearsed.payments["Anna"]


def test_a_repeatable_bot_waits_out_a_full_queue_and_thinks_once(world):
    anna = world.player("Anna")
    table = opened(world, daily_plan(world, anna, "voleny"), [anna])
    world.thoughts, thinking = [], world.hall.thinking
    while thinking.has_room:
        thinking.run(IdleJob(), None)
    before = thinking.unfinished
    while anna.options:
        step([anna])
    asked = table.summary.asked
    for _ in range(3):
        anna.say("lobby leave", f"lobby join {table.id}")
    assert (thinking.unfinished, table.summary.asked) == (before + 1, asked)
    heard = len(anna.heard)
    for _ in range(before + 1):
        world.thoughts.pop(0).callback(None)
    world.wait(0)
    assert any(line.startswith("table turn") for line in anna.heard[heard:])


def test_a_deal_that_waits_for_its_player_does_not_hold_a_drain_up(world):
    anna = world.player("Anna")
    table = opened(world, daily_plan(world, anna, "voleny"), [anna])
    play_until([anna], "game trumf")
    assert table.summary.deal_is_running
    anna.drop()
    assert not table.summary.deal_is_running
