"""Documents with several products: a page's variants, and a datasheet's models."""

import re
from collections.abc import Iterator
from pathlib import Path

from scripts.quality.tables import Row, Table, extent
from scripts.training.corpus import Case, plain, read_body, read_cases
from scripts.training.pages import spelled
from scripts.training.tally import Tally
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products import Product, extract_products

_DETAILS = ("sku", "gtin", "price", "availability")


def measure_variants(root: Path) -> Iterator[Row]:
    """A variant is known by its options' values."""
    cases, variants, details = read_cases(root / "variants"), Tally(), Tally()
    for case in cases:
        products = extract_products(Page(read_body(root / case["corpus"], case), case["url"]))
        given = products if len(products) > 1 else []
        by_options = {frozenset(plain(value) for _, value in each.options): each for each in given}
        variants.given += len(given)
        for label in case["variants"]:
            variants.wanted += 1
            if product := by_options.pop(frozenset(map(plain, label["options"])), None):
                variants.right += 1
                for name in filter(label.get, _DETAILS):
                    value = getattr(product, name)
                    details.add(value is not None, right=spelled(name, value) == spelled(name, label[name]))
    yield _row("Variants", extent("Variants", cases), variants)
    yield _row("Their codes, prices and stock", extent("Variants", cases), details)


def measure_datasheets(root: Path) -> Iterator[Row]:
    """Only a sample of the rows is labelled, and with `more` only some of the models. The others count neither way."""
    cases, models, rows = read_cases(root / "sheets"), Tally(), Tally()
    for case in cases:
        left = extract_products(Page(read_body(root / "sheets", case), case["url"]))
        for label in case["products"]:
            product = next((each for each in left if _is_named(each, label)), None)
            models.add(bool(product), right=True)
            if product:
                left.remove(product)
            for name, value in label["specs"]:
                given = [text for own, text in (product.specs if product else ()) if _label(own) == _label(name)]
                rows.add(bool(given), right=any(_says(text, value) for text in given))
        models.given += 0 if case["more"] else len(left)
    sheets = f"Datasheets: {len(cases)} PDFs of {len({case['site'] for case in cases})} makers"
    yield _row("Models in a datasheet", sheets, models)
    yield _row("Their rows", sheets, rows)


def _is_named(product: Product, label: Case) -> bool:
    own = [plain(text) for text in (product.name, product.mpn, product.sku) if text]
    return any(plain(name) in text for name in label["names"] for text in own)


def _label(text: str) -> str:
    """Without a footnote's mark or a remark in brackets."""
    return plain(re.sub(r"\*+|\(.*?\)|\[.*?\]", "", text))


def _says(text: str, value: str) -> bool:
    """The corpus leaves out a unit that is printed in another cell, where shopcrawl adds it."""
    return plain(value) in (plain(text), plain(re.sub(r" \D+$", "", text)))


def _row(task: str, cases: str, tally: Tally) -> Row:
    return Row(Table.DEVELOPMENT, task, cases, tally, has_trust=False)
