"""How a page presents its product: the description and the picture."""

import re
from itertools import islice

from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.names import likeness, words_of
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import resolved
from shopcrawl.extraction.page.marks import class_names, marks
from shopcrawl.extraction.page.markup import Markup
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import is_foreign

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|\\[nrt]")  # And line breaks that were escaped twice.
_CODE_BLOCK = re.compile(r"<(style|script)\b[^<]*", re.IGNORECASE)
_DESCRIPTION_NAME = class_names("description", "description")
_NO_PHOTO = re.compile(r"logo|placeholder|no[-_]?(?:image|photo|pic)|blank|spacer|favicon", re.IGNORECASE)
_SHORTEST_DESCRIPTION, _LONGEST_DESCRIPTION = 30, 10_000


def find_description(page: Page) -> list[Finding]:
    meta = page.once(Markup).meta
    name = page.once(Subject).name
    claimed = [text for text in map(_plain, page.once(Declared).agreed("description")) if text and text != name]
    if claimed:
        return [Finding(claimed[0], 0.95, "markup")]
    if printed := _headed_description(page) or _named_description(page):
        return [Finding(printed[:_LONGEST_DESCRIPTION], 0.9, "page")]
    summary = _plain(meta.get("og:description") or meta.get("description") or "")
    return [Finding(summary, 0.6, "markup", note=notes.DESCRIPTION_SUMMARY)] if summary else []


def find_image(page: Page) -> list[Finding]:
    claimed = [claim.image for claims in page.once(Declared).sources for claim in claims[:1]]
    if url := _photo(page, claimed):
        return [Finding(url, 0.95, "markup")]
    if url := _photo(page, [page.once(Markup).meta.get("og:image", "")]):
        return (
            [Finding(url, 0.9, "markup")]
            if _is_shown(page, url)
            else [Finding(url, 0.8, "markup", note=notes.IMAGE_NOT_SHOWN)]
        )
    subject = page.once(Subject)
    name = words_of(subject.name)
    near = (node for node in page.visible.tagged("img") if abs(node.start - subject.offset) < 1_500 and node.get("alt"))
    for node in islice(near, 60):
        fit = likeness(words_of(node.get("alt")), name)
        if fit >= 0.6 and not is_foreign(page, node) and (url := _photo(page, [node.get("data-src"), node.get("src")])):
            return [Finding(url, 0.9, "page")]
    return []


def _plain(text: str) -> str:
    return squeeze(_TAG.sub(" ", _CODE_BLOCK.sub("", text[: 5 * _LONGEST_DESCRIPTION])))[:_LONGEST_DESCRIPTION]


def _headed_description(page: Page) -> str | None:
    """The text under a heading such as "Popis", up to the next heading of its rank."""
    headings, subject = page.once(Outline).headings, page.once(Subject)
    for number, heading in enumerate(headings):
        node = heading.node
        if node.start > subject.offset and pattern("<<parameters.description>>").search(
            page.visible.folded, node.start, node.end
        ):
            ends = (other.node.start for other in islice(headings, number + 1, None) if other.level <= heading.level)
            text = page.visible.between(node.end, min(next(ends, heading.reach), heading.reach)).strip()
            return text if len(text) >= _SHORTEST_DESCRIPTION and not is_foreign(page, node) else None
    return None


def _named_description(page: Page) -> str | None:
    subject, visible = page.once(Subject), page.visible
    for node in visible.tagged("div"):
        long_enough = subject.offset < node.start < subject.end and node.end - node.start >= _SHORTEST_DESCRIPTION
        if long_enough and _DESCRIPTION_NAME.search(marks(node)) and not is_foreign(page, node):
            return visible.of(node)
    return None


def _photo(page: Page, sources: list[str]) -> str | None:
    return next(
        resolved(page, (each for each in sources if each and not _NO_PHOTO.search(each.rpartition("/")[2]))), None
    )


def _is_shown(page: Page, url: str) -> bool:
    """Whether the page refers to the file again; sizes of one picture mostly share its name."""
    name = url.partition("?")[0].rpartition("/")[2].rpartition(".")[0]
    return len(name) > 2 and any(name in source for image in page.references["img"] for source in image.values())
