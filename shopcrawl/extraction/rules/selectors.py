"""Rules written by hand as CSS or XPath."""

import re

from parsel import Selector

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.rules.spec import RuleSpec


def selected_texts(page: Page, spec: RuleSpec) -> list[str]:
    selector = Selector(root=page.root, type="html")
    found = selector.css(spec.css) if spec.css else selector.xpath(spec.xpath or "")
    texts = []
    for each in found:
        is_element = hasattr(each.root, "itertext")
        node = page.visible.node_of(each.root) if is_element else None
        if node and not node.is_empty:
            texts.append(page.visible.of(node))
        else:
            texts.append(squeeze(each.xpath("string()").get("") if is_element else each.get()))
    return texts


def matched_part(pattern: str, text: str) -> str:
    """The first group, else the whole match; empty where there is none."""
    match = re.search(pattern, text)
    return ((match[1] if match.re.groups else match[0]) or "").strip() if match else ""
