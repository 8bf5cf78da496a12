"""The brand of a page's product."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from urllib.parse import urlsplit

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.memory import remembered
from shopcrawl.base.messages import Message
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.furniture import BREADCRUMBS
from shopcrawl.extraction.page.marks import class_names, marks
from shopcrawl.extraction.page.markup import Markup, text_of
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products.identity import notes
from shopcrawl.extraction.products.identity.labelled import BRAND_LABELS, GTIN_LABELS, SKU_LABELS, labelled
from shopcrawl.extraction.products.identity.prints import has_words, nearby, prints_of, remoteness, surroundings
from shopcrawl.extraction.products.identity.unseen import in_markup, in_source, in_stray_markup
from shopcrawl.extraction.products.identity.witnesses import Witness, candidates_of, has_rival, key_of
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import is_foreign
from shopcrawl.extraction.products.variants.sources import find_sources
from shopcrawl.extraction.trained import Candidate, Features, Pool, choose, scored
from shopcrawl.extraction.values import is_placeholder

_NAMED = class_names("brand(?!ing)|manufacturer|vendor", "brand")
_STEMS = ("brand", "manufacturer")
_KEYS = re.compile(r"\w*(?:brand|manufacturer)(?:name)?")
_SIGNS = ("stray", "class", "link", "lead", "logo", "source_only", "source_first")
_COUNTED = re.compile(r"\([0-9]+\)$")  # A filter's choice.
_LONGEST, _MOST_WORDS = 40, 5


def find_brand(page: Page) -> list[Finding]:
    return choose(scored("brand", page.once(brand_candidates)), _doubt)


def brand_candidates(page: Page) -> list[Candidate]:
    in_data = (Witness(each.brand, "data") for each in page.once(find_sources) if each.method == "data")
    stated = [each for each in (*_after_labels(page), *in_markup(page, "brand"), *in_data) if _is_brand(each.text)]
    hinted = []
    # Beside a label or the markup, a hint would have no chance.
    if all(each.source == "aside_label" or _is_shop(page, each.text) for each in stated):
        hinted = [*in_stray_markup(page, ("brand", "manufacturer")), *_by_name(page), *_logos(page), *_opening(page)]
        hinted += () if stated else in_source(page, _STEMS, _KEYS, _is_brand)
    found = candidates_of([*stated, *(each for each in hinted if _is_brand(each.text))], partial(_described, page))
    return list(map(_limited, found))


def _limited(candidate: Candidate) -> Candidate:
    """Platforms give the shop's name as the brand of all its goods. No one page tells whether it is the maker too."""
    if "only_shop" in candidate.features:
        return replace(candidate, finding=candidate.finding.at_most(DOUBTFUL, notes.BRAND_IS_SHOP))
    return candidate


def _after_labels(page: Page) -> Iterator[Witness]:
    pairs = [each for each in page.once(labelled, BRAND_LABELS) if _is_brand(each.text)]
    makers = [each for each in pairs if pattern("<<maker_labels>>").fullmatch(fold(each.label))]
    for pair in pairs:
        heading = next(iter(page.once(Outline).above(pair.start)), None)
        is_section = heading and not page.once(Subject).holds_name(heading.node)
        yield pair.witness(
            page,
            pair.text,
            maker_beside_brand=pair in makers and len(makers) < len(pairs),
            of_part=bool(heading and is_section and listed("parts").search(fold(heading.text))),
            listing=pair.text.count(",") > 1,
        )


def _by_name(page: Page) -> Iterator[Witness]:
    """Elements that the template names as a brand, links to a brand's page, and lines such as "by Drtivka"."""
    leads = pattern(f"(?:<<brand_leads>>|{BRAND_LABELS}):? ")
    for node, names in page.once(nearby).items():
        lead = leads.match(page.visible.folded, node.start, node.end)
        signs = {
            "class": names and _NAMED.search(names),
            "link": node.tag == "a" and _NAMED.search(node.get("href")),
            "lead": lead and page.once(Subject).distance(node.start) < 100,
        }
        if any(signs.values()) and "\n" not in page.visible.text[node.start : node.end] and not is_foreign(page, node):
            text = page.visible.between(lead.end() if lead else node.start, node.end)
            far = {"sign_remote": remoteness(page, node.start)}
            yield from (Witness(text, source, node, None, far) for source, sign in signs.items() if sign)


