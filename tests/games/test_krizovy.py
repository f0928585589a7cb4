import pytest

from marias.games.krizovy import KRIZOVY
from tests.games.marias_deals import CROSS, krizovy
from tests.games.marias_table import SPECTATOR, Table

PLAYED = "play=always"
ALL_PASS = "F vys no; L vys no; O vys no; R vys no"
CALLED = "trumf kA; call 10"


def sides(table, name):
    """Who `name` knows to be declaring, and who defending."""
    known = sorted(table.views[name].sides.items())
    return [
        "".join(table.names[s] for s, side in known if side == w) for w in ("declarer", "defence")
    ]


def test_the_forhont_picks_and_calls_from_four_cards():
    table = Table(KRIZOVY, CROSS, cut=False).say("O rotate 2")
    assert table.refusal("trumf zA") == "notInHand"
    assert len(table.say("trumf kA").views["F"].hand) == 4
    assert len(table.say("call 10").views["F"].hand) == 8
    assert (table.views["L"].called_rank, table.views["L"].called) == ("10", None)


def test_each_player_knows_only_what_their_own_cards_say_of_the_sides():
    table = krizovy()
    assert sides(table, "O") == ["FO", "LR"]
    assert sides(table, "L") == ["F", "L"]
    assert sides(table, "F") == sides(table, SPECTATOR) == ["F", ""]
    assert sides(krizovy("kral"), "F") == ["F", "LOR"]


@pytest.mark.parametrize(
    ("call", "payments", "declarers"),
    [
        ("10", [1, -1, 1, -1], (0, 2)),
        ("9", [1, 1, -1, -1], (0, 1)),
        ("kral", [3, -1, -1, -1], (0,)),
    ],
)
def test_partners_get_the_price_each_and_a_lone_forhont_from_all_three(call, payments, declarers):
    table = krizovy(call).say(ALL_PASS)
    assert list(table.payments.values()) == payments
    assert table.deal.result.declarers == declarers
    assert table.views[SPECTATOR].contract.declarers == declarers


def test_partners_pool_their_points():
    table = krizovy(rules=PLAYED).play_on("zA zT kA")
    view = table.views[SPECTATOR]
    pair = (table.seats["F"], table.seats["O"])
    marriages = sum(marriage.points for marriage in view.marriages if marriage.seat in pair)
    assert view.trick_points[pair[1]] + marriages > 0
    assert view.totals.declarer == sum(view.trick_points[seat] for seat in pair) + marriages


def test_a_player_who_can_only_pass_is_asked_all_the_same():
    table = krizovy().say("F vys no; L vys hra; O vys hra; R vys hra; F vys no")
    assert (table.asked, table.options) == ("L vys", ["vys no"])


def test_the_partner_cannot_double_the_hra():
    assert krizovy().say("vys no; vys no").refusal("O vys hra") == "nothingToDouble"


def test_the_doubling_ends_after_three_passes_in_a_row():
    table = krizovy().say("F vys no; L vys no; O vys no; R vys hra; F vys no; L vys no")
    assert table.say("O vys no").payments == {"F": -2, "L": 2, "O": -2, "R": 2}


def test_a_part_that_a_whole_circuit_passed_over_is_closed():
    table = krizovy().say("F gameType sedma; F vys no; L vys hra; O vys no; R vys no; F vys hra")
    assert table.options == ["vys no", "vys hra"]


def test_a_sto_is_the_declarers_from_the_partner_and_a_proti_from_a_defender():
    own = krizovy().say("F gameType sedma; F vys no; L vys no; O gameType sto").play_on()
    assert (own.deal.result.contract, list(own.bill)) == ("stosedma", ["sto", "sedma"])
    assert own.views["L"].contract.main.owner == "declarer"
    proti = krizovy().say("F vys no; L gameType sto").play_on()
    assert (proti.deal.result.contract, next(iter(proti.bill))) == ("normal", "stoProti")
    assert proti.views["R"].contract.main.owner == "defence"


@pytest.mark.parametrize(
    ("before", "move", "code"),
    [
        ("vys no", "gameType sedma", "needsSeven"),
        ("gameType sto; vys no", "gameType sto", "stoAnnounced"),
        ("", "gameType stosedma", "firstTurnOnly"),
        ("vys no; vys hra; vys no; vys no", "gameType sedma", "firstTurnOnly"),
    ],
)
def test_a_bad_announcement_is_refused(before, move, code):
    assert krizovy().say(before).refusal(move) == code


