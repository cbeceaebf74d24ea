"""The system's Chromium, for the web page's benchmark and tests."""

import shutil
from contextlib import contextmanager

CHROMIUM = shutil.which("chromium")
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {
    "viewport": {"width": 390, "height": 700},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu", *_OFFLINE]
        )
        yield browser
        browser.close()
