"""The page's own check of each shuffle."""

import hashlib
import json
import random
import re

from marias.frontends.web.evidence import evidence_in
from marias.games import PACK
from tests.frontends.browser.cheating import cheat
from tests.frontends.browser.company import long_name, open_table, seat

# The verdict on the last deal in these lines.
_JUDGE = """async ([game, name, lines, record]) => {
    const { TableNotes } = await import("./fairness/table-notes.js");
    const { judge } = await import("./fairness/verdict.js");
    const notes = new TableNotes(game, name, []);
    for (const line of lines.split("\\n")) notes.hear(line.split(" "));
    return judge(notes.witness, record);
}"""


def play_at_random(player, chance):
    """One deal. Returns its id."""
    while (line := player.until("(game options|table paid) .*")).startswith("game"):
        player.say("game " + chance.choice(line.removeprefix("game options ").split(" | ")))
    return line.split()[2]


def with_a_foreign_card(lines, ours):
    """One of our cards and one of the others change places throughout the last deal."""
    earlier, begun, last = lines.rpartition("newGame")
    other = next(card for card in map(str, PACK) if card not in ours)
    return earlier + begun + last.replace(ours[0], "*").replace(other, ours[0]).replace("*", other)


def head_of(daemon, deal):
    reader = daemon.connect()
    reader.say("serv hello 2", f"history show {deal}")
    return json.loads(reader.until("history record .*").split()[2])


def test_the_digest_is_right_at_every_length_of_padding(visit):
    texts = ["ž" + "a" * length for length in range(130)]
    digests = visit().page.evaluate(
        "async texts => texts.map((await import('./fairness/sha256.js')).hexDigest)", texts
    )
    assert digests == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def test_every_game_is_dealt_again_and_a_swap_of_two_cards_shows(visit, serve):
    # The usual one has prepared hands for volený.
    daemon = serve()
    page, chance = visit().page, random.Random(1)

    def verdict(player, game, lines, record):
        return page.evaluate(_JUDGE, [game, player.name, lines, record])

    for settings, bots in [
        ("voleny seats=4", 3),
        ("licitovany seats=3", 2),
        ("krizovy", 3),
        ("maumau seats=5 preset=prsi scoring=pips", 4),
        ("17und4 seats=3", 2),
        ("voleny seats=3 shuffle=first play=always", 2),
    ]:
        player, game = daemon.player(long_name()), settings.split()[0]
        open_table(player, f"{settings} match.laydown=no")
        player.say(*["lobby bot easy"] * bots)
        deals = [(play_at_random(player, chance), evidence_in(player.heard)) for _ in range(2)]
        # A table that shuffles once opens its deals as it closes.
        player.say("lobby leave")
        player.until("lobby left")
        for deal, lines in deals:
            record = head_of(daemon, deal)
            assert verdict(player, game, lines, record) == "notOurs", settings
            if dealt := re.findall(r"game (?:cards|talon) (.*)", lines.rpartition("newGame")[2]):
                swapped = with_a_foreign_card(lines, " ".join(dealt).split())
                assert verdict(player, game, swapped, record) == "otherCards", settings

    taken_over = [game, "Heir", f"{lines}\ntable seat 0 Heir 0", record]
    assert page.evaluate(_JUDGE, taken_over) == "notOurs"

    # Piles that would give the same pack count for nothing if they are not the last deal's tricks.
    first_put = next(line for line in lines.split("\n") if " put " in line)
    forged = lines.replace(first_put, "ginf nobody put nothing", 1)
    assert verdict(player, game, forged, record) == "otherCards"


def test_mau_maus_stock_is_followed_when_a_player_leaves(visit, daemon):
    stayer, leaver = (daemon.player(long_name()) for _ in range(2))
    seat(leaver, open_table(stayer, "maumau seats=4 hand_size=6"))
    stayer.say("lobby bot easy", "lobby bot easy")
    for player in (stayer, leaver):
        player.until("game options .*")
        player.say("game start")
    leaver.until("game cards .*")
    leaver.say("lobby leave")
    leaver.until("lobby left")
    record = head_of(daemon, play_at_random(stayer, random.Random(1)))
    lines = evidence_in(stayer.heard)
    assert " draw " in lines.partition(" leaves")[2]
    assert visit().page.evaluate(_JUDGE, ["maumau", stayer.name, lines, record]) == "notOurs"


def test_the_page_adds_and_checks_on_plain_http_and_over_a_reload(visit, daemon):
    visitor = visit(long_name(), daemon.url.replace("127.0.0.1", "club.test"))
    assert visitor.page.evaluate("crypto.subtle") is None
    visitor.sit_with_bots("17 und 4")
    visitor.page.locator(".hand .card").first.wait_for()
    visitor.reload()
    visitor.play_until()
    visitor.press("✓ fair")
    visitor.sees("a shuffle to which this browser added")


def test_a_server_that_tampers_is_caught(visit, serve):
    daemon = serve(prepare=cheat)
    for way, finding in [
        ("secret", "secret is not the one that it promised"),
        ("promise", "changed its promise"),
        ("entropy", "left out what this browser added"),
        ("cards", "not those of the shuffle"),
        ("picture", "not those of the shuffle"),
    ]:
        victim = visit(way, daemon.url)
        victim.sit_with_bots("17 und 4")
        victim.play_until()
        victim.sees(finding, "dialog")
        victim.press("Close")
        victim.page.get_by_role("button", name="! NOT FAIR").wait_for()
        victim.page.close()
