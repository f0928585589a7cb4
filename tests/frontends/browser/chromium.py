"""Starting Chromium for tests."""

import contextlib
import functools
import os
import shutil

from harness.needs import find_chromium, missing

QUIET = ["--disable-gpu", "--disable-quic", "--disable-sync"]
# Under this name the server is not on localhost to the browser, which withholds much on plain HTTP.
# No other name leads anywhere.
NAMES = "--host-resolver-rules=MAP club.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
UNWANTED_FEATURES = [
    # Each starts a process for every window, and together they cost more than the page does.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's own, which has these.
    *("AimEnabled", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"),
    *("HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay", "MediaRouter"),
    *("NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
]


@contextlib.contextmanager
def launching():
    """Gives a function that returns a browser, which it starts at the first call."""
    if (chromium := find_chromium()) is None:
        missing("no Chromium on the PATH or in MARIAS_CHROMIUM")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("Playwright is not installed; make test-browser installs it")
    # The headless shell takes a quarter less CPU than the whole browser, but shows no notification.
    shell = "MARIAS_CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    flags = [*QUIET, NAMES, f"--disable-features={','.join(UNWANTED_FEATURES)}"]
    with sync_playwright() as playwright:
        start = functools.cache(functools.partial(playwright.chromium.launch, args=flags))
        yield lambda whole=False: start(executable_path=shell if shell and not whole else chromium)
