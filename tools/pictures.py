"""Draws docs/pictures from the real terminal client and the real page, in one prepared deal."""

import base64
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import ViewportSize, sync_playwright

from harness.needs import find_chromium
from harness.prepared import TO_THE_LEAD, Company, Neighbours, prepared_daemon
from harness.terminal import Terminal
from harness.web import WebDaemon
from tools.svg import svg_of

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
_TITLE = "A deal of volený Mariáš in the terminal client"
_NAMES = ("Jiří", "Ana", "Greta")
_MOVES = (
    *TO_THE_LEAD,
    *((0, "put cervene:kral"), (1, "put cervene:8"), (2, "put cervene:spodek")),
    *((0, "put zaludy:7"), (1, "put zaludy:10"), (2, "put zaludy:spodek")),
    *((1, "put zaludy:9"), (2, "put zaludy:svrsek"), (0, "put zaludy:8")),
    *((2, "put zelene:spodek"), (0, "put zelene:eso")),
)
_PROMPT = "Your turn: play a card."
_PHONE: ViewportSize = {"width": 360, "height": 640}
_WITHOUT_PAUSES = "localStorage.setItem('marias/pace', '0')"
_KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); window.socket = this; }
}"""


def terminal_picture(home: Path) -> tuple[str, str]:
    """As SVG and as text."""
    with (
        prepared_daemon(home) as daemon,
        Terminal(home, "connect", f"localhost:{daemon.port}", "--name", "Ana") as ana,
    ):
        ana.see("as Ana.")
        company = Company(daemon, ana, *_NAMES)
        company.deal()
        company.play(*_MOVES)
        # The chat pushes out the greeting, whose port is another each time.
        company.first.say("chat table Forty! Do you still like your flek?")
        ana.see("your flek?")
        company.last.say("chat table We have seen worse.")
        ana.see("seen worse.", _PROMPT)
        ana.pump(0.3)
        return svg_of(ana.screen, _TITLE), "".join(f"{row.rstrip()}\n" for row in ana.rows)


def phone_picture(home: Path, chromium: str) -> bytes:
    """As WebP, which is a fraction of a PNG's size."""
    with prepared_daemon(home, WebDaemon) as daemon, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(
            viewport=_PHONE,
            has_touch=True,
            locale="en-GB",
            reduced_motion="reduce",
        )
        page.add_init_script(f"{_WITHOUT_PAUSES}; {_KEEP_SOCKET}")
        page.goto(daemon.url)
        page.get_by_label("Your name").fill("Ana")
        page.keyboard.press("Enter")
        page.locator(".games").wait_for()
        neighbours = Neighbours(
            daemon, lambda line: page.evaluate("line => socket.send(line)", line), *_NAMES
        )
        neighbours.deal()
        neighbours.play(*_MOVES)
        page.locator(".prompt", has_text=_PROMPT).wait_for()
        # Enter was pressed, so the page shows the keyboard's focus, as it would not on a phone.
        page.evaluate("document.activeElement.blur()")
        whole = {"x": 0, "y": 0, **_PHONE, "scale": 1.5}
        shot = page.context.new_cdp_session(page).send(
            "Page.captureScreenshot", {"format": "webp", "quality": 85, "clip": whole}
        )
        return base64.b64decode(shot["data"])


def main() -> None:
    chromium = find_chromium() or sys.exit("No Chromium is on the PATH or in MARIAS_CHROMIUM.")
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        picture, text = terminal_picture(Path(one))
        phone = phone_picture(Path(other), chromium)
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "table.svg").write_text(picture, "utf-8")
    (FOLDER / "table.txt").write_text(text, "utf-8")
    (FOLDER / "phone.webp").write_bytes(phone)


if __name__ == "__main__":
    main()
