"""Availability: a trained model chooses among the page's stock phrases, its buy button and its markup."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from shopcrawl.base.locales import LANGUAGES
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.marks import marks
from shopcrawl.extraction.page.places import place_of
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.buttons import buy_buttons, is_disabled
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.looks import asks_consent
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.shown import shown_prices
from shopcrawl.extraction.products.stock_phrases import Said, stock_phrases
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.trained import Candidate, Features, Pool, choose, scored
from shopcrawl.extraction.values.availability import HEDGED, is_hedged

_PICKER_NAME = re.compile(r"variant|swatch|(?<!font-)(?<!text-)\bsize", re.IGNORECASE)
_MOST_RUNS = 100
_KINDS = {"InStock": "in", "PreOrder": "later", "BackOrder": "later", "OutOfStock": "out"}
"""The best state first."""


def find_stock(page: Page) -> list[Finding]:
    return choose_stock(page.once(stock_candidates))


def choose_stock(candidates: Sequence[Candidate]) -> list[Finding]:
    """The state and its alternatives, by the candidates' scores."""
    said = sorted((each for each in candidates if "phrase" in each.features), key=lambda each: -each.score)
    findings = []
    for finding in choose(candidates, _why_unsure):
        # The page's words tell more than a button or the markup, and may hedge what those say.
        agreeing = (each for each in said if each.finding.value == finding.value)
        words = next((each.finding for each in agreeing if each.features["alone"] or each.features["named"]), finding)
        worded = replace(finding, text=words.text, method=words.method)
        findings.append(
            worded.at_most(DOUBTFUL, HEDGED) if words.value == "InStock" and is_hedged(words.text) else worded
        )
    return findings


def stock_candidates(page: Page) -> list[Candidate]:
    """With their scores. Get them with `page.once(stock_candidates)`."""
    signs = _Signs(page)
    return scored("stock", [*map(signs.of_phrase, signs.said), *signs.of_markup(), *signs.of_button()])


class _Signs:
    """Each sign of the stock is described by itself, and by what the others say of its state."""

    def __init__(self, page: Page) -> None:
        self._page, self._subject = page, page.once(Subject)
        self.said = list(stock_phrases(page))
        self._plain = [each.status for each in self.said if each.features["plain"]]
        self._offers = [[each.availability for each in one if each.availability] for one in page.once(Declared).sources]
        # Of several variants that may be the shown one, the best counts.
        self._claimed = [min(each, key=list(_KINDS).index) for each in self._offers if each]
        buttons = page.once(buy_buttons)
        self._button = min(buttons, key=lambda each: (self._subject.is_hidden(each), is_disabled(each)), default=None)
        self._is_offered = self._button is not None and not self._subject.is_hidden(self._button)
        self._is_disabled = self._button is not None and is_disabled(self._button)
        self._awaits_choice = self._button is not None and self._is_disabled and self._has_picker(self._button)

    def of_phrase(self, said: Said) -> Candidate:
        is_first = next(each for each in self.said if each.status == said.status) is said
        features = {**said.features, "again": not is_first, "first_plain": self._plain[:1] == [said.status]}
        return self._candidate("phrase", said.text, said.status, features, said.node)

    def of_markup(self) -> Iterator[Candidate]:
        for status in dict.fromkeys(self._claimed):
            is_single = all(len(each) < 2 for each in self._offers)
            features = {
                "markup_twice": self._claimed.count(status) > 1,
                "markup_mixed": any(len(set(each)) > 1 for each in self._offers),
                "markup_of_one_variant": status == "OutOfStock" and is_single and self._can_buy_variant(),
            }
            yield self._candidate("markup", status, status, features, None)

    def of_button(self) -> Iterator[Candidate]:
        if not (button := self._button):
            return
        visible, status = self._page.visible, "OutOfStock" if self._is_disabled else "InStock"
        is_denied = status == "InStock" and self._claimed[:1] == ["OutOfStock"] and status not in self._plain
        features = {
            "button_distance": math.log1p(self._subject.distance(button.start) / 300),
            "button_hidden": not self._is_offered,
            "button_says_buy": bool(pattern("<<buy>>").search(visible.folded, button.start, button.end)),
            "button_no_price": not any(each.is_payable for each in self._page.once(shown_prices)),
            "button_awaits_choice": self._awaits_choice,
            "button_of_one_variant": is_denied and self._can_buy_variant(),
            "button_denied": is_denied and not self._can_buy_variant(),
            "after_consent": asks_consent(self._page, button.start),
        }
        yield self._candidate("button", visible.of(button) or button.get("value") or status, status, features, button)

    def _candidate(self, source: str, text: str, status: str, own: Features, node: Node | None) -> Candidate:
        kind, can_buy = _KINDS[status], self._is_offered and not self._is_disabled
        features = {source: 1, f"{source}_{kind}": 1, **own}
        if source != "button":
            features[f"{source}_{kind}_can_buy"] = can_buy
            features[f"{kind}_{'awaits_choice' if self._awaits_choice else 'disabled'}"] = self._is_disabled
        if source != "markup" and self._claimed:
            features[f"{source}_{'claimed' if status in self._claimed else 'unclaimed'}"] = 1
        for other in set(self._plain) - {status}:
            features[f"{source}_against_{_KINDS[other]}"] = 1
        method = "markup" if status in self._claimed else "button" if source == "button" else "page"
        place = f"{source}:{place_of(node)}" if node else source
        # In an unknown language, we cannot read what may stand against the button.
        is_blind = method == "button" and self._page.language not in (None, *LANGUAGES)
        return Candidate(Finding(text, DOUBTFUL if is_blind else 1, method, value=status), features, place)

    def _can_buy_variant(self) -> bool:
        button = self._button
        return button is not None and self._is_offered and not self._is_disabled and self._has_picker(button)

    def _has_picker(self, button: Node) -> bool:
        """Whether a variant is chosen above the buy button."""
        visible = self._page.visible
        starts = visible.runs_within(self._subject.offset, button.start)[-_MOST_RUNS:]
        nodes = {each for start in starts for each in islice(visible.holder(start, start + 1).lineage(), 3)}
        return any(len(node.children) > 1 and _PICKER_NAME.search(marks(node)) for node in nodes)


def _why_unsure(pool: Pool, pools: Sequence[Pool]) -> Message:
    """What took the rest of the probability: another state, or "none"."""
    rival = next((each for each in pools if each is not pool), None)
    if rival and rival.share > 1 - sum(each.share for each in pools):
        if rival.best.finding.method == "markup" and rival.best.finding.value:
            state = notes.STOCK_STATES[rival.best.finding.value]
            return message("stock.markup_differs", "The markup says {status}.", status=state)
        if "button_in" in rival.best.features:
            return notes.STOCK_STILL_BUYABLE
        return notes.STOCK_PAGE_DIFFERS if "markup" in pool.best.features else notes.STOCK_SEVERAL
    if "button" in pool.best.features:
        return notes.STOCK_BY_BUTTON
    return notes.STOCK_ONLY_IN_MARKUP if "markup" in pool.best.features else notes.STOCK_UNMARKED
