"""Alerts on rivals' prices that have dropped, each once.

A drop is measured from an offer's mark, which moves with every rise and with every drop that was told.
So small steps down add up, and a drop that a killed crawl has stored is found by the next one.
"""

from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

import sqlalchemy as sa

from shopcrawl.base.errors import FileError
from shopcrawl.base.messages import as_message, message, plural
from shopcrawl.monitoring.health.webhook import send_alerts
from shopcrawl.shop.prices.comparing import OUT_OF_STOCK, is_rival
from shopcrawl.shop.prices.settings import PriceSettings, load_settings
from shopcrawl.store.database import Database, upsert
from shopcrawl.store.models import pages, runs
from shopcrawl.store.prices.offers import marked_offers, product_chunks
from shopcrawl.store.prices.tables import marks
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.watch.alerts import Alert, Trouble, add_alert, close_alerts, open_alerts, replace_alerts
from shopcrawl.store.watch.suspects import amount
from shopcrawl.workspace import Workspace

MOST_TOLD = 20
"""Of one crawl's drops. A sale across a whole shop must not bury the webhook's channel."""
_NEWS_FOR = timedelta(days=1)


class Drop(NamedTuple):
    percent: Decimal
    product: Row
    offer: Row


def check_prices(
    database: Database, workspace: Workspace, domain: str, run_id: int, webhook: str | None, *, quiet: bool
) -> list[Alert]:
    """After a run's pages are matched. Returns the new alerts. `quiet` is for pages that were only read anew."""
    try:
        settings, faults = load_settings(workspace), []
    except FileError as fault:
        settings, faults = PriceSettings(), [Alert(domain, Trouble.PRICE_FILE, as_message(fault))]
    with database.reading() as connection:
        drops, moved = _drops(connection, settings, domain, run_id)
    told = [] if quiet else _alerts(domain, drops)
    with database.writing() as connection:
        replace_alerts(connection, domain, [Trouble.PRICE_FILE], faults)
        earlier = (each for each in open_alerts(connection, domain) if each.kind == Trouble.PRICE_DROP)
        old = datetime.now(UTC) - _NEWS_FOR
        close_alerts(connection, [each for each in earlier if each.raised_at and each.raised_at < old])
        if not settings.alert_drop and not faults:
            own = sa.exists().where(pages.c.id == marks.c.page_id, pages.c.domain == domain)
            connection.execute(sa.delete(marks).where(own))
        upsert(connection, marks, ["page_id"], [{"page_id": key, "since": since} for key, since in moved.items()])
        for alert in told:
            add_alert(connection, alert)
    if told or faults:
        send_alerts(database, domain, webhook)
    return [*faults, *told]


def _drops(
    connection: sa.Connection, settings: PriceSettings, domain: str, run_id: int
) -> tuple[list[Drop], dict[int, datetime]]:
    """The drops, and the marks that move."""
    drops: list[Drop] = []
    moved: dict[int, datetime] = {}
    if not settings.alert_drop:
        return drops, moved
    started_at = connection.execute(sa.select(runs.c.started_at).where(runs.c.id == run_id)).scalar_one()
    for products in product_chunks(connection):
        found = marked_offers(connection, products, domain, started_at)
        for offer in (offer for offers in found.values() for offer in offers):
            product, percent = products[offer.product_id], _fall(offer)
            is_on_sale = bool(offer.price) and offer.availability != OUT_OF_STOCK
            has_dropped = is_on_sale and percent >= settings.alert_drop
            if has_dropped and is_rival(offer, product.fields, settings):
                drops.append(Drop(percent, product, offer))
            mark = offer.since if has_dropped or (is_on_sale and percent <= 0) else offer.old_since
            if mark and mark != offer.mark:
                moved[offer.id] = mark
    return drops, moved


def _fall(offer: Row) -> Decimal:
    """In percent of the marked price; 0 where the two cannot be compared."""
    if offer.price is None or not offer.old_price or offer.currency != offer.old_currency:
        return Decimal(0)
    return Decimal(100 * (offer.old_price - offer.price) / offer.old_price)


def _alerts(domain: str, drops: list[Drop]) -> list[Alert]:
    alerts = []
    for percent, product, offer in sorted(drops, key=lambda drop: (-drop.percent, drop.product.code))[:MOST_TOLD]:
        text = message(
            "prices.dropped",
            "the price of {code} {name} has dropped by {percent} %, from {old} to {new}",
            code=product.code,
            name=(product.name or "")[:80],
            percent=round(percent, 1),
            old=amount(offer.old_price, offer.currency),
            new=amount(offer.price, offer.currency),
        )
        alerts.append(Alert(domain, Trouble.PRICE_DROP, text, url=offer.url))
    if (rest := len(drops) - MOST_TOLD) > 0:
        text = plural("prices.more_dropped", "{n} more price has dropped", "{n} more prices have dropped", n=rest)
        alerts.append(Alert(domain, Trouble.PRICE_DROP, text))
    return alerts
