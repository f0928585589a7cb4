"""The page on a home screen, and behind other tabs."""

import pytest

from harness.daemon import eventually
from marias.text.i18n import LANGUAGES, Locale, _, using_locale
from tests.frontends.browser.company import answer, long_name, table_with_one_free_seat

# A headless tab cannot be hidden, has no loudspeaker and no screen to keep on.
_DEVICE = """() => {
    Object.assign(window, { notes: 0, locks: 0 });
    const frame = requestAnimationFrame;
    window.hide = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        window.requestAnimationFrame = hidden ? (draw) => window.undrawn = draw : frame;
        if (!hidden) window.undrawn?.();
        document.dispatchEvent(new Event("visibilitychange"));
    };
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
    navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
}"""
_NOTIFICATIONS = """async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(it => [it.title, Boolean(it.silent)]);
}"""


def test_it_can_be_installed_under_a_prefix(visit, serve):
    daemon = serve("--web-prefix", "/cards")
    page = visit(url=f"{daemon.url}cards/").page
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = found["manifest"]
    assert manifest["startUrl"] == manifest["scope"] == f"{daemon.url}cards/"
    widths = page.evaluate(
        """(urls) => Promise.all(
            [...urls, document.querySelector("[rel=apple-touch-icon]").href].map(async src => {
                const image = Object.assign(new Image(), { src });
                await image.decode();
                return image.width;
            }))""",
        [icon["url"] for icon in manifest["icons"]],
    )
    assert set(widths) == {192, 512}


def hidden_until_its_turn(visitor, other):
    visitor.page.evaluate(_DEVICE)
    visitor.press("Deal")
    other.until("table ready .*")
    visitor.page.evaluate("hide(true)")
    other.say("game start")
    while (line := other.until(f"game options .*|table turn {visitor.name} .*")).startswith("game"):
        answer(other, line)


@pytest.mark.whole_browser
def test_a_hidden_page_calls_its_player_and_a_shown_one_stays_awake(visit, daemon):
    table, (other,), _spectator = table_with_one_free_seat(daemon, "maumau seats=2", 1)
    visitor = visit(long_name(), f"{daemon.url}#join={table}", permissions=["notifications"])
    page = visitor.page
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    visitor.press("Menu", "Alerts")
    page.get_by_label("Show a notification").check()
    page.wait_for_function("() => localStorage.getItem('marias/notification')")
    visitor.press("Close")
    hidden_until_its_turn(visitor, other)
    eventually(lambda: page.evaluate(_NOTIFICATIONS) == [["Your turn", False]], "a notification")
    assert page.title() == "Your turn – marias"
    assert page.evaluate("[notes, locks]") == [2, 0]
    page.evaluate("hide(false)")
    eventually(lambda: page.evaluate(_NOTIFICATIONS) == [], "its withdrawal")
    assert page.evaluate("locks") == 1


def test_each_alert_can_be_switched_off(visit, daemon):
    table, (other,), _spectator = table_with_one_free_seat(daemon, "maumau seats=2", 1)
    visitor = visit(long_name(), f"{daemon.url}#join={table}")
    page = visitor.page
    visitor.press("Menu", "Alerts")
    for label in ("title", "sound", "screen on"):
        page.get_by_role("checkbox", name=label).uncheck()
    page.evaluate("() => { Notification.requestPermission = async () => 'denied' }")
    page.get_by_label("Show a notification").click()
    visitor.sees("does not allow notifications")
    visitor.press("Close")
    hidden_until_its_turn(visitor, other)
    other.say("chat table hello?")
    page.wait_for_function("() => window.undrawn", polling=20)
    page.evaluate("hide(false)")
    visitor.sees("hello?", ".notices")
    assert visitor.await_turn()
    assert (page.title(), page.evaluate("[notes, locks]")) == ("marias", [0, 0])


def test_the_new_dialogs_fit_in_every_language(inspect, daemon):
    deal = daemon.player(long_name()).play_against_bots("17und4 seats=2", [""])
    inspector = inspect(long_name(), locale="en-GB")
    visitor, page = inspector.visitor, inspector.page
    visitor.sit_with_bots("17 und 4")
    visitor.play_until()
    page.get_by_role("button", name="✓ fair").wait_for()
    for code in LANGUAGES:
        page.locator("header [data-key=menu]").click()
        page.locator("dialog select").first.select_option(code)
        with using_locale(Locale(code)):
            close, alerts, fair = _("Close"), _("Alerts"), _("✓ fair")
            share = _("Share this deal")
        visitor.press(alerts)
        inspector.examine(f"the alerts in {code}")
        visitor.press(close, fair)
        inspector.examine(f"the checks in {code}")
        visitor.goto(f"{daemon.url}#deal={deal}")
        page.locator(".replay").wait_for()
        visitor.press(share)
        page.locator("dialog input").wait_for()
        inspector.examine(f"a deal's link in {code}")
        visitor.press(close, close)
        page.locator(".replay").wait_for(state="detached")
