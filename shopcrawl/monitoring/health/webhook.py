"""Posts each alert until the webhook has taken it once."""

import json
import logging
import os
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from shopcrawl.store.database import Database
from shopcrawl.store.watch.alerts import Alert, mark_sent, unsent_alerts

WEBHOOK_SETTING = "SHOPCRAWL_WEBHOOK_URL"
_SECONDS = 10
# Chats read `text` as markup, in which a page could mention everyone or hide a link.
_INERT = str.maketrans({"<": "‹", ">": "›", "@": "＠", "[": "［", "]": "］"})

logger = logging.getLogger(__name__)


class _NoRedirects(HTTPRedirectHandler):
    """urllib would follow with a GET and no body, and report success."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def send_alerts(database: Database, domain: str, url: str | None = None) -> bool:
    """Posts the domain's unsent alerts, and says whether none is left. `url` defaults to the environment's."""
    url = (url or os.environ.get(WEBHOOK_SETTING, "")).strip()
    if not url:
        return True
    with database.reading() as connection:
        alerts = unsent_alerts(connection, domain)
    if not alerts:
        return True
    if cause := _post(url, alerts):
        logger.warning("%s: alerts were not sent to %s, and will be tried again: %s", domain, WEBHOOK_SETTING, cause)
        return False
    with database.writing() as connection:
        mark_sent(connection, alerts)
    return True


def _post(url: str, alerts: list[Alert]) -> str | None:
    """Returns the cause of a failure. The address is a secret, so errors that may quote it are not passed on."""
    if not url.lower().startswith(("http://", "https://")):
        return "the address must start with https:// or http://"
    text = "\n".join(f"{alert}{' (over by now)' * bool(alert.closed_at)}" for alert in alerts).translate(_INERT)
    body = json.dumps({"text": text, "alerts": [alert.plain() for alert in alerts]}).encode()
    try:
        request = Request(url, body, {"Content-Type": "application/json", "User-Agent": "shopcrawl"})
        build_opener(_NoRedirects).open(request, timeout=_SECONDS).close()
    except HTTPError as error:
        error.close()
        return f"HTTP {error.code}"
    except URLError as error:
        return str(error.reason)
    except (OSError, HTTPException, ValueError) as error:
        return type(error).__name__
    return None