def test_a_defender_who_doubles_shows_only_their_own_side():
    table = krizovy().say("F vys no; L vys hra")
    assert table.lines()[-2:] == ["ginf L side defence", "ginf L vys hra"]
    assert sides(table, SPECTATOR) == ["F", "L"]


def test_the_forhont_infers_the_partner_from_two_defenders():
    table = krizovy().say("gameType sedma; vys no; L vys hra; O vys no; R vys sedma")
    assert sides(table, "F") == ["FO", "LR"]
    assert sides(table, SPECTATOR) == sides(table, "L") == ["F", "LR"]


@pytest.mark.parametrize(
    ("call", "before", "move", "declarers"),
    [
        ("10", "vys no; vys hra", "O vys hra", "F O"),
        ("10", "vys no; vys no", "O gameType sto", "F O"),
        ("10", f"{ALL_PASS}; put kA; put k9", "O put kT", "F O"),
        ("kral", ALL_PASS, "F put kK", "F"),
        ("kral", ALL_PASS, "F put kQ", "F"),
        ("7", "gameType sedma", "vys no", "F"),
        ("kral", "gameType sedma; vys no; L vys hra; O vys sedma", "R gameType sto", "F"),
    ],
)
def test_the_sides_become_public_when_a_move_gives_them_away(call, before, move, declarers):
    table = krizovy(call, PLAYED).say(before)
    assert not table.views[SPECTATOR].sides_public
    assert f"ginf server declarers {declarers}" in table.say(move).lines()


def test_a_forhont_who_calls_the_card_shown_is_openly_alone():
    assert sides(krizovy("eso"), SPECTATOR) == ["F", "LOR"]


@pytest.mark.parametrize("holders", ["FL", "FO", "FR", "LO", "LR", "OR"])
@pytest.mark.parametrize("watcher_doubles", [False, True])
def test_who_holds_the_called_card_shows_in_nothing_until_it_is_played(holders, watcher_doubles):
    others = [name for name in "FLOR" if name not in holders]
    plain = {"F": "kAK87 zAT c7", "L": "z78 c9T l789", "O": "z9J cJQ lTJQ", "R": "zQK c8KA lKA"}
    tables = []
    for order in (holders, holders[::-1]):
        trumps = dict(zip([*order, *others], ["kT", "k9", "kJ", "kQ"], strict=True))
        table = krizovy(rules=PLAYED, hands="|".join(f"{plain[n]} {trumps[n]}" for n in "FLOR"))
        if watcher_doubles:
            table.say("vys no;" * "FLOR".index(others[-1]) + "vys hra")
        tables.append(table.play_on("zAT c7 c8 c9", tricks=3))
    for name in (*others, SPECTATOR):
        assert tables[0].knowledge(name) == tables[1].knowledge(name)
    assert tables[0].play_on().deal.result.declarers != tables[1].play_on().deal.result.declarers


def test_everyone_is_asked_once_for_a_higher_game_and_only_a_durch_beats_a_betl():
    table = Table(KRIZOVY, CROSS).say(f"{CALLED}; F pass; L higher betl")
    assert table.refusal("O higher betl") == "notHigher"
    assert table.say("O higher durch").options == ["pass"]
    assert table.say("R pass; R vys no; F vys no; L vys no").asked == "O put"


def test_a_betl_is_played_alone_and_turned_up_once_the_second_trick_is_led():
    table = Table(KRIZOVY, CROSS).say(f"{CALLED}; pass; L higher betl; pass; pass")
    table.say("O vys no; R vys no; F vys no").put("l7 lT lA kA")
    view = table.views[SPECTATOR]
    assert view.open_hands == {}
    table.put("cK c7")
    assert {s: sorted(hand) for s, hand in view.open_hands.items()} == {
        seat: sorted(table.views[name].hand) for name, seat in table.seats.items()
    }
    assert table.views["F"].trumps is None
    assert table.play_on().payments == {"F": -10, "L": 30, "O": -10, "R": -10}


def test_a_durch_is_played_with_closed_hands_against_three():
    table = Table(KRIZOVY, CROSS).say(f"{CALLED}; F higher durch; pass; pass; pass")
    table.say("L vys no; O vys hra; R vys no; F vys no").play_on("kA zA c7")
    assert table.views["L"].open_hands == {}
    assert table.payments == {"F": -120, "L": 40, "O": 40, "R": 40}
