"""What identifies a product: the shop's code, the barcode and the brand."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from urllib.parse import urlsplit

from shopcrawl.base.locales import LANGUAGES, fold, folded_words
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.labels import label_end
from shopcrawl.extraction.page.marks import leads_away, marks
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import is_foreign
from shopcrawl.extraction.values import is_placeholder, valid_gtin

_SKU_LABELS = r"<<parameters.sku|sku_labels>>|<<code_stems*>>[a-z]*+\.? (?:[a-z]{2,3} )?<<product_stems*>>[a-z]*+"
_GTIN_LABELS = "<<parameters.gtin|gtin_labels>>"
_BRAND_LABELS = "<<parameters.brand|brand_labels>>"
_MPN_LABELS = "<<variants.mpn>>"
_CODE = re.compile(r"[A-Za-z0-9][\w./+-]{1,39}(?<![./-])")
_LAST_CODE = re.compile(r"(?:[^0-9]{0,30}[\s:#])?(?P<code>(?=[\w./-]*[0-9])\w[\w./-]{2,39})")
_GAP = re.compile(r"(?:\n:)? ?\n?#?")
_GOES_ON = re.compile(r",? [\w./-]*[0-9]")
_NEXT_FIELD = re.compile(r" ?[|•·;] ?|,? \w+:")
_DIGITS = re.compile(r"[0-9][0-9-]{6,16}[0-9]")
_ADDRESS_NUMBER = re.compile(r"(?<![0-9])[0-9]{5,}")
_SKU_NAME = re.compile(
    r"sku|(?:product|item|article)[-_]*(?:code|number|ref|id\b)|\breference\b|[-_]article\b|\bp-code", re.IGNORECASE
)
_ANY_LABELLED_CODE = re.compile(r":\s(?!(?:19|20)[0-9]{2}$)((?=[A-Z-]*[0-9])[0-9A-Z-]{4,20})$", re.MULTILINE)
_LONGEST_VALUE = 40
_MOST_LABELS = 30


def find_sku(page: Page) -> list[Finding]:
    declared = page.once(Declared)
    claimed = [code for code in _claimed_skus(declared) if not is_placeholder(code)]
    texts = [(label, text, code) for label, text in _labelled(page, _SKU_LABELS) if (code := _code(text))]
    printed = [(label, code) for label, _, code in texts]
    findings = [Finding(code, 0.97, "markup") for code in claimed if _is_printed(page, code, bool(printed))]
    doubt = (
        message("sku.markup_differs", "The markup gives another code, {code}.", code=claimed[0]) if claimed else None
    )
    if any(_GOES_ON.match(text, len(code)) for _, text, code in texts):
        doubt = notes.SKU_GOES_ON
    if len({code for _, code in printed}) > 1:
        doubt = notes.SKU_SEVERAL
    findings += [Finding(code, DOUBTFUL if doubt else 0.93, "page", label=label, note=doubt) for label, code in printed]
    if not findings:
        findings += [Finding(code, 0.6, "page", note=notes.SKU_UNLABELLED) for code in _named_codes(page)]
    findings += [Finding(code, 0.8, "markup", note=notes.SKU_ONLY_IN_MARKUP) for code in claimed]
    has_variants = any(claim.sku or claim.offer_sku for claims in declared.sources for claim in claims)
    if not findings and not has_variants:
        findings += _stand_ins(page)
    return _ranked(findings)


def find_gtin(page: Page) -> list[Finding]:
    claimed = page.once(Declared).agreed("gtin")
    printed = [
        (label, code)
        for label, text in _labelled(page, _GTIN_LABELS)
        for code in filter(None, map(valid_gtin, [text, *_DIGITS.findall(text)]))
    ]
    # A UPC and its EAN differ by a leading zero.
    several = len({code.lstrip("0") for code in (*claimed, *(code for _, code in printed))}) > 1
    relevance, doubt = (DOUBTFUL, notes.BARCODE_SEVERAL) if several else (0.97, None)
    findings = [Finding(code, relevance, "page", label=label, value=code, note=doubt) for label, code in printed]
    findings += [Finding(code, relevance, "markup", value=code, note=doubt) for code in claimed]
    return _ranked(
        sorted(findings, key=lambda each: (each.text not in claimed or each.method != "page", each.method != "page"))
    )


def find_lone_mpn(page: Page) -> list[Finding]:
    """The maker's code on a line by the name, where it is no row of the specifications."""
    texts = list(_labelled(page, _MPN_LABELS, by_name=True))
    printed = {code: label for label, text in texts if (code := _code(text))}
    doubt = notes.SKU_SEVERAL if len(printed) > 1 else None
    doubt = doubt or (None if all(text in printed for _, text in texts) else notes.SKU_GOES_ON)
    return [
        Finding(code, DOUBTFUL if doubt else 0.93, "page", label=label, value=code, note=doubt)
        for code, label in printed.items()
    ]


