"""The buttons that buy a page's product."""

import re

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.marks import Names, marks
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import is_foreign

_BUY_NAME = Names(r"add[-_]?(?:to|2)[-_]?(?:cart|basket|bag)|buy[-_]?(?:button|btn|now)|btn[-_]?(?:buy|cart)")
_DISABLED_NAME = re.compile(r"(?:\w+[-_]+)*(?:disabled|sold-?out)", re.IGNORECASE)
_LONGEST_CAPTION = 60


def buy_buttons(page: Page) -> list[Node]:
    """The product's own buy buttons, nearest to the name first. Get them with `page.once(buy_buttons)`."""
    subject = page.once(Subject)
    start = max(subject.offset - 500, 0)
    near = (
        node
        for tag in ("button", "input", "a")
        for node in page.visible.starting(tag, start, subject.end + 1)
        if node.end - node.start < _LONGEST_CAPTION
    )
    own = (node for node in near if _buys(page, node) and not is_foreign(page, node))
    return sorted(own, key=lambda node: subject.distance(node.start))


def is_disabled(button: Node) -> bool:
    named = any(map(_DISABLED_NAME.fullmatch, button.get("class").split()))
    return named or button.element.get("disabled") is not None or button.get("aria-disabled") == "true"


def _buys(page: Page, node: Node) -> bool:
    if node.tag == "input":
        if node.get("type") not in ("submit", "image", "button"):
            return False
        if pattern("<<buy>>").search(fold(f"{node.get('value')} {node.get('alt')}")):
            return True
    found = pattern("<<buy>>").search(page.visible.folded, node.start, node.end)
    # "Přidat do košíku" is a button; "Jak objednat zboží na firmu" is an article.
    if found and (node.tag == "button" or found.start() == node.start or 2 * len(found[0]) > node.end - node.start):
        return True
    return bool(_BUY_NAME.search(marks(node)))
