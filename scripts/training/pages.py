"""The labelled pages of the corpora in one shape, a cache of what is computed from them, and their figures."""

import pickle
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import TypeVar
from unittest import mock

from scripts.training.corpus import Case, is_set_aside, read_body, read_cases, site_of
from scripts.training.tally import Tally
from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products import Product, extract_product
from shopcrawl.extraction.trained import Model, trained
from shopcrawl.extraction.values import find_prices

T = TypeVar("T")
Fitted = Mapping[str, tuple[Model, Mapping[str, Model]]]
"""By name: the model fitted on all the sites, and for each site one fitted without it."""

_SCRIPT_OR_META = re.compile(rb"<script\b.*?</script\s*>|<meta\b(?![^>]*charset)[^>]*>", re.IGNORECASE | re.DOTALL)
_MICRODATA = re.compile(
    rb"""\s(?:item(?:prop|type|scope)|property|typeof)\b(?:=(?:"[^"]*"|'[^']*'|[^\s>]+))?""", re.IGNORECASE
)
_FIELDS = {"name": "name", "price": "price", "ean": "gtin", "isbn_13": "gtin", "brand": "brand"}


@dataclass(frozen=True)
class Labelled:
    corpus: str
    id: str
    site: str
    url: str
    kind: str
    truth: Mapping[str, frozenset[Hashable]]
    """By field, the right answers as `spelled` gives them. Empty: the page has none. A field left out is unknown."""
    weight: float
    """Its share of its site's product pages, or of its other pages, in its corpus."""
    folder: Path = field(repr=False)
    case: Case = field(repr=False)
    is_bare: bool = False
    """Whether its scripts and markup are hidden. `truth` is still that of the whole page."""

    @property
    def key(self) -> str:
        return f"{self.corpus}/{self.id}{'/bare' * self.is_bare}"

    @property
    def is_set_aside(self) -> bool:
        return is_set_aside(self.site)

    def bare(self) -> "Labelled":
        return replace(self, is_bare=True)

    def page(self) -> Page:
        body = read_body(self.folder, self.case)
        return Page(_MICRODATA.sub(b"", _SCRIPT_OR_META.sub(b"", body)) if self.is_bare else body, self.url)

    def is_right(self, name: str, value: object) -> bool:
        return spelled(name, value) in self.truth[name]


def labelled_pages(root: Path, corpora: Iterable[str] = ("shops", "offers", "specs")) -> list[Labelled]:
    """Pages of every kind."""
    pages = []
    for corpus in corpora:
        cases = read_cases(root / corpus)
        groups = [(case.get("site", case["id"]), case["kind"] == "product") for case in cases]
        sizes = Counter(groups)
        for case, group in zip(cases, groups, strict=True):
            site, weight = site_of(case), 1 / sizes[group]
            pages.append(
                Labelled(corpus, case["id"], site, case["url"], case["kind"], _truth(case), weight, root / corpus, case)
            )
    return pages


def spelled(name: str, value: object) -> Hashable:
    """A field's value without what makes no difference to it."""
    if value is None:
        return None
    if name == "price":
        return Decimal(str(value))
    if name == "gtin":
        return str(value).lstrip("0")
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", re.sub("[™®]", "", str(value))).casefold())


def cached(work: Callable[[Labelled], T], pages: Sequence[Labelled], cache: Path | None) -> list[T]:
    """`work` of each page. With a file for a cache, it is done only for the pages that the file lacks."""
    done: dict[str, T] = pickle.loads(cache.read_bytes()) if cache and cache.exists() else {}
    if missing := [each for each in pages if each.key not in done]:
        done |= {each.key: work(each) for each in missing}
        if cache:
            cache.write_bytes(pickle.dumps(done))
    return [done[each.key] for each in pages]


@contextmanager
def using(models: Mapping[str, Model]) -> Iterator[None]:
    """Makes the reader use these models by name, such as those fitted without the site of the page that it reads."""
    read = Model.read
    trained.cache_clear()
    with mock.patch.object(Model, "read", lambda path: models.get(path.stem) or read(path)):
        yield
    trained.cache_clear()


def field_tally(name: str, products: Iterable[tuple[Labelled, Product]]) -> Tally:
    """How rightly one field was read, on the pages that have a label for it."""
    tally = Tally()
    for page, product in products:
        if name not in page.truth:
            continue
        value, weight = getattr(product, name), page.weight
        relevance = 0 if value is None else product.relevance.get(name, 0)
        if page.corpus == "offers":
            # Zyte's benchmark weighs pages, and takes all that is not sold out to be in stock.
            weight = 1
            if name == "availability":
                value = value if value == "OutOfStock" and relevance >= ANSWERED else "InStock"
                relevance = max(relevance, ANSWERED)
        tally.add(relevance, right=page.is_right(name, value), wanted=bool(page.truth[name]), weight=weight)
    return tally


def report(names: Iterable[str], pages: Iterable[Labelled], fitted: Fitted) -> str:
    """A line for each field and corpus. Each page is read with the models that were fitted without its site."""
    products = []
    for page in pages:
        if page.corpus != "specs":
            with using({name: without.get(page.site, whole) for name, (whole, without) in fitted.items()}):
                products.append((page, extract_product(page.page())))
    tallies = {
        f"{name:13} {corpus:7}": field_tally(name, (each for each in products if each[0].corpus == corpus))
        for name in names
        for corpus in ("shops", "offers")
    }
    return "\n".join(f"{title} {tally}" for title, tally in tallies.items() if tally.wanted)


def _truth(case: Case) -> dict[str, frozenset[Hashable]]:
    answers = dict(case.get("truth", {}))
    for key, label in case.get("fields", {}).items():
        if key in _FIELDS and case["kind"] == "product" and (label or key == "price"):
            texts = [label["value"], *label.get("also", ())] if label else []
            prices = (price.amount for text in texts for price in find_prices(text.replace(", ", ","), case["lang"]))
            answers[_FIELDS[key]] = list(prices) if key == "price" else texts
    return {name: frozenset(spelled(name, each) for each in values) for name, values in answers.items()}
