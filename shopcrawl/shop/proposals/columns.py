"""The labels that the catalog lacks, each with what it means and with its values."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from shopcrawl.base.locales import LANGUAGES, fold
from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.catalog.parameter import MEASURED
from shopcrawl.extraction.products.labels.index import index_of
from shopcrawl.extraction.products.labels.matching import known_as
from shopcrawl.extraction.products.labels.senses import narrowed, row_senses, usual_meanings
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.values import is_placeholder
from shopcrawl.extraction.vocabulary.meanings import Sense, Senses, meanings
from shopcrawl.shop.proposals.guessing import Sample, suitable
from shopcrawl.shop.proposals.model import Item

_MOST_SAMPLES = 40


@dataclass(eq=False)
class Column:
    """One label of one source, on goods for which it means the same."""

    domain: str | None
    language: str | None
    row: Row
    """The first one seen."""
    senses: Senses
    with_section: bool
    usual: frozenset[str]
    known: list[str]
    """The parameters that it is already."""
    is_named: bool = False
    """Whether the catalog has this very label. Such a column only shows what others repeat."""
    cells: list[tuple[Item, Sample]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return spelling_of(self.row.label).name

    @property
    def full_name(self) -> str:
        """With its heading, where that is a part of its meaning."""
        return f"{self.row.section} {self.name}" if self.with_section else self.name

    @cached_property
    def samples(self) -> list[Sample]:
        """An even selection, so that a common value weighs as much as it should."""
        return [sample for _, sample in self.cells[:: len(self.cells) // _MOST_SAMPLES + 1]]

    @cached_property
    def sense(self) -> Sense | None:
        """The one that its values and its kind of goods leave."""
        keys = suitable((meanings()[each.meaning] for each in self.senses), self.samples)
        fitting = frozenset(each for each in self.senses if each.meaning in keys)
        # Anything reads as a text.
        typed = frozenset(each for each in fitting if meanings()[each.meaning].type != "text")
        left = narrowed(fitting, self.usual)
        left = left if len(left) == 1 else left & typed or frozenset(filter(self._is_name_of, left))
        return next(iter(left)) if len(left) == 1 else None

    def _is_name_of(self, sense: Sense) -> bool:
        """`Velikost` is the very name of a size, and only short for a shoe's."""
        names = (name for language in LANGUAGES for name in meanings()[sense.meaning].labels(language)[:1])
        return fold(self.name) in map(fold, names)


def columns_of(items: Sequence[Item], catalog: Catalog, taken: Collection[tuple[str, str]]) -> list[Column]:
    """`taken` has the sites and spelled labels that a rule reads, or that were learned."""
    columns: dict[object, Column] = {}
    usual_of = cache(usual_meanings)

    @cache
    def column_of(
        domain: str | None, language: str | None, category: str | None, usual: frozenset[str], row: Row
    ) -> Column | None:
        spelled, parameters = spelling_of(row.label).key, catalog.parameters(category)
        if not spelled or (domain, spelled) in taken:
            return None
        senses, with_section = row_senses(row.label, row.section)
        named = index_of(parameters).named(spelled)
        known = named or known_as(row, parameters, usual)
        column = Column(domain, language, row, senses, with_section, usual, known, bool(named))
        return columns.setdefault((domain, spelled, senses, narrowed(senses, usual), *known), column)

    for item in items:
        usual, seen = usual_of(frozenset(label for label, _, _ in item.rows)), set()
        for label, value, sections in item.rows:
            column = column_of(item.domain, item.language, item.category, usual, Row(label, "", sections))
            if column and column not in seen and not is_placeholder(value) and fold(value) != fold(label):
                seen.add(column)
                column.cells.append((item, Sample(label, value, item.language)))
    found = [each for each in columns.values() if each.cells]
    for column in (each for each in found if not each.is_named):
        parameters = catalog.parameters(column.cells[0][0].category)
        column.known = [key for key in column.known if _may_hold(parameters[key], column.samples)]
    return found


def _may_hold(parameter: Parameter, samples: Sequence[Sample]) -> bool:
    """`Velikost` is a label of dimensions too, but not where it says XL."""
    return parameter.type not in MEASURED or any(
        parameter.convert(each.text, each.language, each.label) for each in samples
    )
