"""A site's items as a table, with a column for each label."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from shopcrawl.extraction.lessons import Lesson
from shopcrawl.extraction.lessons.reading import Meaning, Reader, alike, plain
from shopcrawl.extraction.reading import KeptRow
from shopcrawl.shop.learning.evidence import FEWEST, Cell, Known, Texts, Trial
from shopcrawl.shop.learning.glancing import is_wording


@dataclass(eq=False)
class Example:
    """An item that is matched to one of the shop's products."""

    domain: str
    product: int
    page: int
    """The same for the variants of one page."""
    rows: Sequence[KeptRow]
    category: str | None = None
    language: str | None = None


@dataclass(eq=False)
class Column:
    label: str
    section: str | None = None
    texts: dict[Example, Texts] = field(default_factory=dict)
    """An item may print a label more than once."""
    unsure: int = 0
    """How many of them stand in a list that may be no specification."""

    @cached_property
    def lesson(self) -> Lesson:
        """That which reads the whole value."""
        in_any_list = self.unsure >= max(FEWEST, len(self.texts) / 10)
        return Lesson.model_construct(label=self.label, section=self.section, in_any_list=in_any_list)

    @cached_property
    def is_worded(self) -> bool:
        """Whether it repeats at least two wordings."""
        counts = Counter(texts[0] for texts in self.texts.values())
        return sum(count > 1 and is_wording(text) for text, count in counts.items()) > 1

    @cached_property
    def _has_variants(self) -> bool:
        return len({each.page for each in self.texts}) < len(self.texts)

    def cells(self, known: Mapping[Example, Known]) -> list[Cell]:
        """Those with a known value. The variants of a page that say the same count once."""
        if not self._has_variants:
            return [(texts, known[each]) for each, texts in self.texts.items() if each in known]
        found = ((each.page, (texts, known[each])) for each, texts in self.texts.items() if each in known)
        return [cell for _, cell in dict.fromkeys(found)]

    def readings(self, reader: Reader, lesson: Lesson) -> dict[Example, Meaning]:
        by_texts = {texts: reading(reader, lesson, texts) for texts in set(self.texts.values())}
        found = ((each, by_texts[texts]) for each, texts in self.texts.items() if each.category not in lesson.not_in)
        return {example: meaning for example, meaning in found if meaning}


def reading(reader: Reader, lesson: Lesson, texts: Texts) -> Meaning | None:
    piece = (
        reader.read(lesson, texts[0])
        if len(texts) == 1
        else alike(filter(None, (reader.read(lesson, each) for each in texts)))
    )
    return piece.meaning if piece else None


def trials_of(reader: Reader, lesson: Lesson, cells: Sequence[Cell]) -> list[Trial]:
    meanings = {texts: reading(reader, lesson, texts) for texts in {texts for texts, _ in cells}}
    return [(meaning, known) for texts, known in cells if (meaning := meanings[texts])]


def columns_of(examples: Iterable[Example]) -> list[Column]:
    """A label that stands under several headings has a further column for each."""
    columns: dict[tuple[str, str], Column] = {}
    for example in examples:
        sure = {plain(row.label) for row in example.rows if not row.in_doubt}
        for row in example.rows:
            if not (label := plain(row.label)) or (row.in_doubt and (label in sure or not row.in_unsure_list)):
                continue
            for section in (None, *filter(plain, row.sections[:1])):
                if (key := (label, plain(section or ""))) not in columns:
                    columns[key] = Column(row.label, section)
                columns[key].texts[example] = (*columns[key].texts.get(example, ()), row.value)
                columns[key].unsure += row.in_doubt
    sections = defaultdict(set)
    for label, heading in columns:
        sections[label].add(heading)
    return [columns[key] for key in sorted(columns) if not key[1] or len(sections[key[0]]) > 2]
