"""The name of a page's product."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from urllib.parse import unquote_plus, urlsplit

from shopcrawl.base.messages import Message
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.names import likeness, words_of
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.headline import PRODUCT_NAME, is_logo, main_part, title_parts
from shopcrawl.extraction.page.marks import leads_away
from shopcrawl.extraction.page.markup import Markup, text_of, things_in
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.identity import notes
from shopcrawl.extraction.products.identity.prints import nearby
from shopcrawl.extraction.products.identity.witnesses import Witness, candidates_of, confirming, has_rival, key_of
from shopcrawl.extraction.products.series import names as models
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.specs.heads import says
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.trained import Candidate, Features, Pool, choose, scored

_LONGEST = 250
_MOST_ELEMENTS, _MOST_LINES = 4, 600
_LEAST_FIT = 0.3
_KINDS = frozenset({"markup", "title", "h1", "second", "class", "line"})
_OF_DATASHEET = 0.95


def find_name(page: Page) -> list[Finding]:
    subject = page.once(Subject)
    if page.is_pdf and subject.node:
        # A datasheet's heading is chosen as the PDF is read, and has no markup or title to be weighed against.
        name = _with_model(page, _without_extras(page, subject.node))
        return [Finding(name, _OF_DATASHEET, "page", pdf_page=page.pdf_page(subject.offset))]
    return choose(scored("name", page.once(name_candidates)), _doubt)


def name_candidates(page: Page) -> list[Candidate]:
    claimed = (Witness(text, "markup", kind) for text, kind in page.once(Declared).stated("name").items())
    stated = [*_in_headline(page), *claimed, *_in_titles(page)]
    hinted = [*_in_elements(page), *_in_breadcrumbs(page), *(() if page.headline else _on_lines(page))]
    if page.headline and key_of(stated[0].text) in {key_of(each.text) for each in stated if each.source != "headline"}:
        hinted = confirming(hinted, stated)
    witnesses = (*stated, *hinted)
    found = candidates_of((each for each in witnesses if len(each.text) <= 2 * _LONGEST), partial(_described, page))
    return list(map(_limited, found))


def _limited(candidate: Candidate) -> Candidate:
    """A heading that is unlike the title may be a slogan. Too few pages show that for a model to learn how often."""
    if "headline_unconfirmed" in candidate.features:
        return replace(candidate, finding=candidate.finding.at_most(DOUBTFUL, notes.NAME_TITLE_DIFFERS))
    return candidate


def _in_headline(page: Page) -> Iterator[Witness]:
    if node := page.headline:
        name, tag = _without_extras(page, node), {"headline_h1": node.tag == "h1"}
        yield Witness(name, "headline", node, None, tag)
        if key_of(name) != key_of(page.name):
            yield Witness(page.name, "headline", node, None, tag | {"with_extras": True})


def _on_lines(page: Page) -> Iterator[Witness]:
    """The line of text that is most like the title or the address."""
    titles, _, address = page.once(_references)
    visible, wanted = page.visible, [address, *titles]
    spans = [(start, end) for start, end in islice(visible.lines(), _MOST_LINES) if 10 < end - start <= _LONGEST]
    fits = {span: max(map(partial(likeness, words_of(visible.between(*span))), wanted)) for span in spans}
    if fits and fits[best := max(fits, key=fits.__getitem__)] > _LEAST_FIT:
        yield Witness(visible.between(*best), "line", visible.holder(*best))


def _in_address(page: Page) -> frozenset[str]:
    address = urlsplit(page.url)
    return words_of(unquote_plus(f"{address.path} {address.query}"))


def _in_elements(page: Page) -> Iterator[Witness]:
    subject, visible = page.once(Subject), page.visible
    named = (node for node, names in page.once(nearby).items() if names and PRODUCT_NAME.search(names))
    h1 = "second_h1" if page.headline and page.headline.tag == "h1" else "h1"
    for source, nodes in ((h1, visible.tagged("h1")), ("class", named)):
        own = (
            node for node in nodes if not (node.is_empty or _is_link(node) or is_logo(node) or subject.is_aside(node))
        )
        for node in islice(own, _MOST_ELEMENTS):
            if not subject.holds_name(node):
                yield Witness(visible.of(node), source, node)


def _in_titles(page: Page) -> Iterator[Witness]:
    for title in page.titles:
        yield Witness(title_parts(title)[0].strip(), "title_first")
        yield Witness(main_part(title), "title_main")
    if whole := page.once(Markup).meta.get("og:title"):
        yield Witness(whole, "meta_title", "og:title")


def _in_breadcrumbs(page: Page) -> Iterator[Witness]:
    for trail in page.once(Markup).things("BreadcrumbList")[:1]:
        for last in things_in(trail.get("itemListElement"))[-1:]:
            yield Witness(text_of(last.get("name")) or text_of(things_in(last.get("item"))), "markup_crumb")


def _described(page: Page, name: str, said: Features) -> Features:
    words, (titles, claimed, address) = words_of(name), page.once(_references)
    like_title = max((likeness(words, each) for each in titles), default=0)
    like_markup = max((likeness(words, each) for each in claimed), default=0)
    common = {"like_address": likeness(words, address), "is_site": _is_site(page, name)}
    if "headline" not in said:
        return common | {
            "votes": len({source.partition("_")[0] for source in said} & _KINDS) - 1,
            "like_title": like_title,
            "no_headline": page.headline is None,
            "has_bar": "|" in name,
        }
    is_inside, like = any(words <= each for each in (*titles, *claimed)), max(like_title, like_markup)
    return common | {
        "headline_like": like,
        "headline_repeated": not said.keys().isdisjoint(("markup", "title_first", "title_main", "meta_title")),
        "headline_inside": is_inside,
        "headline_unconfirmed": not is_inside and like < _LEAST_FIT and any(map(len, (*titles, *claimed))),
        "headline_beyond_markup": not is_inside and any(each < words for each in claimed),
    }


def _references(page: Page) -> tuple[list[frozenset[str]], list[frozenset[str]], frozenset[str]]:
    """The words of the titles, of the markup's names and of the address."""
    titles = [words_of(each) for title in page.titles for each in (title, main_part(title)) if not _is_site(page, each)]
    return titles, list(map(words_of, page.once(Declared).stated("name"))), _in_address(page)


