"""Back, Forward, a reload, and links to deals."""

from tests.frontends.browser.company import long_name, open_table


def at(visitor, address):
    visitor.page.wait_for_function(
        "address => new RegExp(`^${address}$`).test(location.hash)", arg=address
    )


def test_a_table_is_left_by_back_and_taken_again_by_forward(visit, daemon):
    host = daemon.player(long_name())
    table = open_table(host, "voleny seats=3")
    visitor = visit(long_name(), f"{daemon.url}#JOIN={table.upper()},")
    at(visitor, f"#table={table}")
    visitor.reload()
    visitor.sees(host.name, ".plate")
    visitor.go_back()
    visitor.sees("Quick match")
    at(visitor, "")
    visitor.go_forward()
    visitor.sees(host.name, ".plate")
    # The address bar serves as an invitation too.
    friend = visit(url=visitor.page.url)
    friend.sees("You are invited to a table")
    friend.enter(long_name()).sees(visitor.name, ".plate")


def test_listings_outlast_a_reload_and_return_by_forward(visit):
    visitor = visit("Žofie Nová")
    for labels, address, title in [
        (["Menu", "My deals"], "#deals=%C5%BDofie_Nov%C3%A1", "Deals of Žofie_Nová"),
        (["Menu", "Past tournaments"], "#tournaments", "Past tournaments"),
        (["Daily deals"], r"#daily=\w+&day=[\d-]+", "Daily deals"),
    ]:
        visitor.press(*labels)
        at(visitor, address)
        visitor.reload()
        visitor.sees(title, "dialog")
        visitor.go_back()
        visitor.page.locator("dialog").wait_for(state="detached")
        visitor.go_forward()
        visitor.sees(title, "dialog")
        visitor.press("Close")
        at(visitor, "")


def test_a_shared_link_opens_the_replay_at_its_move_without_a_name(visit, daemon):
    deal = daemon.player(long_name()).play_against_bots("17und4 seats=2", [""])
    sender = visit(long_name())
    sender.goto(f"{daemon.url}#deal={deal}")
    sender.press("Forward")
    sender.sees("Step 2 of")
    sender.press("Share this deal")
    link = sender.page.get_by_label("This link opens").input_value()
    assert link == f"{daemon.url}#deal={deal}&step=2"

    reader = visit(url=link)
    reader.sees("Step 2 of")
    assert reader.cards(".replay") == sender.cards(".replay") != []
    reader.page.evaluate("sockets.forEach(socket => socket.close())")
    reader.page.wait_for_function("() => sockets.every(it => it.readyState === it.CLOSED)")
    reader.press("Back")
    reader.sees("Step 1 of")
    reader.go_back()
    reader.sees("Your name")


def test_a_private_deal_has_no_link_and_opens_for_nobody_else(visit, daemon):
    player = visit(long_name())
    player.sit_with_bots("17 und 4", private="yes")
    player.play_until()
    player.press("Replay", "Share this deal")
    player.sees("This deal cannot be shared. Only its players may see this deal.")
    assert not player.page.locator("dialog input").count()

    reader = visit(url=player.page.url)
    reader.sees("Only its players may see this deal.", "dialog")
    reader.goto(f"{daemon.url}#deal=%20&step=-1")
    reader.sees("There is no such deal.", "dialog")
    reader.goto(f"{daemon.url}#constructor=%")
    at(reader, "#?")
