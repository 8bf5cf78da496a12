"""What is read from a product's page with no rule, by models that are fitted here without the sites set aside."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from scripts.quality.tables import Row, Table, extent
from scripts.training import identity, kinds, offers, specifications
from scripts.training.corpus import read_cases, site_of
from scripts.training.pages import Labelled, field_tally, labelled_pages, using
from scripts.training.tally import Tally
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.products import classify, extract_product
from shopcrawl.extraction.trained import Model

DEVELOPED_ON = ("offers", "specs", "swde", "variants")
"""The finders were written with all the pages of these corpora in view."""
_FIELDS = {
    "name": ("Name", "extruct 0.80 †"),
    "price": ("Price", "extruct 0.70 †"),
    "availability": ("Availability", ""),
    "sku": ("Shop's code (SKU)", "extruct 0.63 †"),
    "gtin": ("Barcode (EAN)", "extruct 0.46 †"),
    "brand": ("Brand", ""),
}
_ZYTE = {"price": "Zyte 0.933 †", "availability": "Zyte 0.960 †", "sku": "Zyte 0.861 †"}


def unseen_pages(root: Path) -> list[Labelled]:
    """Those of the shops set aside, but for the shops that a development corpus has too."""
    seen = {site_of(case) for corpus in DEVELOPED_ON for case in read_cases(root / corpus)}
    return [each for each in labelled_pages(root, ["shops"]) if each.is_set_aside and each.site not in seen]


def unmet_models(root: Path) -> dict[str, Model]:
    """In the order of training, since a later model's features ask the earlier ones."""
    products = [each for each in labelled_pages(root) if each.kind == "product" and not each.is_set_aside]
    models: dict[str, Model] = {}
    for fit in (offers.fit, identity.fit):
        with using(models):
            fitted = fit(products)
        models |= {name: whole for name, (whole, _) in fitted.items()}
    with using(models):
        answered = [each for each in specifications.answered_pages(root) if not each[0].is_set_aside]
        models["specifications"] = specifications.fit(answered).model
    with using(models):
        pages = [each for each in kinds.kind_pages(root) if not each.is_set_aside]
        models["kind"] = kinds.fit(kinds.described(pages)).model
    return models


def measure(root: Path) -> Iterator[Row]:
    models, unseen = unmet_models(root), unseen_pages(root)
    products = [each for each in unseen if each.kind == "product"]
    benchmark = [each for each in labelled_pages(root, ["offers"]) if each.is_set_aside and each.kind == "product"]
    keys = {each.key for each in unseen}
    answered = [each for each in specifications.answered_pages(root) if each[0].key in keys]
    with using(models):
        read = [(each, extract_product(each.page())) for each in products]
        for name, (task, peers) in _FIELDS.items():
            labelled = [each for each in products if name in each.truth]
            yield Row(Table.SITES, task, _extent("Shops", labelled), field_tally(name, read), peers)

        rows = (specifications.row_tally(each.page(), answers, models["specifications"]) for each, answers in answered)
        cases = _extent("Shops", [each for each, _ in answered])
        yield Row(Table.SITES, "Rows of specifications", cases, sum(rows, Tally()), "Every two-cell row 0.56 †")

        pages = [each for each in unseen if not each.case.get("shop")]
        tally = kinds.kind_tally((each, classify(each.page()) == Kind.PRODUCT) for each in pages)
        yield Row(Table.SITES, "Telling product pages from others", _extent("Shops", pages), tally, has_trust=False)

        read = [(each, extract_product(each.page())) for each in benchmark]
        for name, peers in _ZYTE.items():
            yield Row(Table.DEVELOPMENT, _FIELDS[name][0], _extent("Offers", benchmark), field_tally(name, read), peers)


def _extent(corpus: str, pages: Sequence[Labelled]) -> str:
    return extent(corpus, [each.case for each in pages])
