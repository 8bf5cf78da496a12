"""Compares a site's size and fill rates with the baseline, and adds the sound ones to it."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from shopcrawl.base.messages import Message, message, plural
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.sites import Site
from shopcrawl.monitoring.health.recataloguing import Recataloguing
from shopcrawl.store.watch.alerts import Alert, Trouble
from shopcrawl.store.watch.baselines import Baseline, Count
from shopcrawl.store.watch.figures import MEASURES, Figures

KEPT_SHARE = 0.8
FEWEST_LOST = 3


def size_alerts(domain: str, figures: Figures, baseline: Baseline, since: datetime | None) -> Iterator[Alert]:
    """`since` is the end of the previous crawl that covered the site; several runs may have shared this one."""
    kinds = figures.pages(since)
    sizes = {"products": kinds.get(Kind.PRODUCT, 0), "pages": sum(kinds.values())}
    for figure, size in sizes.items():
        normal = max((each.found for each in baseline.counts.get(figure, ())), default=0)
        if _has_dropped(size, normal) or size == 0 < normal:
            example = figures.lost_page(since, product=figure == "products")
            yield Alert(domain, Trouble.SHRANK, _shrunk(figure, normal, size), url=example)
            return
    for figure, size in sizes.items():
        baseline.remember(figure, Count(size, size))


def fill_alerts(
    site: Site, figures: Figures, baseline: Baseline, change: Recataloguing | None = None
) -> Iterator[Alert]:
    products, filled, catalog = figures.products(), figures.filled(), site.catalog
    for key in catalog.parameter_keys:
        categories = [each for each in products if each in catalog.categories and key in catalog.parameters(each)]
        # Values stay stored on pages whose category has lost the parameter, and must not be counted.
        found = sum((Counter(filled.get((each, key))) for each in categories), Counter[str]())
        among = sum(products[each] for each in categories)
        measures = [each for each in MEASURES if each != "ruled" or site.file.rules.get(key)]
        counts = {measure: Count(found[measure], among) for measure in measures}
        alerts = []
        for measure, count in counts.items():
            figure, were_there = f"{key}/{measure}", measure == "ruled" or bool(found["missing"])
            normal = _normal(baseline.counts.get(figure, []), among)
            if change and _is_unfilled(count.found, normal, were_there=were_there):
                lost = change.real_losses(figures, key, measure, categories)
                if lost is not None and count.found + lost < normal:
                    # What the catalog has changed is the new normal.
                    normal = count.found + lost
                    baseline.counts[figure] = [Count(normal, among)]
            if _is_unfilled(count.found, normal, were_there=were_there):
                example = figures.unfilled_page(key, measure, categories)
                alerts.append(Alert(site.domain, Trouble.FILL, _unfilled(measure, count, normal), key, example))
        yield from alerts[:1]
        if not alerts:
            for measure, count in counts.items():
                if count.found:
                    baseline.remember(f"{key}/{measure}", count)


def forget(baseline: Baseline, alert: Alert) -> None:
    """Drops the earlier figures that raised the alert, once a person has accepted the change."""
    for figure in ("products", "pages") if alert.kind == Trouble.SHRANK else ():
        baseline.counts.pop(figure, None)
    for measure in MEASURES if alert.kind == Trouble.FILL else ():
        baseline.counts.pop(f"{alert.parameter}/{measure}", None)


def _shrunk(figure: str, before: int, now: int) -> Message:
    if figure == "products":
        return message(
            "alert.fewer_products", "the site has shrunk from {before} products to {now}", before=before, now=now
        )
    return message("alert.fewer_pages", "the site has shrunk from {before} pages to {now}", before=before, now=now)


def _unfilled(measure: str, count: Count, normal: float) -> Message:
    products = plural(
        "alert.of_products", "{found} of {n} products", "{found} of {n} products", n=count.among, found=count.found
    )
    figures = {"products": products, "percent": round(100 * normal / count.among)}
    if measure == "sure":
        return message("alert.fewer_sure", "found with no doubt on {products}; it used to be {percent}%", **figures)
    if measure == "ruled":
        return message("alert.fewer_ruled", "found by its rules on {products}; it used to be {percent}%", **figures)
    return message("alert.fewer_found", "found on {products}; it used to be {percent}%", **figures)


def _normal(earlier: list[Count], among: int) -> float:
    """How many of today's products should have the value. A rate of far fewer pages says nothing of the others."""
    # Stored figures may count values outside the parameter's categories, and so more values than products.
    earlier = [each for each in earlier if 0 < each.found <= each.among]
    expected = (each.found * among / each.among if among <= 2 * each.among else each.found for each in earlier)
    return min(among, max(expected, default=0))


def _is_unfilled(count: int, normal: float, *, were_there: bool) -> bool:
    return (count == 0 and normal >= 1 and were_there) or _has_dropped(count, normal)


def _has_dropped(count: int, normal: float) -> bool:
    return count < normal * KEPT_SHARE and normal - count >= FEWEST_LOST
