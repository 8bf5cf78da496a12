"""The labelled pages of the corpora in one shape, a cache of what is computed from them, and their figures."""

import pickle
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import TypeVar
from unittest import mock

from scripts.training.corpus import Case, is_set_aside, read_body, read_cases
from shopcrawl.extraction.findings import ANSWERED, TRUSTED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.trained import Model, trained
from shopcrawl.extraction.values import find_prices

T = TypeVar("T")
Answer = tuple[object, float]
"""A value, or None, and its relevance."""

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
    """One name for a shop in all the corpora, so that it is left out of fitting whole."""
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
            site, weight = re.split("[.@]", group[0].removeprefix("www."))[0], 1 / sizes[group]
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


@dataclass
class Tally:
    """A wrong answer counts against both precision and recall."""

    right: float = 0
    given: float = 0
    wanted: float = 0

    def add(self, given: Hashable, accepted: frozenset[Hashable], weight: float) -> None:
        self.right += weight * (given in accepted)
        self.given += weight * (given is not None)
        self.wanted += weight * bool(accepted)

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.given + self.wanted or 1)


def report(name: str, answers: Iterable[tuple[Labelled, Answer]]) -> str:
    """A field's figures for each corpus: on all sites, and on those set aside. `trusted` is precision/recall."""
    tallies: dict[tuple[str, str], tuple[Tally, Tally]] = defaultdict(lambda: (Tally(), Tally()))
    for page, (value, relevance) in answers:
        if name not in page.truth:
            continue
        given = spelled(name, value) if relevance >= ANSWERED else None
        sure, weight = given if relevance >= TRUSTED else None, page.weight
        if page.corpus == "offers":
            # Zyte's benchmark weighs pages, and takes all that is not sold out to be in stock.
            weight = 1
            if name == "availability":
                given = given if given == "outofstock" else "instock"
                sure = sure and given
        for sites in ("all", "set aside")[: 1 + page.is_set_aside]:
            answered, trusted = tallies[f"{page.corpus} {'bare_' * page.is_bare}{name}", sites]
            answered.add(given, page.truth[name], weight)
            trusted.add(sure, page.truth[name], weight)
    return "\n".join(
        f"{task:26} {sites:10} f1={answered.f1:.3f} "
        f"trusted={trusted.right / (trusted.given or 1):.3f}/{trusted.right / (trusted.wanted or 1):.3f}"
        for (task, sites), (answered, trusted) in sorted(tallies.items())
    )


def _truth(case: Case) -> dict[str, frozenset[Hashable]]:
    answers = dict(case.get("truth", {}))
    for key, label in case.get("fields", {}).items():
        if key in _FIELDS and case["kind"] == "product" and (label or key == "price"):
            texts = [label["value"], *label.get("also", ())] if label else []
            prices = (price.amount for text in texts for price in find_prices(text.replace(", ", ","), case["lang"]))
            answers[_FIELDS[key]] = list(prices) if key == "price" else texts
    return {name: frozenset(spelled(name, each) for each in values) for name, values in answers.items()}
