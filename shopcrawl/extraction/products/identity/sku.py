"""The shop's code of a page's product."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from urllib.parse import unquote, urlsplit

from shopcrawl.base.locales import LANGUAGES, fold
from shopcrawl.base.messages import Message
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.marks import Names
from shopcrawl.extraction.products.identity import notes
from shopcrawl.extraction.products.identity.labelled import GTIN_LABELS, MPN_LABELS, SKU_LABELS, code_in, labelled
from shopcrawl.extraction.products.identity.prints import has_words, nearby, prints_of, remoteness, surroundings
from shopcrawl.extraction.products.identity.stated import codes_of_variants, in_data
from shopcrawl.extraction.products.identity.unseen import in_markup, in_source, in_stray_markup, is_of_other_product
from shopcrawl.extraction.products.identity.witnesses import Witness, candidates_of, confirming, has_rival, key_of
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import is_foreign
from shopcrawl.extraction.products.variants.sources import find_sources
from shopcrawl.extraction.trained import Candidate, Features, Pool, choose, scored
from shopcrawl.extraction.values import is_placeholder, valid_gtin

_CODE = r"(?=[\w./-]*[0-9])[A-Za-z0-9][A-Za-z0-9_./-]{1,38}[A-Za-z0-9]"
_LAST_CODE = re.compile(rf"(?:[^0-9]{{0,30}}[\s:#])?(?P<code>{_CODE}|[A-Z][0-9])\)?")
_CODE_LINE = re.compile(rf"^(?:(?P<lead>[^0-9\n]{{1,30}}?)(?P<mark> ?[:#.]+\s?#?|\s))?(?P<code>{_CODE})$", re.MULTILINE)
_MEASURE = re.compile(r"[0-9]{1,4}(?:[./x-][0-9]{1,4}){0,2}[a-zA-Z]{0,3}")
_YEAR = re.compile("(?:19|20)[0-9]{2}")
_GOES_ON = re.compile(r",? [\w./-]*[0-9]")
_CLASS = Names(
    r"sku|(?:product|item|article|art|model|style)[-_]*(?:code|number|num\b|no\b|nr\b|ref|id\b)|\breference\b"
)
_IN_ADDRESS = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z]*[0-9])[A-Za-z0-9]{4,30}(?:-[A-Za-z][0-9]{1,3}(?![\w-]))?")
_PREFIXED = re.compile(r"[a-z]{1,7}([0-9]{5,})")
_TRACKING = re.compile(r"(?:utm_\w+|\w*clid|srsltid|variant)=[^&]*")
_STEMS = ("sku", "productid", "product_id", "product-id", "prodid", "productcode", "itemid", "item_id", "articlen")
_KEYS = re.compile(r"\w*(?:sku(?:code|id)?|prod(?:uct)?id|productcode|itemid|articlen(?:umber|r|o))")
_KINDS = frozenset({"stray", "class", "line", "markup", "address", "source", "aside"})
_LONGEST = 60


def find_sku(page: Page) -> list[Finding]:
    return choose(scored("sku", page.once(sku_candidates)), _doubt)


def sku_candidates(page: Page) -> list[Candidate]:
    stated = [
        *_after_labels(page),
        *in_markup(page, "sku"),
        *in_markup(page, "offer_sku", "markup_offer"),
        *in_data(page, "sku"),
    ]
    stated = [each for each in stated if len(each.text) <= _LONGEST and not is_placeholder(each.text)]
    hinted = [*in_stray_markup(page, ("sku",)), *_named(page), *_on_lines(page)]
    hinted += in_markup(page, "other_code", "markup_other")
    if plain := [each for each in stated if each.source != "aside_label" and not each.features.get("coupon")]:
        hinted = confirming(hinted, plain)
    else:
        hinted += [*_in_address(page), *in_source(page, _STEMS, _KEYS, partial(re.fullmatch, _CODE))]
    variants = codes_of_variants(page, "sku")
    hinted = [each for each in hinted if len(each.text) <= _LONGEST and key_of(each.text) not in variants]
    return candidates_of([*stated, *hinted], partial(_described, page))


def _after_labels(page: Page) -> Iterator[Witness]:
    for pair in page.once(labelled, SKU_LABELS):
        # A code may open with its maker's name.
        whole = pair.text if re.fullmatch(rf"(?:[A-Z][A-Za-z]+ ){{1,2}}{_CODE}", pair.text) else None
        if code := code_in(pair.text) or whole:
            lead = max(page.visible.line(pair.start)[0], pair.start - 40)
            yield pair.witness(
                page,
                code,
                goes_on=bool(_GOES_ON.match(pair.text, len(code))),
                coupon=bool(pattern("<<coupons>>").search(page.visible.folded, lead, pair.start)),
            )


def _named(page: Page) -> Iterator[Witness]:
    """Codes in elements that the template names so, whatever the language of their label."""
    for node, names in page.once(nearby).items():
        if names and _CLASS.search(names) and (found := _LAST_CODE.fullmatch(page.visible.of(node))):
            yield Witness(found["code"], "aside_class" if is_foreign(page, node) else "class", node)


def _on_lines(page: Page) -> Iterator[Witness]:
    """Codes that end a short line, or stand alone on one."""
    is_unknown = page.language not in LANGUAGES
    for found in islice(_CODE_LINE.finditer(page.visible.text, *surroundings(page)), 40):
        code, lead, mark = found["code"], fold(found["lead"] or ""), found["mark"] or ""
        is_worded = bool(pattern("<<code_words>>").search(lead)) or "#" in mark
        if _MEASURE.fullmatch(code) and not (
            len(code) > 3 and code.isdigit() and not _YEAR.fullmatch(code) and (is_worded or ":" in mark)
        ):
            continue
        node = page.visible.holder(*found.span("code"))
        if (is_worded or not lead or (is_unknown and ":" in mark)) and not is_foreign(page, node):
            is_other = pattern(f"{MPN_LABELS}|{GTIN_LABELS}|<<coupons>>").search(lead) or lead.count(" ") > 2
            source = "line_other" if is_other else "line_worded" if is_worded else "line_foreign" if lead else "line"
            yield Witness(code, source, node, features={"line_remote": remoteness(page, found.start())})


def _in_address(page: Page) -> Iterator[Witness]:
    address = urlsplit(page.url)
    for part, text in (("path", unquote(address.path)), ("query", _TRACKING.sub("", address.query))):
        tokens = [each for each in _IN_ADDRESS.findall(text) if not _MEASURE.fullmatch(each) or each.isdigit()]
        for number, token in enumerate(tokens[:-4:-1]):
            code = found[1] if (found := _PREFIXED.fullmatch(token)) else token
            # An address is in lower case where the page's own spelling may not be.
            code = code.upper() if code.upper() in page.html else code
            mentions = math.log1p(page.html.count(code))
            yield Witness(code, f"address_{part}", "", None, {"address_last": not number, "mentions": mentions / 3})


def _described(page: Page, code: str, said: Features) -> Features:
    subject = page.once(Subject)
    own = [node for _, node in prints_of(page, code) if not is_foreign(page, node)] if len(code) > 2 else []
    is_declared = any(source in said for source in ("markup", "markup_offer", "data"))
    is_guess = not (is_declared or "label" in said)
    platform = next((each for each in page.once(find_sources) if each.is_complete), None)
    shape = {
        "printed": bool(own) or "label" in said,
        "in_name": has_words(subject.name, code),
        "in_address": len(code) > 3 and code.lower() in page.url.lower(),
        "short": len(code) < 5,
        "long": len(code) > 12,
        "barcode": len(code) > 11 and bool(valid_gtin(code)),
        "no_digit": not any(map(str.isdigit, code)),
        "words": " " in code and not any(map(str.isdigit, code)),
    }
    return {
        **{f"{'guess' if is_guess else 'stated'}_{name}": value for name, value in shape.items()},
        "declared": is_declared,
        "declared_printed": is_declared and bool(own),
        "guess": is_guess,
        "guess_kinds": is_guess and len({name.partition("_")[0] for name in said} & _KINDS) - 1,
        # A platform that lists its product with no code has none, and its numbers are internal.
        "guess_on_platform": is_guess and platform is not None,
        "of_other_product": is_guess and is_of_other_product(page, code, ("sku", "productID", "mpn")),
        "of_variant": key_of(code) in codes_of_variants(page, "sku"),
    }


def _doubt(pool: Pool, pools: Sequence[Pool]) -> Message:
    said = pool.best.features
    if "coupon" in said:
        return notes.SKU_COUPON
    if "goes_on" in said:
        return notes.SKU_GOES_ON
    if "stated_no_digit" in said:
        return notes.SKU_NO_DIGIT
    if "guess" not in said and has_rival(pools):
        rival = pools[pool is pools[0]].best.features
        return notes.SKU_SEVERAL if ("label" in said) == ("label" in rival) else notes.SKU_SOURCES_DIFFER
    return next((note for source, note in _CAUSES.items() if source in said), notes.SKU_ONLY_IN_MARKUP)


_CAUSES = {
    "label": notes.LABEL_ASIDE,
    "aside_label": notes.LABEL_ASIDE,
    "address_path": notes.SKU_FROM_ADDRESS,
    "address_query": notes.SKU_FROM_ADDRESS,
    "line_foreign": notes.SKU_UNKNOWN_LANGUAGE,
    "guess_printed": notes.SKU_UNLABELLED,
    "class": notes.SKU_UNLABELLED,
    "declared_printed": notes.SKU_UNLABELLED,
    "markup_other": notes.SKU_OTHER_KIND,
}
