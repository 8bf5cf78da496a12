"""Tries every label of one site as one parameter, and keeps the readings that the known values prove."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from math import log2

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.catalog.parameter import MEASURED
from shopcrawl.extraction.lessons import Lesson
from shopcrawl.extraction.lessons.reading import Meaning, Reader, plain
from shopcrawl.extraction.reports import plain_number
from shopcrawl.extraction.values import ValueType, dimension_of
from shopcrawl.shop.learning import lists
from shopcrawl.shop.learning.columns import Column, Example, reading, trials_of
from shopcrawl.shop.learning.evidence import FEWEST, Cell, Chance, Known, Proof, weigh
from shopcrawl.shop.learning.glancing import is_wording, may_agree, may_measure
from shopcrawl.shop.learning.readings import Priced, literal_readings
from shopcrawl.shop.learning.spellings import Printed, foretold, placeholders_in, spellings_in
from shopcrawl.store.conversion import spelled

Cells = Mapping[Column, list[Cell]]
_GLANCED_AT = 12
_SURE = 0.9
_LEAVES_LITTLE = 0.92
"""Where the whole value agrees this often, its parts are not tried."""
_LEAST_SPELLED = 0.5
"""Where known spellings cover less of a column, it is about something else that merely goes with the parameter."""


class Prover:
    def __init__(self, parameter: Parameter, reader: Reader, known: Mapping[Example, Known]) -> None:
        self._parameter, self._reader, self._known = parameter, reader, known
        self._has_spellings = parameter.type in (ValueType.CHOICE, ValueType.BOOLEAN, ValueType.DIMENSIONS)

    def proofs(self, columns: Sequence[Column]) -> dict[Column, list[Proof]]:
        """For each column that has any, its proven readings, the best first."""
        cells = {each: own for each in columns if len(own := each.cells(self._known)) >= FEWEST}
        found: dict[Column, list[Proof]] = {}
        for column, proof in (*self._literal(cells), *self._in_lists(cells), *self._worded(cells)):
            if proof.evidence.is_proof:
                found.setdefault(column, []).append(proof)
        return {column: sorted(each, key=lambda proof: proof.merit, reverse=True) for column, each in found.items()}

    def _literal(self, cells: Cells) -> Iterator[tuple[Column, Proof]]:
        """A glance at a few products dismisses most columns. They still count among those that were tried."""
        glances = {column: _some(own) for column, own in cells.items()}
        varied = (column for column, own in cells.items() if any(texts != own[0][0] for texts, _ in own))
        tried = [column for column in varied if self._may_be_read(glances[column])]
        for column in tried:
            if self._parameter.type not in MEASURED or may_agree(_some(cells[column], 4), self._parameter.unit):
                proofs = self._of_column(column, cells[column], glances[column], log2(len(tried)))
                yield from ((column, proof) for proof in proofs)

    def _of_column(
        self, column: Column, cells: Sequence[Cell], glance: Sequence[Cell], search: float
    ) -> Iterator[Proof]:
        if self._is_promising(column.lesson, glance):
            yield (whole := self._tested(column.lesson, cells, 0, search))
            if whole.evidence.agreed >= _LEAVES_LITTLE * len(cells):
                return
        if any(self._is_promising(lesson, glance) for lesson, _ in self._readings(column, glance)):
            for lesson, cost in self._readings(column, _some(cells, 4)):
                if cost and self._is_promising(lesson, glance):
                    yield self._tested(lesson, cells, cost, search)

    def _may_be_read(self, cells: Sequence[Cell]) -> bool:
        if self._parameter.type in MEASURED:
            return may_measure(cells, self._parameter.unit)
        read = sum(bool(self._reader.converted(texts[0], "", None)) for texts, _ in cells)
        return read >= max(2, len(cells) / 4)

    def _readings(self, column: Column, cells: Sequence[Cell]) -> Iterator[Priced]:
        texts = [text for own, _ in cells for text in own]
        return literal_readings(column.lesson, texts, self._parameter, self._reader)

    def _is_promising(self, lesson: Lesson, cells: Sequence[Cell]) -> bool:
        trials = trials_of(self._reader, lesson, cells)
        return sum(known.confirms(meaning) for meaning, known in trials) >= max(2, len(cells) / 4)

    def _tested(self, lesson: Lesson, cells: Sequence[Cell], cost: float, search: float) -> Proof:
        """Completes a reading with the column's placeholders, and with its spellings of what it cannot read."""
        printed = _printed(cells)
        meanings = {text: reading(self._reader, lesson, (text,)) for text in {text for text, _ in printed}}
        if unknown := placeholders_in(printed, meanings):
            lesson, search = lesson.but(unknown=unknown), search + len(unknown) * log2(len(meanings))
        trials = trials_of(self._reader, lesson, cells)
        evidence = weigh(trials, cost + search)
        unread = [(text, known) for text, known in printed if not meanings[text] and is_wording(text)]
        # These texts are chosen for agreeing, so they add to what a reading is worth but cannot prove it.
        if evidence.is_proof and (spellings := self._spellings(unread, cells)):
            trials += foretold([each for each in unread if each[0] in dict(spellings)])
            return Proof(lesson.but(spellings=spellings), weigh(trials, cost + search), cost)
        return Proof(lesson, evidence, cost)

    def _spellings(self, printed: Printed, cells: Sequence[Cell]) -> tuple[tuple[str, str], ...]:
        found = spellings_in(printed, Chance([known for _, known in cells])) if self._has_spellings else {}
        return tuple(sorted((text, self._spelled(meaning)) for text, meaning in found.items()))

    def _spelled(self, meaning: Meaning) -> str:
        words = next((name for name, _ in self._parameter.choices if plain(name) == meaning.words), meaning.words)
        numbers = [plain_number(Decimal(str(each))) for each in meaning.numbers]
        return spelled(numbers, self._parameter.unit, words, is_range=False)

    def _worded(self, cells: Cells) -> Iterator[tuple[Column, Proof]]:
        """Columns in which the site's own words stand for the values."""
        tried = [column for column in cells if column.is_worded] if self._has_spellings else []
        for column in tried:
            printed = [each for each in _printed(cells[column]) if is_wording(each[0])]
            trials = foretold(printed)
            if not trials or sum(known.confirms(meaning) for meaning, known in trials) < _SURE * len(trials):
                continue
            if (evidence := weigh(trials, 1 + log2(len(tried)))).is_proof:
                spellings = self._spellings(printed, cells[column])
                covered = {plain(text) for text, _ in spellings}
                if sum(plain(text) in covered for text, _ in printed) >= _LEAST_SPELLED * len(cells[column]):
                    yield column, Proof(column.lesson.but(spellings=spellings), evidence, 1)

    def _in_lists(self, cells: Cells) -> Iterator[tuple[Column, Proof]]:
        unit = self._parameter.unit
        if self._parameter.type is ValueType.BOOLEAN:
            yield from lists.presences(cells, self._reader, self._known)
        elif self._parameter.type is ValueType.NUMBER and (not unit or dimension_of(unit) == "count"):
            yield from lists.counts(cells, self._reader)


def _some(cells: Sequence[Cell], glances: int = 1) -> Sequence[Cell]:
    return cells[:: max(1, len(cells) // (glances * _GLANCED_AT))]


def _printed(cells: Sequence[Cell]) -> Printed:
    return [(texts[0], known) for texts, known in cells if len(texts) == 1]