def find_brand(page: Page) -> list[Finding]:
    subject = page.once(Subject)
    claimed = list(filter(_is_brand, page.once(Declared).agreed("brand")))
    printed = [(label, text) for label, text in _labelled(page, _BRAND_LABELS) if _is_brand(text)]
    named, labelled = words_of(subject.name), [words_of(text) for _, text in printed]
    # Some platforms put the shop's own name there, which every page prints somewhere.
    findings = [
        Finding(brand, 0.97, "markup")
        for brand in claimed
        if any(words_of(brand) <= each for each in (named, *labelled))
    ]
    for label, text in sorted(printed, key=lambda pair: not words_of(pair[1]) <= named):
        sure = words_of(text) <= named or (len(set(labelled)) == 1 and not claimed)
        doubt = None if sure else notes.BRAND_SEVERAL
        if not words_of(text) <= named:
            doubt = doubt or _maker_doubt(page, text)
        findings.append(Finding(text, DOUBTFUL if doubt else 0.92, "page", label=label, note=doubt))
    findings += [Finding(brand, 0.8, "markup", note=notes.BRAND_ONLY_IN_MARKUP) for brand in claimed]
    return _ranked(findings)


def _maker_doubt(page: Page, text: str) -> Message | None:
    sections = (row.section for row in page.once(find_rows) if row.value == text and row.section)
    if part := next((each for each in sections if listed("parts").search(fold(each))), None):
        return message(
            "brand.of_part", "The row stands under '{section}', so it may name the maker of a part.", section=part
        )
    return notes.BRAND_ADDRESS if text.count(",") > 1 else None


def _ranked(findings: list[Finding]) -> list[Finding]:
    """Each text once. All but the first are alternatives, and get a relevance of at most 0.5."""
    unique: dict[str, Finding] = {}
    for finding in findings:
        unique.setdefault(finding.text, replace(finding, relevance=min(finding.relevance, 0.5)) if unique else finding)
    return list(unique.values())[:4]


def _claimed_skus(declared: Declared) -> list[str]:
    return list(dict.fromkeys([*declared.agreed("sku"), *declared.agreed("offer_sku")]))


def _labelled(page: Page, labels: str, *, by_name: bool = False) -> Iterator[tuple[str, str]]:
    """Each printed label from these lists with the text after it, nearest to the name first.

    `by_name` leaves out those under a later heading.
    """
    subject, visible = page.once(Subject), page.visible
    found = islice(_labels(page, pattern(labels)), _MOST_LABELS)
    for label_start, end_of_words, start in sorted(found, key=lambda each: subject.distance(each[0])):
        if by_name and any(subject.offset < each.node.start < label_start for each in page.once(Outline).headings):
            continue
        node = visible.holder(start, start + 1)
        end = visible.line(start)[1]
        if start > node.start or visible.starts_run(start):
            end = min(end, node.end)
        if not is_foreign(page, node) and not _is_heading_row(page, label_start, end_of_words, start):
            text = _NEXT_FIELD.split(visible.between(start, min(end, start + 200)))[0]
            yield visible.between(label_start, end_of_words), text


def _labels(page: Page, wanted: re.Pattern[str]) -> Iterator[tuple[int, int, int]]:
    """Where each label starts, where its words end, and where its value starts. A discount code's label is none."""
    visible, done = page.visible, 0
    for start in page.once(_label_starts):
        if start < done or not (words := wanted.match(visible.folded, start)):
            continue
        done = words.end()
        after = label_end(visible, start, done + visible.text.startswith(".", done), of_code=True)
        coupon = pattern("<<coupons>>").search(visible.folded, max(visible.line(start)[0], start - 40), start)
        if after and not coupon and (gap := _GAP.match(visible.text, after)) and gap.end() < len(visible.text):
            yield start, done, gap.end()


def _label_starts(page: Page) -> list[int]:
    """Where a label of a code, barcode or brand may start. One search of the page serves them all."""
    starts = pattern(f"(?<![a-z])(?=[a-z])(?={_SKU_LABELS}|{_GTIN_LABELS}|{_BRAND_LABELS}|{_MPN_LABELS})")
    return [each.start() for each in starts.finditer(page.visible.folded, max(page.once(Subject).offset - 400, 0))]