def _is_site(page: Page, text: str) -> bool:
    return key_of(text) in key_of(urlsplit(page.url).netloc)


def _is_link(node: Node) -> bool:
    return any(map(leads_away, (*islice(node.lineage(), 3), *node.children[:1])))


def _without_extras(page: Page, heading: Node) -> str:
    """The heading's text without badges, codes and words for screen readers, which the title does not have."""
    subject, visible = page.once(Subject), page.visible
    known = words_of(" ".join((*page.titles, *page.once(Declared).agreed("name"))))
    kept, start = [], heading.start
    for child in heading.children:
        words = words_of(visible.of(child))
        if not child.is_empty and (subject.is_hidden(child) or 2 * len(words & known) < len(words)):
            kept.append(visible.between(start, child.start))
            start = child.end
    name = squeeze(" ".join([*kept, visible.between(start, heading.end)]))
    return name if words_of(name) & known else subject.name


def _with_model(page: Page, name: str) -> str:
    """A datasheet's heading may only say "Smart meter", and leave the model to a row."""
    labelled = {row.value for row in page.once(find_rows) if says(row.label, "own_model") and models.is_code(row.value)}
    model = labelled.pop() if len(labelled) == 1 else ""
    is_new = model and len(model) < 30 and "\n" not in model and models.key_of(model) not in models.key_of(name)
    return f"{name} {model}" if is_new else name


def _doubt(pool: Pool, pools: Sequence[Pool]) -> Message:
    said = pool.best.features
    if "headline" in said:
        return notes.NAME_SEVERAL if has_rival(pools) and "headline_inside" in said else notes.NAME_TITLE_DIFFERS
    if "no_headline" not in said:
        return notes.NAME_HEADING_DIFFERS
    return notes.NAME_FROM_TITLE if pool.best.place.startswith("title") else notes.NAME_ONLY_IN_MARKUP
