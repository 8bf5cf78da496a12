"""Whether the surroundings of a label say that it is the one that the rule was taught."""

from bisect import bisect_right

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.labels import find_labels, label_stem
from shopcrawl.extraction.page.outline import Outline, phrases
from shopcrawl.extraction.products.labels.doubts import speaks_of_extra
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.products.tiles import Tiles
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.spec import RuleSpec
from shopcrawl.extraction.rules.spot import Spot

_MOST_HEADING_WORDS = 5


def in_context(page: Page, spec: RuleSpec, spot: Spot, offset: int) -> Spot:
    """Weighs a spot by the part of the page that holds `offset`."""
    node = page.visible.holder(offset, offset + 1)
    if not spec.aside and is_aside(page, node):
        return spot.weighed(0.3, notes.ASIDE)
    if spot.relevance < TRUSTED and page.once(Tiles).may_be_advert(node):
        return spot.weighed(0.4, notes.ADVERT)
    sections = _sections(page, spec, offset)
    wanted, avoided = fold(spec.section or ""), set(map(fold, spec.avoid))
    if sections and sections[0] != wanted:
        about_parcel = _about_parcel(sections[0]) and not _about_parcel(wanted)
        if sections[0] in avoided or about_parcel:
            return spot.weighed(0.4, notes.OTHER_SECTION)
        if speaks_of_extra(page, sections[0]) or _about_part(page, spec, sections[0]):
            return spot.weighed(0.7, notes.SECTION_OF_PART)
    if not wanted or wanted in sections[:1]:
        return spot
    if wanted in sections:
        return spot.weighed(0.98, notes.SUBSECTION)
    contested = bool(avoided) or bool(page.once(_heading_starts, spec.section))
    return spot.weighed(
        0.8 if contested else 0.97, message("rule.not_under", "it is not under '{section}'", section=spec.section)
    )


def section_at(page: Page, offset: int) -> str | None:
    """The nearest heading over an offset, unless it speaks of this one product."""
    headings = page.once(Outline).above(offset)
    if not headings or headings[0].level == 1 or any(map(str.isdigit, headings[0].text)):
        return None
    name = fold(page.visible.of(page.headline)) if page.headline else None
    return None if name and (name in fold(headings[0].text) or fold(headings[0].text) in name) else headings[0].text


def _about_part(page: Page, spec: RuleSpec, heading: str) -> bool:
    """Whether a general label such as "Weight" stands under the heading of a part, such as "Battery"."""
    part = listed("parts").search(heading)
    if not part or not listed("generic").fullmatch(label_stem(spec.label or "")):
        return False
    name = fold(page.name)
    return part[0] not in name and part[0] not in fold(spec.section or "")


def _about_parcel(heading: str) -> bool:
    """Whether a heading is only about the packaging. `Rozměry a balení` and a slogan about shipping are not."""
    words, parcel = heading.split(), phrases("packaging")
    joined = any(word in ("&", "/") or word in folded_words("page", "and") for word in words[1:-1])
    return len(words) <= _MOST_HEADING_WORDS and bool(parcel.match(heading) if joined else parcel.search(heading))


def _sections(page: Page, spec: RuleSpec, offset: int) -> list[str]:
    """Headings over an offset, nearest first. Those that the rule names count whatever their markup."""
    found = {heading.node.start: fold(heading.text) for heading in page.once(Outline).above(offset)}
    nearest = max(found, default=-1)
    for name in filter(None, (spec.section, *spec.avoid)):
        starts = page.once(_heading_starts, name)
        number = bisect_right(starts, (offset - 1, 0))
        if number and nearest < starts[number - 1][0] and offset < starts[number - 1][1]:
            found[starts[number - 1][0]] = fold(name)
    return [found[start] for start in sorted(found, reverse=True)]


def _heading_starts(page: Page, name: str) -> list[tuple[int, int]]:
    """Where a line holds just this name, and where the box that it heads ends."""
    visible = page.visible
    lines = (label for label in find_labels(page, name) if label.after >= visible.line(label.start)[1])
    plain = (
        label for label in lines if not any(node.tag in ("a", "button", "option") for node in label.node.lineage())
    )
    return [
        (label.start, next((node.end for node in label.node.lineage() if node.end > label.after), label.after))
        for label in plain
    ]
