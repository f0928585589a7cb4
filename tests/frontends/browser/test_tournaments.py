"""Organising a tournament from a phone, and playing in it."""

import itertools

from tests.frontends.browser.company import long_name, playing
from tests.frontends.browser.inspector import TIGHTEST, Inspector

PASSWORD = "osm-znaku"
MARKUP = '<b>Pohár</b> 100% "U Lva" a=b'
_NUMBERS = itertools.count(1)


def register(visitor):
    for field in visitor.page.locator("dialog [type=password]").all():
        field.fill(PASSWORD)
    visitor.page.keyboard.press("Enter")


def announce(daemon, settings):
    """An organiser who speaks the protocol, and the id of their tournament."""
    organiser = daemon.player(f"Pořadatel{next(_NUMBERS)}")
    organiser.say(f"account register {PASSWORD}", f"tournament create {settings}")
    return organiser, organiser.until("tournament created .*").split()[2]


def enter(daemon, key, names):
    players = [daemon.player(name) for name in names]
    for player in players:
        player.say(f"tournament join {key}")
        player.until("tournament joined .*")
    return players


def fill(visitor, **typed):
    for name, text in typed.items():
        visitor.page.locator(f"dialog [name='{name}']").fill(text)


def reload_at_the_standings(visitor):
    visitor.page.locator("h1 button").click()
    visitor.page.locator(".ranking").wait_for()
    visitor.reload()


def totals(visitor):
    names, sums = visitor.texts(".ranking tbody bdi"), visitor.texts(".ranking tbody b")
    return dict(zip(names, sums, strict=True))


def test_a_guest_registers_and_runs_a_tournament_with_real_cards(visit, daemon):
    host = visit("Olga")
    host.press("New tournament")
    host.sees("To organise a tournament, register first.")
    register(host)
    host.page.get_by_label("Name of the tournament").fill(MARKUP)
    host.fill_in({"event.realCards": "yes", "event.rounds": "2", "event.drop": "extremes"})
    host.sees("with your changes")
    host.press("Create")
    host.sees("Dropped rounds", within=".problem")
    host.fill_in({"event.drop": "none", "event.scoring": "money"})
    host.press("Create")
    host.page.locator("dialog").wait_for(state="detached")
    host.sees(MARKUP, within="h1")

    host.press("Invite players")
    host.page.get_by_role("img", name="QR code").wait_for()
    guest = visit(url=host.page.get_by_label("send this link").input_value())
    guest.sees("You are invited to a tournament")
    guest.enter("Pepa").press("Enter the tournament")
    guest.sees("You have entered.")
    guest.press("Close")
    host.press("Close", "Organise", "Add a player without a phone")
    for name in ("Děda", "Strýc"):
        fill(host, name=name)
        host.press("Confirm")
        host.sees(f"{name} is entered.")
    host.press("Close", "Start the tournament")

    guest.sees("Round 1: you play at table 1")
    guest.press("Enter the result of table 1")
    fill(guest, Pepa="12,5", Děda="10", Strýc="2.50")
    guest.press("Change the sign for Děda")
    guest.sees("The sum is +5, and must be zero.")
    guest.press("Confirm")
    guest.sees("must add up to zero", within=".problem")
    guest.reload()
    guest.press("Enter the result of table 1", "Change the sign for Strýc")
    guest.sees("The sum is zero.")
    guest.press("Confirm")
    host.sees("+12.50", within=".ranking")
    assert totals(host) == {"Pepa": "+12.50", "Strýc": "−2.50", "Děda": "−10"}

    host.press("Start the next round now")
    guest.sees("Round 2: you play at table 1")
    host.press("Organise", "Correct a result")
    host.page.get_by_label("Round").select_option("1")
    host.press("Correct (Table 1)")
    fill(host, **{"Pepa": "2,5", "Děda": "0", "/why": MARKUP})
    host.press("Confirm")
    guest.press("Corrections")
    guest.sees(f"Pepa is corrected from +12.50 to +2.50. Reason: {MARKUP}", within=".notes")
    host.press("Organise", "Write to all")
    fill(host, text="Guláš je na stole")
    host.press("Send")
    guest.sees("Guláš je na stole", within=".status")
    host.press("Organise", "Pause the tournament")
    guest.sees("Round 2 of 2, paused")
    host.press("Resume the tournament")
    guest.press("Enter the result of table 1")
    fill(guest, Pepa="−1", Děda="1", Strýc="0")
    guest.press("Confirm")
    guest.sees("Finished")

    guest.go_back()
    guest.press("Menu", "Past tournaments")
    guest.page.get_by_role("button", name=MARKUP).click()
    guest.page.locator("dialog").wait_for(state="detached")
    guest.sees("+1.50", within=".ranking")
    assert totals(guest) == {"Pepa": "+1.50", "Děda": "+1", "Strýc": "−2.50"}
    csv = guest.page.get_by_role("link", name="Standings as CSV").get_attribute("href")
    assert "Pepa" in daemon.fetch(f"/{csv}").body.decode()


