"""The barcode of a page's product. Only a number with a right check digit is a candidate."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.marks import marks
from shopcrawl.extraction.products.identity import notes
from shopcrawl.extraction.products.identity.labelled import GTIN_LABELS, MPN_LABELS, SKU_LABELS, labelled
from shopcrawl.extraction.products.identity.stated import codes_of_variants, in_data
from shopcrawl.extraction.products.identity.unseen import in_markup, in_source, in_stray_markup, is_of_other_product
from shopcrawl.extraction.products.identity.witnesses import Witness, candidates_of, has_rival, key_of
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.tiles import is_foreign
from shopcrawl.extraction.trained import Candidate, Features, Pool, choose, scored
from shopcrawl.extraction.values import valid_gtin

_DIGITS = re.compile(r"[0-9][0-9-]{6,16}[0-9]")
# One number in ten has a right check digit, so the short kinds need a label.
_LONG_NUMBER = re.compile(r"[0-9](?<![0-9]{2})[0-9]{11,13}(?![0-9])")
_PROPERTIES = ("gtin13", "gtin", "gtin12", "gtin14", "gtin8", "ean", "upc", "isbn")
_CLASS = re.compile(r"(?<![a-z])(?:ean|upc|isbn)(?![a-z])|gtin|barcode", re.IGNORECASE)
_STEMS = ("gtin", 'ean"', "ean'", "ean=", "ean:", "ean13", "upc", "barcode")
_KEYS = re.compile(r"\w*(?:gtin[0-9]*|ean(?:13)?|upc|barcode)")
_MOST_NUMBERS = 20


def find_gtin(page: Page) -> list[Finding]:
    return choose(scored("gtin", page.once(gtin_candidates)), _doubt)


def gtin_candidates(page: Page) -> list[Candidate]:
    stated = [*_after_labels(page), *in_markup(page, "gtin"), *in_data(page, "gtin")]
    hinted: list[Witness] = []
    # Beside a label or the markup, a hint would have no chance.
    if all(each.source == "aside_label" for each in stated):
        hinted += in_stray_markup(page, _PROPERTIES)
        hinted += [*_printed(page), *in_source(page, _STEMS, _KEYS, valid_gtin), *_as_other_codes(page)]
    variants = codes_of_variants(page, "gtin")
    hinted = [replace(each, text=code) for each in hinted if (code := valid_gtin(each.text))]
    hinted = [each for each in hinted if key_of(each.text) not in variants]
    found = candidates_of([*stated, *hinted], partial(_described, page))
    return [replace(each, finding=replace(each.finding, value=each.finding.text)) for each in found]


def _after_labels(page: Page) -> Iterator[Witness]:
    for pair in page.once(labelled, GTIN_LABELS):
        yield from (
            pair.witness(page, code) for code in map(valid_gtin, [pair.text, *_DIGITS.findall(pair.text)]) if code
        )


def _printed(page: Page) -> Iterator[Witness]:
    visible = page.visible
    for found in islice(_LONG_NUMBER.finditer(visible.text), _MOST_NUMBERS):
        node = visible.holder(*found.span())
        if not valid_gtin(found[0]) or is_foreign(page, node):
            continue
        lead = fold(visible.text[max(found.start() - 30, 0) : found.start()]).rstrip(":#. \n").rpartition("\n")[2]
        if pattern(f"(?:{GTIN_LABELS})$").search(lead) or any(
            _CLASS.search(marks(n)) for n in islice(node.lineage(), 2)
        ):
            yield Witness(found[0], "printed_named", node)
        elif pattern(f"(?:{SKU_LABELS}|{MPN_LABELS})$").search(lead):
            yield Witness(found[0], "printed_as_code", node)
        else:
            yield Witness(found[0], "printed_after_words" if lead[-1:].isalpha() else "printed", node)


def _as_other_codes(page: Page) -> Iterator[Witness]:
    """Shops use the barcode as their own code, and put it into titles and addresses."""
    codes = [*in_markup(page, "sku", "markup_sku"), *in_markup(page, "other_code", "markup_other")]
    yield from (each for each in codes if len(each.text) > 11)
    for source, text in (("title", page.title), ("address", page.url)):
        yield from (Witness(number, source) for number in _LONG_NUMBER.findall(text)[:2])


def _described(page: Page, code: str, said: Features) -> Features:
    is_guess = not any(source in said for source in ("label", "markup", "data"))
    return {
        "declared": "markup" in said or "data" in said,
        "guess": is_guess,
        # Platforms make up short ones from their own numbers.
        "unlabelled_short": len(code) == 8 and "label" not in said,
        "guess_isbn": is_guess and len(code) == 13 and code.startswith(("978", "979")),
        "guess_14_digits": is_guess and len(code.lstrip("0")) == 14,
        "of_other_product": is_guess and is_of_other_product(page, code, _PROPERTIES),
        "of_variant": key_of(code) in codes_of_variants(page, "gtin"),
    }


def _doubt(pool: Pool, pools: Sequence[Pool]) -> Message:
    said = pool.best.features
    if has_rival(pools):
        return notes.BARCODE_SEVERAL
    if "label" in said or "aside_label" in said:
        return notes.LABEL_ASIDE
    return notes.BARCODE_UNLABELLED if pool.best.finding.method == "page" else notes.BARCODE_UNSEEN
