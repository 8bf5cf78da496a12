"""Keeps a rule to the page's own model, on a page that tells of several."""

from dataclasses import replace
from itertools import islice

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import DOUBTFUL
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.cells import MOST_COLUMNS, header_of, own_column
from shopcrawl.extraction.page.labels import Label, label_stem
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.comparisons import Comparison, are_equal, by_column, by_row
from shopcrawl.extraction.rules.mentions import Mentions, is_bare_code, is_in_address, own_among
from shopcrawl.extraction.rules.spec import OWN_COLUMN, RuleSpec
from shopcrawl.extraction.rules.spot import Spot
from shopcrawl.extraction.rules.subjects import subject_of
from shopcrawl.extraction.rules.walk import Reach, below

# What a value's relevance is multiplied by when it is another model's, and when it may be.
_OTHERS, _MAYBE_OTHERS = 0.4, 0.6
_LIKELY_OWN = 0.85


class Siblings:
    """For one rule."""

    def __init__(self, spec: RuleSpec, parameter: Parameter | None) -> None:
        self._spec = spec
        names = {label_stem(name) for name in parameter.labels} if parameter else set()
        # A parameter may have a name such as "Vitamin B12", which is then no model's.
        self._label_is_parameter = label_stem(spec.label or "") in names
        self._column_is_parameter = label_stem(spec.column or "") in names
        self._words = [(key, text) for key in ("before", "after", "near") for text in getattr(spec, key)]
        if spec.label and not self._label_is_parameter:
            self._words.insert(0, ("label", spec.label))
        self._anchor = next((text for _, text in self._words if is_bare_code(text)), "")
        # Words with no number name no sibling of a numbered model, which spares most pages the search for models.
        self._has_number = any(char.isdigit() for _, text in self._words for char in text)

    def in_table(self, page: Page, spot: Spot, reach: Reach, label: Label) -> Spot:
        """Moves a spot in a table to the column that the rule names, and from there to the own model's cell."""
        if (cell := reach.cell) is None:
            return spot
        # A rule may lead from a column's head to the whole next row, and cut its value out of that.
        under = below(page.visible, label) if cell.tag in ("tr", "tbody") else None
        if under and under.cell and (rows := by_row(page, under.cell, has_parameters_on_top=True)):
            return self._own_cell(page, spot.narrowed(under.start, under.end), rows)
        on_top = reach.path.is_column
        heads_row = cell.parent is not None and cell.parent.start == page.visible.line(label.start)[0]
        named = self._named_column(page, cell) if heads_row and not on_top else None
        if named:
            cell, spot = named, spot.narrowed(named.start, named.end)
        if comparison := self._comparison(page, cell, label, on_top=on_top):
            return self._own_cell(page, spot, comparison)
        if named:
            is_model = is_in_address(self._spec.column or "", self._spec.taught_on)
            return self.doubted(page, spot, DOUBTFUL) if is_model else spot
        return self._in_unnamed_column(page, spot, cell) if heads_row and not on_top else spot

    def judged(self, page: Page, spot: Spot) -> Spot:
        """Less sure where the spot's cell, sentence or section is a sibling model's."""
        if spot.is_own is not None:
            return spot
        if not self._spec.label and (cell := _table_cell(page, spot)):
            comparison = by_column(page, cell) or by_row(page, cell, has_parameters_on_top=False)
            if comparison and comparison.is_sure:
                if comparison.own is cell:
                    return spot
                return _of_sibling(spot) if comparison.own else self.doubted(page, spot)
        subject = subject_of(page, page.once(Mentions, self._anchor), spot, in_label=not self._label_is_parameter)
        if subject is None:
            return spot
        return _of_sibling(spot) if subject.is_sure else self.doubted(page, spot)

    def for_own_model(self, page: Page) -> tuple[RuleSpec, float] | None:
        """Where the rule's words name a sibling: the rule with the page's model in its place, and how sure that is."""
        spec = self._spec
        changes: dict[str, object] = {}
        pinned = spec.section or ""
        if own := self._own_section(page):
            changes = {"section": own, "avoid": tuple(pinned if each == own else each for each in spec.avoid)}
        elif self._has_number and (mentions := page.once(Mentions, self._anchor)).own_name:
            for key, text in self._words:
                if sibling := next((each for each in mentions.within(text) if not each.is_own), None):
                    pinned = text[sibling.start : sibling.end]
                    new = f"{text[: sibling.start]}{mentions.own_name}{text[sibling.end :]}"
                    changes[key] = new if key == "label" else (new,)
        if not changes:
            return None
        is_sure = spec.column or is_in_address(pinned, spec.taught_on)
        return spec.model_copy(update=changes), 1 if is_sure else _LIKELY_OWN

    def _own_section(self, page: Page) -> str | None:
        """The heading that the rule avoids, where such headings name models and this one the page's."""
        spec = self._spec
        if not spec.section or not spec.avoid:
            return None
        own = own_among(page, {name: name for name in (spec.section, *spec.avoid)})
        if own is None or own == spec.section:
            return None
        taught = words_of(spec.section)
        is_model = taught & (words_of(own) | folded_words("rules", "editions"))
        return own if is_model or is_in_address(spec.section, spec.taught_on) else None

    def _named_column(self, page: Page, cell: Node) -> Node | None:
        header = header_of(page, cell) if self._spec.column else None
        if header is None or header.parent is None or cell.parent is None:
            return None
        wanted = fold(self._spec.column or "")
        heads = (each for each in header.parent.children if fold(page.visible.of(each)) == wanted)
        return next((cell.parent.children[each.index] for each in heads), None)

    def _comparison(self, page: Page, cell: Node, label: Label, *, on_top: bool) -> Comparison | None:
        columns = None if on_top else by_column(page, cell)
        # A label among those cells shows that the row holds several pairs of a label and a value.
        if columns and any(each.start <= label.start < each.end for each in columns.cells):
            columns = None
        if (columns and columns.is_sure) or (self._label_is_parameter and not on_top):
            return columns
        rows = by_row(page, cell, has_parameters_on_top=on_top or self._column_is_parameter)
        if rows and not on_top and not self._label_names_row(rows, cell, label):
            rows = None
        return rows or columns

    def _label_names_row(self, rows: Comparison, cell: Node, label: Label) -> bool:
        """Whether the label may be a model's name, and not that of a parameter."""
        in_row = cell.parent is not None and cell.parent.start <= label.start < cell.parent.end
        return in_row and (rows.is_sure or bool(self._spec.column))

    def _own_cell(self, page: Page, spot: Spot, comparison: Comparison) -> Spot:
        column, own = self._spec.column, comparison.own
        if own is None:
            if column is None and self._label_is_parameter and page.once(are_equal, comparison):
                return spot
            return self.doubted(page, spot, 0.45 if column == OWN_COLUMN else DOUBTFUL)
        moves = not own.start <= spot.start <= own.end
        spot = replace(spot.narrowed(own.start, own.end) if moves else spot, is_own=True)
        if moves and not comparison.is_sure and column not in (None, OWN_COLUMN):
            return spot.weighed(DOUBTFUL, notes.OTHER_MODEL_TAUGHT)
        return spot.weighed(1 if column else 0.95, notes.COMPARISON)

    def _in_unnamed_column(self, page: Page, spot: Spot, cell: Node) -> Spot:
        """In a table with a header that lacks the rule's column, or where the rule names none."""
        column = self._spec.column
        if header_of(page, cell) is None or cell.parent is None:
            return spot
        if own := own_column(page, cell):
            return replace(spot.narrowed(own.start, own.end), is_own=True).weighed(
                1 if column else 0.95, notes.COMPARISON
            )
        values = {page.visible.of(each) for each in cell.parent.children[1:MOST_COLUMNS] if not each.is_empty}
        if column is None and len(values) < 2:
            return spot
        return spot.weighed(0.45 if column == OWN_COLUMN else DOUBTFUL, notes.NO_OWN_COLUMN)

    def doubted(self, page: Page, spot: Spot, factor: float = _MAYBE_OTHERS) -> Spot:
        """Nothing says that the value is this product's, unless a person has taught it on this very page."""
        example = self._spec.example
        if page.url in self._spec.taught_on and example and example in page.visible.between(spot.start, spot.end):
            return replace(spot, is_own=True)
        return replace(spot, is_own=False).weighed(factor, notes.MAYBE_OTHER_MODEL)


def _of_sibling(spot: Spot) -> Spot:
    return replace(spot, is_own=False).weighed(_OTHERS, notes.OTHER_MODEL)


def _table_cell(page: Page, spot: Spot) -> Node | None:
    """The `td` around a spot; in a table of other tags, the block that has others beside it."""
    lineage = list(islice(page.visible.holder(spot.start, spot.end).lineage(), 4))
    blocks = (each for each in lineage if each.is_block and each.parent and len(each.parent.children) > 1)
    return next((each for each in lineage if each.tag == "td"), None) or next(blocks, None)