def test_an_entrant_is_taken_to_each_table_and_can_read_the_last_bill(visit, daemon):
    terms = "event.rounds=2 event.break=0 event.duplicate=yes match.deals=1"
    organiser, key = announce(daemon, f"voleny {terms}")
    others = enter(daemon, key, ["Ada", "Bob", "Cyril", "Dan", "Eva"])
    visitor = visit("Zita", url=f"{daemon.url}#tournament={key}")
    visitor.press("Enter the tournament")
    visitor.sees("You have entered.")
    visitor.press("Close", "Menu")
    inspector = Inspector(visitor)
    with playing(others):
        visitor.page.evaluate("Object.defineProperty(document, 'hidden', {get: () => window.away})")
        visitor.page.evaluate("away = true")
        organiser.say(f"tournament start {key}")
        visitor.page.wait_for_function("() => document.title === 'Your round begins – marias'")
        visitor.page.evaluate("away = false")
        visitor.sees("Round 1 of 2", within="h1")
        visitor.page.locator("dialog").wait_for(state="detached")
        inspector.examine("a table")
        reload_at_the_standings(visitor)
        visitor.sees("Round 1: you play at table")
        visitor.press("To your table")
        # The bill then stays however slow this machine is.
        visitor.page.evaluate("void (setTimeout = () => 0)")
        visitor.play_until()
        visitor.sees("To your next table")
        inspector.look("the last bill")
        bill = visitor.texts(".bill tr")

        visitor.press("To your next table")
        visitor.sees("Round 2 of 2", within="h1")
        reload_at_the_standings(visitor)
        visitor.press("Last bill")
        assert visitor.texts("dialog .bill tr") == bill != []
        visitor.press("Close", "To your table")
        visitor.play_until()
        visitor.press("Standings")
        visitor.sees("Finished")
    visitor.press("Menu", "Fair deals")
    visitor.page.get_by_text("Other tables play them too").nth(1).wait_for()
    visitor.press("Close", "Your cards")
    visitor.sees("Round 2, deal 1")
    visitor.page.get_by_label("Round").select_option("1")
    visitor.sees("Round 1, deal 1")
    assert len(visitor.texts(".compared tr")) == 2
    inspector.examine("the comparison")
    assert not inspector.faults, "\n".join(inspector.faults)
    visitor.page.locator(".compared tr:not([aria-current]) button").first.click()
    visitor.page.locator(".table.replay").wait_for()
    visitor.press("Close")
    visitor.sees("Round 1, deal 1")


def test_the_next_table_follows_the_bill_by_itself_and_a_player_withdraws(visit, daemon):
    terms = "voleny event.rounds=2 match.deals=1 event.break=600 event.bots=easy"
    organiser, key = announce(daemon, terms)
    visitor = visit("Pepa", url=f"{daemon.url}#tournament={key}")
    visitor.page.clock.install()
    visitor.press("Enter the tournament")
    visitor.sees("You have entered.")
    organiser.say(f"tournament start {key}")
    visitor.play_until()
    organiser.until(r"tournament is \S+ voleny break .*")
    visitor.sees("This table has finished the round.")
    organiser.say(f"tournament start {key}")
    deal = visitor.page.get_by_role("button", name="Deal", exact=True)
    visitor.page.get_by_role("button", name="To your next table").or_(deal).wait_for()
    visitor.page.clock.fast_forward(10_000)
    deal.wait_for()
    visitor.sees("Round 2 of 2", within="h1")
    visitor.page.locator("h1 button").click()
    visitor.press("Withdraw")
    visitor.sees("The rounds that you have played stay.")
    visitor.press("Withdraw")
    visitor.sees("withdrawn", within=".ranking")


def test_every_screen_of_a_tournament_fits_and_has_no_barrier(visit, daemon):
    host = visit(long_name(), locale="de-DE")
    inspector = Inspector(host)
    host.press("Neues Turnier")
    register(host)
    host.page.locator("[name=' name']").fill("Großes Weihnachtsturnier der Freiwilligen Feuerwehr")
    host.fill_in({"event.realCards": "yes"})
    inspector.examine("the form")
    host.press("Anlegen")
    host.page.locator("dialog").wait_for(state="detached")
    host.press("Spieler einladen")
    host.page.locator(".qr svg").wait_for()
    inspector.examine("the invitation")
    key = host.page.locator(".invitation input").input_value().rpartition("=")[2]
    host.page.keyboard.press("Escape")
    enter(daemon, key, [long_name() for _ in range(7)])
    host.page.locator(".entrants li").nth(6).wait_for()
    inspector.examine("the entrants")
    host.page.locator("[data-key=start]").click()
    host.page.locator(".tabs button").nth(1).click()
    host.page.locator(".seating button").first.click()
    for field, amount in zip(
        host.page.locator(".amount input").all(), ("-1234,5", "1234,5", "0", "0"), strict=False
    ):
        field.fill(amount)
    inspector.examine("a result")
    host.page.keyboard.press("Enter")
    host.sees("234,50", within=".seating")
    inspector.examine("the seating")
    host.page.locator(".tabs button").first.click()
    inspector.examine("the standings")
    inspector.open("Leiten")
    inspector.open("Regeln")
    for code, _ in inspector.in_each_language():
        for number, tab in enumerate(host.page.locator(".tabs button").all()):
            tab.click()
            inspector.look(f"tab {number} in {code}", TIGHTEST)
        host.press(_("Organise"))
        inspector.examine(f"organising in {code}", TIGHTEST)
        host.page.keyboard.press("Escape")
    host.go_back()
    host.page.locator(".tournaments").wait_for()
    inspector.examine("the lobby")
    assert not inspector.faults, "\n".join(inspector.faults)