def _is_heading_row(page: Page, start: int, end: int, value_start: int) -> bool:
    """Whether the line after a label is not its value, but the next column's heading, menu item or row."""
    visible = page.visible
    gap = visible.text[end:value_start]
    if "\n" not in gap:
        return False
    own, value = visible.holder(start, end), visible.holder(value_start, value_start + 1)
    pair = visible.holder(start, value_start + 1)
    in_dl = own.tag == "dt" or (own.parent is not None and own.parent.tag == "dt")
    if in_dl:
        return not any(each.tag == "dd" for each in islice(value.lineage(), 4))
    wide = pair.end - pair.start > 120 or visible.text.count("\n", pair.start, pair.end) > 2
    return (
        leads_away(own)
        or value.tag == "th"
        or (pair.tag in ("table", "tbody", "ul") and wide)
        or (wide and ":" not in gap)
    )


def _code(text: str) -> str | None:
    """The code that opens the text after a label. A short text in capitals is one code, spaces and all."""
    if len(text) <= 25 and text == text.upper() and re.fullmatch(r"\w[\w ./+-]+", text) and " - " not in text:
        code = text.rstrip(". ")
    else:
        code = found[0] if (found := _CODE.match(text)) else ""
    return code if (any(map(str.isdigit, code)) or code.isupper()) and not is_placeholder(code) else None


def _is_printed(page: Page, code: str, beside_label: bool) -> bool:
    subject, text = page.once(Subject), page.visible.text
    if code in subject.name and beside_label and code not in text[subject.offset + len(subject.name) :]:
        return False
    return len(code) > 2 and re.search(rf"(?<![\w-]){re.escape(code)}(?![\w-])", text) is not None


def _named_codes(page: Page) -> list[str]:
    """Codes in elements that the template names so, whatever the language of their label."""
    subject, visible = page.once(Subject), page.visible
    for start in visible.runs_within(max(subject.offset - 100, 0), subject.offset + 1_500):
        for node in islice(visible.holder(start, start + 1).lineage(), 2):
            found = node.end - node.start < 60 and _LAST_CODE.fullmatch(visible.of(node))
            if found and _SKU_NAME.search(marks(node)) and not is_foreign(page, node) and not subject.is_hidden(node):
                return [found["code"]]
    return []


def _stand_ins(page: Page) -> list[Finding]:
    """Guesses for a page that gives no code: mainly the product's number in the address."""
    address = urlsplit(page.url)
    numbers = _ADDRESS_NUMBER.findall(f"{address.path} {address.query}")[:-4:-1]
    others = page.once(Declared).agreed("other_code")
    doubt = notes.SKU_FROM_ADDRESS
    printed = [
        number for number in numbers if number not in page.once(Subject).name and _is_printed(page, number, False)
    ]
    keyed = [number for number in numbers if re.search(rf"""(?:[iI][dD]|[sS]ku)\W{{1,12}}{number}\b""", page.html)]
    return [
        *(Finding(number, 0.6, "page", note=doubt) for number in printed),
        *(Finding(code, 0.5, "page", note=notes.SKU_UNKNOWN_LANGUAGE) for code in _foreign_codes(page)),
        *(Finding(number, 0.5, "page", note=doubt) for number in keyed),
        *(Finding(code, 0.5, "markup", note=notes.SKU_OTHER_KIND) for code in others),
    ]


def _foreign_codes(page: Page) -> list[str]:
    """In a language that we have no words for, a code with a label is mostly the shop's when it follows the name."""
    subject = page.once(Subject)
    if page.language is None or page.language in LANGUAGES:
        return []
    return _ANY_LABELLED_CODE.findall(page.visible.text, subject.offset, subject.offset + len(subject.name) + 200)[:1]


def _is_brand(text: str) -> bool:
    if not 1 < len(text) <= _LONGEST_VALUE or len(text.split()) > 5 or re.search(r"[:/]/|: |^[\W\d]*$", text):
        return False
    return not (is_placeholder(text) or fold(text) in folded_words("products", "no_brand") or _is_origin(text))


def _is_origin(text: str) -> bool:
    """Whether a text is a country, which shops print where they do not know the maker."""
    folded = fold(text)
    places = folded_words("places", "states") | folded_words("products", "origins")
    parts = [part for each in re.split(r"[,/()]", folded) if (part := each.replace(".", "").strip())]
    return places.issuperset(parts) or bool(pattern("(?:<<made_in>>) ").match(folded))
