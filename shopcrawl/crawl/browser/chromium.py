"""Finds Chromium, and gives the settings that start it cut off from the network."""

import os
import shutil
from importlib.util import find_spec
from typing import Any

from scrapy.settings import BaseSettings

from shopcrawl.base.errors import InputError, how_to_install

CHROMIUM_SETTING = "SHOPCRAWL_CHROMIUM"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FLAGS = [
    # Also for addresses in digits. It stops what Playwright cannot intercept: WebSockets, prefetches and pop-ups.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy",
    "--disable-quic",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]


def browser_settings(settings: BaseSettings) -> dict[str, Any]:
    if not find_spec("scrapy_playwright"):
        raise InputError("'render: true' needs scrapy-playwright" + how_to_install("shopcrawl[render]"))
    given = settings.getdict("PLAYWRIGHT_LAUNCH_OPTIONS")
    options = {
        "executable_path": _chromium(settings),
        # Playwright turns the sandbox off for everyone, though only root cannot have it.
        "chromium_sandbox": not (hasattr(os, "geteuid") and os.geteuid() == 0),
        # The crawl closes the browser, once it has finished its pages.
        "handle_sigint": False,
        "handle_sigterm": False,
    }
    return {
        "PLAYWRIGHT_LAUNCH_OPTIONS": options | given | {"args": [*given.get("args", ()), *_FLAGS]},
        # The handler keeps the time.
        "PLAYWRIGHT_DEFAULT_NAVIGATION_TIMEOUT": 0,
    }


def _chromium(settings: BaseSettings) -> str:
    named = settings.get(CHROMIUM_SETTING) or os.environ.get(CHROMIUM_SETTING)
    if path := next(filter(None, map(shutil.which, [named] if named else _NAMES)), None):
        return str(path)
    if named:
        raise InputError(f"{CHROMIUM_SETTING} names {named}, which is no program")
    raise InputError(f"'render: true' needs Chromium; install it (apt install chromium), or set {CHROMIUM_SETTING}")
