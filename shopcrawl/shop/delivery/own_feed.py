"""Imports the shop's own feed, unless it is empty or seems cut."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.shop.delivery.changes import Comparison, records_in
from shopcrawl.shop.delivery.draft import Draft, last_good
from shopcrawl.shop.delivery.plan import FEED, Plan
from shopcrawl.shop.formats.importing import encoding_of, format_of, read_products
from shopcrawl.shop.formats.product import ShopProduct
from shopcrawl.shop.importing import import_products
from shopcrawl.store import Store
from shopcrawl.store.deliveries.editions import Part
from shopcrawl.store.shop import tables
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.products import load_products, write_products
from shopcrawl.workspace import Workspace


class _UnusualError(Exception):
    """Raised after the last product, when the import has stored none yet."""


def import_feed(store: Store, workspace: Workspace, plan: Plan, content: Path) -> Draft:
    """Nothing is imported if the draft has an alarm."""
    last, values = last_good(store.database, FEED)
    comparison, is_open = Comparison(values), _ends_within_a_row(content)
    warnings: list[Message] = []

    def draft() -> Draft:
        made = Draft.of(
            FEED, comparison.finish(), plan.hold_above, warnings, products=comparison.products, is_open=is_open
        )
        made.contents[Part.VALUES] = comparison.values.packed()
        if is_open and last and not last.facts["is_open"] and not made.alarm:
            made.alarm = message("delivery.feed_cut", "the file ends within a row, unlike the last one; it may be cut")
        return made

    def products() -> Iterator[ShopProduct]:
        for each in read_products(content, warnings.append, encoding_of(content, plan.encoding)):
            comparison.see(ShopProduct(each.code, each.name, each.gtin, fields=each.fields))
            yield each
        if not comparison.products:
            raise InputError(message("delivery.feed_empty", "the feed has no products"))
        if draft().alarm:
            raise _UnusualError

    with suppress(_UnusualError):
        import_products(store, workspace, products(), warnings.append)
        _erase_fields(store, comparison.ended_fields)
    return draft()


def codes_on_sale(store: Store, plan: Plan) -> set[str] | None:
    """Those of the last good feed. An import removes no product, but one that has left the feed is not delivered."""
    last, values = last_good(store.database, FEED)
    return {code for code, *_ in records_in(values)} if plan.feed and last else None


def _erase_fields(store: Store, ended: dict[str, set[str]]) -> None:
    """A blank erases nothing in an import, but a sale price that the feed has stopped giving must not go out."""
    for codes in chunks(ended):
        with store.database.writing() as connection:
            stored = load_products(connection, tables.products.c.code.in_(codes))
            changed = [each for each in stored if ended[each.code] & each.fields.keys()]
            for each in changed:
                each.fields = {key: text for key, text in each.fields.items() if key not in ended[each.code]}
            write_products(connection, changed)


def _ends_within_a_row(content: Path) -> bool:
    """Only a CSV can be cut and still be read, with a last price of 12 for 1290."""
    if format_of(content) != "csv":
        return False
    with content.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 2))
        return not file.read().rstrip(b"\0").endswith((b"\n", b"\r"))
