"""Variants in a picker whose choices have their own prices or codes."""

import re
from collections.abc import Iterator

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.variants.axes import listed
from shopcrawl.extraction.products.variants.model import MOST_VARIANTS, Source, Variant
from shopcrawl.extraction.products.variants.naming import parse_options
from shopcrawl.extraction.products.variants.pickers import Choice, Picker, find_pickers
from shopcrawl.extraction.products.variants.records import Record, amount_in
from shopcrawl.extraction.values import Price, find_prices, read_availability, valid_gtin

_PARTS = re.compile(r" [-–—|] | ?[()]|, (?=\D)")
_SURCHARGE = re.compile(r"[+−] ?$|(?<! )-$|\(- ?$")
_CODE = re.compile(r"(?:kod|code|sku|ean)\b:? ?(?=\w)")
_LONGEST_TEXT = 200


def in_pickers(page: Page) -> Iterator[Source]:
    sources = []
    for picker in page.once(find_pickers):
        if len(picker.choices) > 1 and _picks_variants(picker):
            choices = picker.choices[: MOST_VARIANTS + 1]
            variants = [variant_of(page, picker, each) for each in choices]
            described = sum(bool(each.price or each.sku or each.gtin) for each in variants)
            if 2 * described > len(variants) or _is_shopifys(picker):
                is_printed = all(
                    _prices(page, each.text) for each, one in zip(choices, variants, strict=True) if one.price
                )
                sources.append(Source("page" if is_printed else "data", variants, may_be_cents=not is_printed))
    # Two pickers with other prices each set a part of the price, and neither lists whole variants.
    if len({tuple(each.price for each in source.variants) for source in sources}) == 1:
        yield sources[0]


def variant_of(page: Page, picker: Picker, choice: Choice) -> Variant:
    """From a text such as "Velikost: 38 - Skladem (1 290 Kč)", and from the control's data attributes."""
    text = choice.text[:_LONGEST_TEXT]
    attributes = choice.node.element.attrib.items()
    data = Record(
        {str(name)[5:].replace("-", ""): value for name, value in attributes if str(name).startswith("data-")}
    )
    prices = _prices(page, text)
    is_surcharge = any(_SURCHARGE.search(text, 0, each.start) for each in prices)
    price, currency = amount_in(data.text("customerprice pricevat price"))
    if prices:
        price, currency = (prices[0].amount, prices[0].currency) if len(prices) == 1 else (price, currency)
    name, rest = _split(text, prices[0].start if prices else len(text))
    code = next((part[found.end() :] for part in rest if (found := _CODE.match(fold(part)))), "")
    options = parse_options(name)
    is_plain = len(options) == 1 and not options[0][0] and not listed("variant").match(fold(picker.label))
    return Variant(
        options=((picker.label, options[0][1]),) if is_plain else options,
        id=choice.value,
        sku=data.text("sku code productcode") or ("" if valid_gtin(code) else code),
        gtin=valid_gtin(data.text("ean gtin barcode") or code) or "",
        price=None if is_surcharge or pattern("<<net_after>>").search(fold(text)) else price,
        currency=currency,
        availability=read_availability(" ".join(rest) or data.text("availability")),
        image=data.text("big image"),
        selected=choice.is_chosen,
    )


def _prices(page: Page, text: str) -> list[Price]:
    return [each for each in find_prices(text[:_LONGEST_TEXT], page.language) if each.sign]


def _split(text: str, price_start: int) -> tuple[str, list[str]]:
    """The variant's name, and the parts after it. The name ends before a price, a code or the stock."""
    end = price_start
    for gap in _PARTS.finditer(text, 0, price_start):
        part = _PARTS.split(text[gap.end() :])[0]
        if read_availability(part) or _CODE.match(fold(part)) or listed("on_request").match(fold(part)):
            end = gap.start()
            break
    return text[:end].rstrip(" -–—|(:,+/"), [part.strip() for part in _PARTS.split(text[end:]) if part.strip()]


def _is_shopifys(picker: Picker) -> bool:
    """Shopify's order form sends a variant's number as `id`, so each choice is a whole variant, priced or not."""
    return picker.name == "id" and any("/cart/add" in each.get("action") for each in picker.node.lineage())


def _picks_variants(picker: Picker) -> bool:
    """Pickers of delivery, extras and amounts have prices too."""
    words = fold(f"{picker.label} {re.sub(r'[^A-Za-z]+', ' ', picker.name + ' ' + picker.node.get('id'))}")
    if listed("extras").search(words):
        return False
    first = fold(picker.choices[0].text.partition(":")[0]) if ":" in picker.choices[0].text else ""
    return picker.name in ("id", "priceId") or bool(listed("color", "size", "variant").search(f"{words} {first}"))
