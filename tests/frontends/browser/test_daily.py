from tests.daily import PASSWORD, played_today
from tests.frontends.browser.company import long_name
from tests.frontends.browser.inspector import TIGHTEST


def test_the_last_deal_of_a_day_its_result_and_a_review(inspect, serve, tmp_path):
    name, rival = long_name(), long_name()
    env = played_today(tmp_path / "data", {name: 5, rival: 6}, registered=[name])
    daemon = serve(folder=tmp_path, env=env)
    inspector = inspect(url=daemon.url)
    visitor, page = inspector.visitor, inspector.page
    page.locator("summary").click()
    page.locator("[type=password]").fill(PASSWORD)
    visitor.enter(name)
    visitor.press("Spiele des Tages")
    visitor.sees("Du hast 5 von 6 Spielen gespielt.")
    assert rival not in page.locator("dialog").inner_text()
    inspector.look("a day that is begun")
    visitor.press("Fortsetzen", "Tisch verlassen", "Fortsetzen")
    page.locator("dialog").wait_for(state="detached")
    page.locator(".answer:enabled").click()
    page.locator(".hand .card").first.wait_for()
    page.locator(".bill").wait_for(state="detached")
    visitor.play_until()
    inspector.look("the last bill")
    visitor.press("Tagesergebnis")
    visitor.sees("Serie: 1 Tag")
    visitor.sees(rival, "dialog")
    inspector.examine("a finished day")
    visitor.press("6. Analyse")
    page.locator("dialog .decisions").wait_for(state="attached")
    page.keyboard.press("Escape")
    visitor.press("Schließen")
    visitor.sees("Serie: 1 Tag")
    page.keyboard.press("Escape")
    for code, _ in inspector.in_each_language():
        visitor.press(_("Daily deals"))
        visitor.sees(rival, "dialog")
        inspector.examine(f"a finished day in {code}", TIGHTEST)
        page.keyboard.press("Escape")
