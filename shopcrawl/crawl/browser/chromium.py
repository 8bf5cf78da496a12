"""Finds Chromium, and gives the settings that start it cut off from the network."""

import os
import shutil
from importlib.util import find_spec
from typing import Any

from scrapy.settings import BaseSettings

from shopcrawl.base.errors import InputError, how_to_install
from shopcrawl.base.messages import message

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
        hint = how_to_install("shopcrawl[render]")
        raise InputError(message("render.no_playwright", "'render: true' needs scrapy-playwright{hint}", hint=hint))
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
        # RenderHandler has a timeout of its own.
        "PLAYWRIGHT_DEFAULT_NAVIGATION_TIMEOUT": 0,
    }


def _chromium(settings: BaseSettings) -> str:
    named = settings.get(CHROMIUM_SETTING) or os.environ.get(CHROMIUM_SETTING)
    if path := next(filter(None, map(shutil.which, [named] if named else _NAMES)), None):
        return str(path)
    if named:
        raise InputError(
            message(
                "render.no_program", "{setting} names {name}, which is no program", setting=CHROMIUM_SETTING, name=named
            )
        )
    raise InputError(
        message(
            "render.no_chromium",
            "'render: true' needs Chromium; install it (apt install chromium), or set {setting}",
            setting=CHROMIUM_SETTING,
        )
    )
