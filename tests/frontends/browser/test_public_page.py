"""A tournament's public page, as a projector shows it."""


def test_the_page_follows_the_tournament_and_fits_the_screen(daemon, visit):
    host = daemon.player("Projectionist")
    host.say("account register a-long-secret")
    host.say("tournament create voleny event.realCards=yes event.private=yes match.minutes=40")
    key = host.until("tournament created .*").split()[-1]
    host.say(*(f"tournament enter {key} Player{number}" for number in range(30)))
    host.until(f"tournament is {key} voleny entering no 0 4 -1 30 .*")

    visitor = visit(url=f"{daemon.url}tournament/{key}", viewport={"width": 1280, "height": 720})
    page = visitor.page
    page.clock.install()
    page.reload()
    assert page.locator("#invitation img").evaluate("code => code.decode().then(() => true)")

    host.say(f"tournament start {key}")
    page.locator("#seating li").nth(9).wait_for()
    assert page.locator("tbody tr").count() == 30
    assert page.evaluate("document.documentElement.scrollHeight") == 720
    visitor.sees("39:", within="#clock")

    page.clock.fast_forward(8000)
    page.wait_for_function("() => document.getElementById('standings').scrollTop > 0")
