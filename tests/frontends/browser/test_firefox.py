"""One deal in Firefox, which is driven through WebDriver BiDi."""

import contextlib
import itertools
import json
import shutil
import subprocess

import pytest

from harness.daemon import PATIENCE, eventually
from harness.needs import missing
from tests.frontends.browser.company import LONG_NAME, long_name, playing, table_with_one_free_seat
from tests.frontends.browser.visitor import (
    LAYOUT,
    MOST_CLICKS,
    NEXT_TAP,
    PHONE,
    TAP_CLOCK,
    WITHOUT_PAUSES,
)

# Firefox calls home at every start. These end its background services, and leave it no way to
# look up a name, so that it reaches nothing but the daemon's address.
QUIET = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "ui.prefersReducedMotion": 1,
}
ENTER = "\ue007"


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self.errors = []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.tab = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        outcome = self.call(
            "script.evaluate",
            expression=f"Promise.resolve({call}).then(value => JSON.stringify(value ?? null))",
            target={"context": self.tab},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def type(self, text):
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self._perform("key", keys)

    def click(self, x, y):
        press = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", context=self.tab, actions=[source])


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        missing("no Firefox on the PATH")
    try:
        from websockets.sync.client import connect
    except ImportError:
        missing("websockets is not installed; make test-browser installs it")
    preferences = (f"user_pref({json.dumps(key)}, {json.dumps(on)});" for key, on in QUIET.items())
    (tmp_path / "user.js").write_text("\n".join(preferences))
    flags = ["--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port=0"]
    announced = tmp_path / "WebDriverBiDiServer.json"
    with contextlib.ExitStack() as stack:
        process = stack.enter_context(subprocess.Popen([program, *flags, "about:blank"]))
        stack.callback(process.terminate)
        eventually(lambda: announced.exists() and announced.read_text(), "Firefox")
        port = json.loads(announced.read_text())["ws_port"]
        address = f"ws://127.0.0.1:{port}/session"
        yield Firefox(stack.enter_context(connect(address, proxy=None, open_timeout=PATIENCE)))


def test_a_deal_is_played_on_a_phone_with_everything_in_sight(firefox, daemon):
    table, others, spectator = table_with_one_free_seat(daemon, "voleny seats=3 play=always", 0)
    for script in (TAP_CLOCK, WITHOUT_PAUSES):
        firefox.call("script.addPreloadScript", functionDeclaration=f"() => {{{script}}}")
    firefox.call("browsingContext.setViewport", context=firefox.tab, viewport=PHONE)
    link = f"{daemon.url}#join={table}"
    firefox.call("browsingContext.navigate", context=firefox.tab, url=link, wait="complete")
    eventually(lambda: firefox.run("() => document.activeElement.name"), "the name's field")
    firefox.type((name := long_name()) + ENTER)
    with playing(others):
        for _ in range(MOST_CLICKS):
            spot = eventually(lambda: firefox.run(NEXT_TAP, 0), "a question")
            assert firefox.run(LAYOUT, [LONG_NAME]) == []
            if spot["over"]:
                break
            firefox.click(*spot["at"])
    paid = dict(word.split(":") for word in spectator.until("table paid .*").split()[3:])
    bill = firefox.run("() => document.querySelector('.payments').textContent")
    assert f"{name}{int(paid[name]):+}" in bill.replace("−", "-")
    assert sum(line.startswith(f"ginf {name} put ") for line in spectator.heard) == 10
    assert firefox.errors == []
