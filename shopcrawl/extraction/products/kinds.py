"""Whether a page shows one product, many, an event or something else."""

from shopcrawl.base.locales import fold
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Page, PageError
from shopcrawl.extraction.products.buttons import buy_buttons
from shopcrawl.extraction.products.datasheets import is_datasheet
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.kind_signs import (
    FEWEST_TILES,
    OPENING,
    has_code,
    kind_features,
    plain_stock,
    sorting_controls,
    tiles_of,
)
from shopcrawl.extraction.products.notices import (
    LONGEST_NOTICE,
    has_model_number,
    has_notice,
    is_in_address,
    prints_address,
)
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.price_doubts import is_on_request
from shopcrawl.extraction.products.roles import Role
from shopcrawl.extraction.products.series import find_models
from shopcrawl.extraction.products.shown import PLAUSIBLE, shown_prices
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.trained import trained
from shopcrawl.extraction.values.dates import find_dates

_AGAINST_SERIES = ("sorting", "service_heading", "declared_event", "declared_article")


def classify(page: Page) -> Kind:
    """A product page offers one product; a listing shows many; an event page announces one event or a programme."""
    try:
        if page.is_pdf:
            return Kind.PRODUCT if is_datasheet(page) else Kind.OTHER
        signs = page.once(kind_features)
        if (trained("kind").score(signs) > 0 or _shows_series(page)) and not is_missing(page):
            return Kind.PRODUCT
    except PageError:
        return Kind.OTHER
    is_sorted = bool(tiles_of(page) and signs["sorting"])
    if signs["declared_event"] and not (signs["tiles_lead"] or is_sorted):
        return Kind.EVENT
    if _is_listing(page, is_sorted=is_sorted):
        return Kind.LISTING
    return Kind.EVENT if _announces_event(page) else Kind.OTHER


def is_missing(page: Page) -> bool:
    """Whether the page only says that its product is not there: a "404" that the server sent as a good page."""
    if page.once(has_notice):
        return not (_is_declared_by_name(page) or has_code(page) or len(page.once(find_rows)) >= 3)
    return page.once(_shows_only_others)


def _shows_only_others(page: Page) -> bool:
    """In any language: a heading that is not the address's product, with nothing under it but a few tips."""
    subject = page.once(Subject)
    if has_model_number(subject.name) or is_in_address(page.name, page.url) or prints_address(page.title, page.url):
        return False
    shown, others = page.once(shown_prices), tiles_of(page)
    if not others or min(others) - subject.offset > LONGEST_NOTICE:
        return False
    own_price = any(each.role not in (Role.FOREIGN, Role.FEE) and each.score >= PLAUSIBLE for each in shown)
    if own_price or page.once(Declared).has_product:
        return False
    return not (is_on_request(page) or plain_stock(page) == "InStock" or has_code(page) or page.once(find_rows))


def _is_declared_by_name(page: Page) -> bool:
    """A book may be called "Not Found"; but templates also print an empty product's markup on their error pages."""
    offers = (offer for source in page.once(Declared).sources for offer in source)
    return any(offer.amounts and offer.name and words_of(offer.name) == words_of(page.name) for offer in offers)


def _shows_series(page: Page) -> bool:
    """A maker's page may have no offer at all, only a table of its models."""
    return not any(page.once(kind_features)[name] for name in _AGAINST_SERIES) and bool(page.once(find_models))


def _is_listing(page: Page, *, is_sorted: bool) -> bool:
    subject = page.once(Subject)
    if len(tiles_of(page)) >= 2 or page.once(Declared).count >= FEWEST_TILES:
        return is_sorted or bool(page.once(buy_buttons)) or not _announces_event(page)
    return sorting_controls(page, subject.start, subject.end) >= 2


def _announces_event(page: Page) -> bool:
    """Whether dates stand near the top, with several words about events or with one and a time of day."""
    subject, visible = page.once(Subject), page.visible
    start, end = max(subject.offset - 200, 0), subject.offset + 2 * OPENING
    words = {found[0] for found in pattern("<<events>>").finditer(f"{fold(page.title)} {visible.folded[start:end]}")}
    if not words:
        return False
    dates = find_dates(visible.text[start:end], lang=page.language)
    return bool(dates) and len(words) + any(each.time for each in dates) + (len(dates) >= 4) >= 2