def _logos(page: Page) -> Iterator[Witness]:
    start, end = surroundings(page)
    for image in page.visible.starting("img", start, end + 1)[:60]:
        around = (name for each in islice(image.lineage(), 3) for name in (marks(each), each.get("href")))
        if image.get("alt") and any(map(_NAMED.search, around)) and not is_foreign(page, image):
            yield Witness(re.sub("(?i) logo$", "", " ".join(image.get("alt").split())), "logo", image)


def _opening(page: Page) -> Iterator[Witness]:
    """The name's first words, where the page prints them on their own too."""
    words = page.name.split()
    for text in (" ".join(words[:count]) for count in range(1, min(len(words), 4))):
        if alone := _alone(page, text):
            yield Witness(page.visible.of(alone[0]), "opening", alone[0])


def _alone(page: Page, text: str) -> list[Node]:
    return [node for _, node in prints_of(page, text) if node.end - node.start == len(text)]


def _described(page: Page, brand: str, said: Features) -> Features:
    key, alone, is_shop = key_of(brand), _alone(page, brand), _is_shop(page, brand)
    in_name = has_words(page.name, brand)
    opens_name = in_name and key_of(page.name).startswith(key)
    is_declared = "markup" in said or "data" in said
    is_guess = not (is_declared or "label" in said)
    signs = {
        "in_name": in_name,
        "opens_name": opens_name,
        "in_title": not is_shop and any(has_words(title, brand) for title in page.titles),
        "in_address": not is_shop and len(key) > 2 and key in key_of(urlsplit(page.url).path),
        "alone": not is_shop and any(not is_foreign(page, node) for node in alone),
        "in_breadcrumbs": any(BREADCRUMBS.search(marks(each)) for node in alone for each in islice(node.lineage(), 5)),
        "lower_case": brand.islower(),
        "has_digit": any(map(str.isdigit, brand)),
    }
    return {
        **{f"{'guess' if is_guess else 'stated'}_{name}": value for name, value in signs.items()},
        "declared": is_declared,
        "guess": is_guess,
        "only_opening": is_guess and said.keys().isdisjoint(_SIGNS),
        "is_shop": is_shop,
        "only_shop": is_shop and not opens_name and "label" not in said,
    }


def _is_shop(page: Page, brand: str) -> bool:
    key = key_of(brand)
    return any(
        key == shop or (min(len(key), len(shop)) > 3 and (key in shop or shop in key))
        for shop in page.once(_shop_names)
    )


def _shop_names(page: Page) -> set[str]:
    markup = page.once(Markup)
    host = (urlsplit(page.url).hostname or "").split(".")[:-1]
    homes = (page.visible.of(link) for link in page.visible.tagged("a")[:30] if link.get("href") == "/")
    sites = (text_of(thing.get("name")) for thing in markup.things("WebSite", "OnlineStore"))
    return set(map(key_of, (max(host, key=len, default=""), markup.meta.get("og:site_name", ""), *homes, *sites)))


@remembered
def _is_brand(text: str) -> bool:
    if not 1 < len(text) <= _LONGEST or len(text.split()) > _MOST_WORDS or re.search(r"[:/]/|: |:$|^[\W\d]*$", text):
        return False
    if _COUNTED.search(text) or pattern(f"(?:{BRAND_LABELS})s?|{SKU_LABELS}|{GTIN_LABELS}|<<no_brand>>").fullmatch(
        fold(text)
    ):
        return False
    return not (is_placeholder(text) or _is_origin(text))


def _is_origin(text: str) -> bool:
    """Whether a text is a country, which shops print where they do not know the maker."""
    folded = fold(text)
    parts = [part for each in re.split(r"[,/()]", folded) if (part := each.replace(".", "").strip())]
    states, origins = folded_words("places", "states"), folded_words("products", "origins")
    return all(part in states or part in origins for part in parts) or bool(pattern("(?:<<made_in>>) ").match(folded))


def _doubt(pool: Pool, pools: Sequence[Pool]) -> Message:
    said = pool.best.features
    if "of_part" in said:
        return notes.BRAND_OF_PART
    if "listing" in said:
        return notes.BRAND_ADDRESS
    if has_rival(pools):
        return notes.BRAND_SEVERAL
    if "is_shop" in said:
        return notes.BRAND_IS_SHOP
    if "label" in said or "aside_label" in said:
        return notes.LABEL_ASIDE
    return notes.BRAND_UNLABELLED if pool.best.finding.method == "page" else notes.BRAND_ONLY_IN_MARKUP
