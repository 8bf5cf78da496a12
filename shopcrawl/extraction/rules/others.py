"""Words before a value which give it to another product, or to a thing in the box."""

import re

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.prose.passage import pattern
from shopcrawl.extraction.rules.cues import clause_before

_LAST_NAME = re.compile(r"(?<= )([^\W\d_]+)(?: \d+)?\Z")
_MOST_CLAUSES = 3


def of_other_product(page: Page, start: int) -> list[str]:
    """The folded words that turn a sentence away from the page's product: "unlike the Owl, which has IP67"."""
    visible = page.visible
    opening, names = clause_before(visible, start), []
    # A relative clause is about what the clause before it has named last.
    for _ in range(_MOST_CLAUSES):
        is_relative = pattern(r" ?(?:\w{1,3} )?<<rules.relative>>").match(visible.folded, opening, start)
        if not is_relative or visible.text[opening - 1 : opening] != ",":
            break
        comma, opening = opening - 1, clause_before(visible, opening - 1)
        last = _LAST_NAME.search(visible.text[opening:comma].strip())
        names += [fold(last[1])] if last and last[1].istitle() else []
    return [*pattern("<<rules.turning_away>>").findall(visible.folded, opening, start), *names]


def of_enclosed_thing(page: Page, start: int) -> list[str]:
    """The same for "the enclosed bag weighs", but not for "with the enclosed bag it weighs"."""
    lead = page.visible.folded[clause_before(page.visible, start) : start]
    return pattern("<<rules.enclosed>>").findall(pattern("<<values.with>> .*").sub("", lead))
