"""What lies on the table in each phase of Mariáš, as each seat may know it."""

import pytest

from marias.games.krizovy import KRIZOVY
from marias.games.licitovany import LICITOVANY
from marias.games.voleny import VOLENY
from marias.presenters.display import Marker
from marias.presenters.presentation import Presentation
from marias.protocol import table as lines
from marias.protocol.grammar import render
from marias.protocol.table_model import TableModel
from tests.games.marias_table import SPECTATOR, Table, spelled
from tests.presenters.viewer import legible

TWELVE_FIRST = "kKQ7A cKQ l7 l8 z789 c7 | kT98 cAT lAT9 zAT | kJ cJ98 lKQJ zKQJ"
TALON_LAST = "kKQ7A cKQ7 z789 | kT98 cAT lAT9 zAT | kJ cJ98 lKQJ zKQJ | l78"
EIGHT_EACH = "kKQ7 cKQ z789 | kA98 cAT lAT9 | kTJ cJ98 lKQJ | c7 l78 zATKQJ"


def display_of(table, name):
    me = "" if name == SPECTATOR else name
    presentation = Presentation(TableModel("1", table.game.name, table.game, me, not me))
    seats = (lines.SeatTaken(seat, player, 0) for seat, player in table.names.items())
    opening = (lines.RulesAre(table.rules.settings()), *seats, lines.DealBegun())
    for line in (*map(render, opening), *table.lines(name)):
        presentation.hear(line)
    return presentation.display()


def described(groups):
    """Cards that lie face down stand in brackets, and `?` is an unknown one."""

    def words(group):
        cards = " ".join(str(card or "?") for card in group.cards) or legible(group.named)
        return f"{group.label} [{cards}]" if group.face_down else f"{group.label} {cards}"

    return ", ".join(map(words, groups))


def assert_lying(table, public, **private):
    for name in table.views:
        assert described(display_of(table, name).card_groups) == spelled(private.get(name, public))


@pytest.fixture
def discarded():
    return Table(VOLENY, TWELVE_FIRST).say("trumf k7; talon l78")


def test_the_pack_lies_until_it_is_cut():
    (pack,) = display_of(Table(LICITOVANY, cut=False), "F").card_groups
    assert (pack.cards, pack.face_down) == ((None,) * 32, True)


def test_the_picked_card_lies_face_down_and_only_the_forhont_knows_it():
    table = Table(VOLENY, TWELVE_FIRST)
    assert_lying(table, "not yet seen [? ? ? ? ?]")
    assert_lying(table.say("trumf k7"), "trump card [?]", F="trump card [k7]")
    assert [display_of(table, name).markers for name in ("M", SPECTATOR)] == [(), ()]


def test_a_good_colour_turns_the_picked_card_up_and_play_takes_it_away(discarded):
    assert_lying(discarded, "trump card [?], talon [? ?]", F="trump card [k7], talon [l78]")
    discarded.say("barva dobra; barva dobra")
    assert_lying(discarded, "trump card k7, talon [? ?]", F="trump card k7, talon [l78]")
    discarded.say("gameType sedma; vys sedmaHra").play_on(tricks=1)
    assert_lying(discarded, "talon [? ?]", F="talon [l78]")


def test_who_takes_the_game_over_takes_the_talon_and_lays_another(discarded):
    assert_lying(discarded.say("M barva spatna"), "")
    assert_lying(discarded.say("talon cAT"), "talon [? ?]", M="talon [cTA]")


def test_each_part_of_the_contract_has_its_own_fleks(discarded):
    discarded.say("barva dobra; barva dobra; gameType sedma; M vys sedmaHra")
    while discarded.asked != "F vys":
        discarded.say("vys no")
    *parts, trumps = display_of(discarded.say("vys hra"), "D").markers
    assert parts == [Marker("hra", 2, "re"), Marker("sedma", 1, "flek")]
    assert legible(trumps.text) == "trumps kule"


def test_tricks_and_the_cards_that_announced_marriages_lie_before_their_player(discarded):
    discarded.say("barva dobra; barva dobra; gameType sedma; vys sedmaHra")
    discarded.play_on("kA k8 kQ kT lA cK", tricks=3)
    plates = display_of(discarded, SPECTATOR).plates
    assert [plate.tricks for plate in plates] == [2, 1, 0]
    assert [described(plate.card_groups) for plate in plates] == [
        spelled("+40 kQ"),
        "",
        spelled("+20 lK"),
    ]


def test_the_talon_lies_through_the_auction_and_the_contract_is_secret_until_it_lies_again():
    table = Table(LICITOVANY, TALON_LAST)
    assert_lying(table, "talon [? ?]")
    assert_lying(table.say("pass; pass"), "")
    table.say(next(option for option in table.options if option.startswith("announce 1 kule")))
    assert display_of(table, "F").markers
    assert not display_of(table, "M").markers
    assert_lying(table.say("talon z78"), "talon [? ?]", F="talon [z78]")
    assert display_of(table, "M").markers == display_of(table, "F").markers


def test_the_called_card_is_a_rank_until_trumps_are_known_and_goes_when_it_is_played():
    table = Table(KRIZOVY, EIGHT_EACH, "play=always")
    assert_lying(table, "not yet seen [? ? ? ?]")
    table.say("trumf k7; call eso")
    assert_lying(table, "trump card [?], called card eso", F="trump card [k7], called card kA")
    assert_lying(table.say("pass; pass; pass; pass"), "trump card k7, called card kA")
    assert_lying(table.play_on("kK kA", tricks=1), "")


def test_a_betl_clears_the_picked_and_the_called_card_away():
    table = Table(KRIZOVY, EIGHT_EACH).say("trumf k7; call eso; pass")
    assert_lying(table.say(next(each for each in table.options if "betl" in each)), "")
