"""Loads what proposals rest on: a sample of the crawled items, and the shop's own attributes."""

import re
from collections.abc import Sequence
from itertools import groupby

import sqlalchemy as sa

from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.entries import as_entry
from shopcrawl.extraction.sites.rows import gather_rows
from shopcrawl.extraction.sites.trail import category_steps
from shopcrawl.extraction.vocabulary.kinds import goods_of_trail, kind_name
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.formats.texts import name_key
from shopcrawl.shop.proposals.model import Item, Place
from shopcrawl.shop.wording import recased
from shopcrawl.store import Store
from shopcrawl.store.rows import load_rows
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.products import Product, load_products
from shopcrawl.store.shop.survey import SurveyedItem
from shopcrawl.store.shop.tables import products
from shopcrawl.store.shop.visibility import Choice, load_choices

_MOST_PARSED = 100
_TRIES_FOR_TRAIL = 5
_MOST_NEW_LEVELS = 4
_BETWEEN_LEVELS = re.compile(r"[|>»›/]")
_SECOND_PATH = re.compile(r"(?<!\\)[,;]")


def products_of(connection: sa.Connection, items: Sequence[SurveyedItem]) -> dict[int, Product]:
    ids = {each.product_id for each in items if each.product_id}
    return {each.id: each for some in chunks(ids) for each in load_products(connection, products.c.id.in_(some))}


def own_items(connection: sa.Connection, own: Sequence[Product], categories: Categories) -> list[Item]:
    """A parameter is published, so a column that was made private is left out."""
    private = {name_key(name) for name, choice in load_choices(connection).items() if choice is Choice.PRIVATE}
    items = []
    for product in own:
        public = (each for each in product.attributes if name_key(each["name"]) not in private)
        rows = [(recased(each["name"]), ", ".join(each["values"]), ()) for each in public]
        items.append(Item(None, None, product.id, None, product.category, [*rows], place_of(product, categories)))
    return items


def place_of(product: Product, categories: Categories) -> Place:
    """Its category, and the levels of the shop's own path that go deeper."""
    path = product.shop_category or ""
    levels = _BETWEEN_LEVELS.split(_SECOND_PATH.split(path)[0] if _BETWEEN_LEVELS.search(path) else path)
    names = [name for each in levels if (name := " ".join(each.replace("\\", "").split()))]
    if categories.named(path) != product.category:
        return Place(product.category)  # Its pages have placed it deeper than its path does.
    known = [number for number, name in enumerate(names, 1) if categories.named(name)]
    new = names[max(known, default=len(names) if product.category else 0) :]
    # A number is the platform's id of a category, and no name.
    return Place(product.category, tuple(each for each in new if not each.isdigit())[:_MOST_NEW_LEVELS])


def crawled_items(
    store: Store, sites: dict[str, Site], surveyed: Sequence[SurveyedItem], own: dict[int, Product], language: str
) -> list[Item]:
    with store.database.reading() as connection:
        kept = load_rows(connection, (each.id for each in surveyed))
    items: list[Item] = []
    for domain, group in groupby(sorted(surveyed, key=lambda each: each.domain), lambda each: each.domain):
        if site := sites.get(domain):
            categories, pairs = Categories(site.catalog), []
            for each in group:
                rows = [(row.label, row.value, row.sections) for row in kept.get(each.id, ()) if not row.in_doubt]
                place = place_of(own[each.product_id], categories) if each.product_id in own else Place()
                category = place.category or (each.category if each.category in site.catalog.categories else None)
                place = Place(category, place.new if category == place.category else ())
                pairs.append((each, Item(domain, each.url, each.product_id, each.language, category, rows, place)))
            _read_snapshots(store, site, pairs, language)
            items += (item for _, item in pairs)
    return items


def _read_snapshots(store: Store, site: Site, pairs: list[tuple[SurveyedItem, Item]], language: str) -> None:
    """Some pages are parsed: for rows where an earlier release kept none, and for the trail of what has no place."""
    lacks_rows = not any(item.rows for _, item in pairs)
    due: dict[str, list[tuple[SurveyedItem, Item]]] = {}
    for pair in (pair for pair in pairs if lacks_rows or pair[1].place == Place()):
        due.setdefault(pair[0].url, []).append(pair)
    urls, has_trails = list(due)[:: len(due) // _MOST_PARSED + 1], False
    for number, stored in enumerate(store.stored_pages(site.domain, urls)):
        if number == _TRIES_FOR_TRAIL and not has_trails and not lacks_rows:
            return
        page = site.page(stored.html, stored.url)
        page = as_entry(page, site.file.language) if site.file.feed else page
        goods = goods_of_trail(steps := category_steps(page))
        has_trails = has_trails or bool(steps)
        for surveyed, item in due.pop(stored.url, ()):
            if goods and item.place == Place():
                item.place = Place(None, (kind_name(goods.kind, language),))
            if lacks_rows:
                shared, by_key = page.once(gather_rows)
                rows = by_key.get(surveyed.key or "", shared)
                item.rows = [(row.label, row.value, row.sections) for row in rows if not row.in_doubt]
    for _, item in (pair for rest in due.values() for pair in rest if has_trails and pair[1].place == Place()):
        item.place = None
