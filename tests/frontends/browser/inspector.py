"""Looks at a page in every size. With MARIAS_SCREENSHOTS set to a folder, each view is saved."""

import base64
import itertools
import os
from pathlib import Path

from marias.text.catalogues import LANGUAGES, translations
from tests.frontends.browser.company import LONG_NAME
from tests.frontends.browser.visitor import LAYOUT, MOST_CLICKS

SMALLEST, KEYBOARD_UP = (320, 568), (360, 300)
SIZES = [(360, 640), (568, 320), (844, 390), (1280, 720), SMALLEST]
ROOMY = [(412, 840), (1920, 1080)]
TIGHTEST = [(568, 320), SMALLEST]
_SHOTS = itertools.count()


class Inspector:
    """Looks at one page in every size, and collects what is wrong."""

    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.faults = []
        self._devtools = self.page.context.new_cdp_session(self.page)

    def look(self, what, sizes=SIZES):
        self.visitor.await_frame()
        number = next(_SHOTS)
        for width, height in sizes:
            found = self._faults_at(width, height)
            self.faults += [f"{what} at {width}×{height}: {fault}" for fault in found]
            if folder := os.environ.get("MARIAS_SCREENSHOTS"):
                name = f"{number:03}-{width}x{height}.png"
                picture = self._devtools.send("Page.captureScreenshot")["data"]
                Path(folder, name).write_bytes(base64.b64decode(picture))

    def _faults_at(self, width, height):
        # Playwright's own resizing waits for the window to be painted, which takes far longer.
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self._devtools.send("Emulation.setDeviceMetricsOverride", size)
        check = f"[innerWidth, innerHeight, ...({LAYOUT})({[LONG_NAME]})]"
        reply = self._devtools.send(
            "Runtime.evaluate", {"expression": check, "returnByValue": True}
        )
        assert reply["result"].get("value", [])[:2] == [width, height], reply
        return reply["result"]["value"][2:]

    def in_each_language(self):
        """Switches the page to each in turn, and yields its code and its `gettext`."""
        for code in LANGUAGES:
            self.visitor.speak(code)
            yield code, translations(code).gettext

    def examine(self, what, sizes=SIZES):
        """Its layout, and what a screen reader or weak eyes would meet."""
        self.look(what, sizes)
        self.faults += [f"{what}: {barrier}" for barrier in self.visitor.barriers()]

    def play(self, button):
        """Plays a deal to its bill, and looks at each kind of question once."""
        phases = set()
        for _ in range(MOST_CLICKS):
            if (tap := self.visitor.next_tap(button))["over"]:
                break
            if tap["phase"] in phases:
                self.page.mouse.click(*tap["at"])
            else:
                phases.add(tap["phase"])
                self.look(tap["phase"])

    def open(self, *labels):
        self.visitor.press(*labels)
        self.page.locator("dialog[open] .body :is(button, p, td, dd, select)").locator(
            "visible=true"
        ).first.wait_for()
        self.visitor.unfold()
        self.look(labels[-1])
        self.page.keyboard.press("Escape")
