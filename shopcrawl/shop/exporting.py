"""The shop's products with their settled values, as files take them."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting import PLATFORM_FORMATS, add_to_feed, write_products
from shopcrawl.shop.formats.exporting.into import platform_of
from shopcrawl.shop.formats.exporting.output import Notes
from shopcrawl.shop.formats.product import Attribute, ShopProduct, Warn
from shopcrawl.shop.printing.proofreading import Proofreader
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.scope import EVERYTHING, Scope
from shopcrawl.shop.shelf import Shelf
from shopcrawl.shop.tally import Tally
from shopcrawl.store import Store
from shopcrawl.store.shop import delivery
from shopcrawl.store.shop.bulk import seldom_collecting, snapshot
from shopcrawl.store.shop.products import has_products
from shopcrawl.workspace import Workspace


@seldom_collecting()
def export_products(
    store: Store, workspace: Workspace, format: str, path: Path, warn: Warn, scope: Scope = EVERYTHING
) -> int:
    """The shop's products; the crawled ones where none were imported. Returns their number."""
    is_shops = has_products(store.database) and not scope.of_pages
    if not is_shops and format in PLATFORM_FORMATS:
        raise InputError(
            message(
                "export.needs_products",
                "a {format} file needs your own products, since another shop's codes could overwrite unrelated"
                " products; run 'shopcrawl import FILE' first",
                format=format,
            )
        )
    store.sync_catalog(workspace.catalog)
    refresh(store, workspace)
    platform, notes = format.partition("-")[0], Notes()
    with snapshot(store.database) as connection:
        shelf = Shelf(workspace.catalog, platform)
        if is_shops:
            tally = Tally(connection, "platform" if format in PLATFORM_FORMATS else "sheet", format)
            columns = [*shelf.learn_names(connection), *shelf.names(delivery.found_parameters(connection))]
        else:
            tally = Tally(connection, "pages", format)
            columns = shelf.names(delivery.crawled_parameters(connection))
        stocked = shelf.products if is_shops else shelf.crawled
        is_chosen = scope.chosen(connection, is_shops, shelf.families, platform)
        reader = Proofreader(connection, workspace.catalog)
        products = reader.products(tally.products(each for each in stocked(connection) if is_chosen(each.code)))
        grouped = shelf.families.regrouped(scope.seen(products), platform, notes)
        count = write_products(format, path, lambda: grouped, columns, warn)
    notes.report(warn)
    reader.report(warn)
    tally.close(store.database, warn, scope)
    return count


def export_into(
    store: Store,
    workspace: Workspace,
    feed: Path,
    output: Path,
    warn: Warn,
    feed_name: str | None = None,
    scope: Scope = EVERYTHING,
) -> int:
    """Adds the values that are new to the shop. Its own are left as the feed has them, which may be newer."""
    if not has_products(store.database):
        raise InputError(
            message(
                "export.feed_needs_products",
                "a feed needs your own products, since another shop's codes could overwrite unrelated products;"
                " run 'shopcrawl import FILE' first",
            )
        )
    refresh(store, workspace)
    with snapshot(store.database) as connection:
        platform = platform_of(feed)
        shelf, reader = Shelf(workspace.catalog, platform), Proofreader(connection, workspace.catalog)
        tally = Tally(connection, "into", feed_name or feed.name)
        shelf.learn_names(connection)
        is_chosen = scope.chosen(connection, True, shelf.families, platform)

        def to_add(code: str) -> list[Attribute] | None:
            if (attributes := shelf.attributes_of(connection, code)) is None:
                return None
            if not is_chosen(code):
                return []
            public = [(each, is_new) for each, is_new in attributes if tally.admits(each)]
            reader.read(code, [each for each, _ in public])
            scope.see(ShopProduct(code, attributes=tuple(each for each, _ in public)))
            own_filters = [each for each, is_new in public if platform == "shoptet" and each.filter and not is_new]
            return [each for each, is_new in public if is_new] + [replace(each, values=()) for each in own_filters]

        count = add_to_feed(feed, output, to_add, partial(shelf.knows, connection), warn)
    reader.report(warn)
    tally.close(store.database, warn, scope)
    return count
