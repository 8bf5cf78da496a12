"""Reads an object from a page's data as a variant, by the names that programmers give to its fields."""

import html
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from shopcrawl.base.locales import fold
from shopcrawl.extraction.products.item import Options
from shopcrawl.extraction.products.variants.axes import label_for, listed
from shopcrawl.extraction.products.variants.embedded import objects_in, text_in
from shopcrawl.extraction.products.variants.model import Variant
from shopcrawl.extraction.values import find_prices, parse_amount, read_availability, valid_gtin

# Each in order of preference, in lower case and without underscores.
_NAMES = "name title productname displayname label"
_SKUS = "sku code productcode skucode articlenumber itemnumber catalognumber productnumber reference"
_GTINS = "gtin gtin13 ean ean13 eancode barcode upc gtins eans barcodes"
_PRICES = """pricewithvat priceinclvat priceincvat pricevat pricewithtax priceincltax grossprice pricegross finalprice
    saleprice sellingprice currentprice specialprice price pricev2 priceincents pricecents prices pricing
    offer pricerange"""
_AMOUNTS = f"""withvat inclvat withtax incltax gross final sale current now discounted promotional {_PRICES}
    minimumprice centamount decimalvalue amount value original"""
_CURRENCIES = "currency currencycode pricecurrency currencyiso"
_STOCK = "availability stockstatus availabilitystatus instock isinstock available isavailable availableforsale"
_SOLD_OUT = "soldout issoldout outofstock isoutofstock"
_QUANTITIES = "stock stockquantity quantityavailable stocklevel qtyinstock"
_OPTION_LISTS = "selectedoptions options optionvalues attributes variationvalues parameters params"
_OPTION_FIELDS = {
    "color": "color colour colorname colourname colors colours",
    "size": "size sizename sizelabel sizes",
    "material": "material",
}
_KIND_WORDS = {"color": "color", "size": "main_size"}
_TEXTS = "displayvalue label name title text value local gtin"
_PLAIN_AMOUNT = re.compile(r"[0-9]{1,12}(?:\.[0-9]{1,20})?")


class Record:
    def __init__(self, data: dict[str, Any]) -> None:
        self._fields = {key.lower().replace("_", ""): value for key, value in data.items()}

    def values(self, keys: str) -> Iterator[Any]:
        return (value for key in keys.split() if (value := self._fields.get(key)) is not None)

    def text(self, keys: str) -> str:
        return next(filter(None, map(_text, self.values(keys))), "")

    @property
    def name(self) -> str:
        return self.text(_NAMES)

    @property
    def brand(self) -> str:
        return self.text("brand brandname manufacturer")

    @property
    def id(self) -> str:
        return self.text("variantid id").rpartition("/")[2]

    @property
    def addresses(self) -> list[str]:
        values = self.values("pdpurl producturl canonicalurl permalink uri")
        return [text_in(one) for each in values for one in (each.values() if isinstance(each, dict) else [each])]

    @property
    def codes(self) -> tuple[str, ...]:
        return self.id, self.text(_SKUS), self.text(_GTINS)

    def variant(self, language: str | None) -> Variant:
        price, currency = self._price(_PRICES, 0)
        return Variant(
            options=self._options(language),
            id=self.id,
            name=self.name,
            sku=self.text(_SKUS),
            gtin=valid_gtin(self.text(_GTINS)) or "",
            mpn=self.text("mpn manufacturercode"),
            price=price,
            currency=currency,
            availability=self._availability(),
            image=next(filter(None, map(_image, self.values("featuredimage image imageurl"))), ""),
            url=self.text("url"),
            selected=any(each is True for each in self.values("selected isselected")),
        )

    def _price(self, keys: str, depth: int) -> tuple[Decimal | None, str | None]:
        code = self.text(_CURRENCIES) or "".join(Record(each).text("code") for each in self._objects("currency"))
        currency = code.upper() if re.fullmatch("[A-Za-z]{3}", code) else None
        for key in keys.split():
            # A sale's price may stay in the data after the sale.
            value = None if key == "saleprice" and self._fields.get("onsale") is False else self._fields.get(key)
            if isinstance(value, dict) and depth < 4:
                amount, inner = Record(value)._price(_AMOUNTS, depth + 1)
            else:
                amount, inner = amount_in(value)
            if amount:
                return amount / 100 if "cent" in key else amount, inner or currency
        return None, None

    def _objects(self, keys: str) -> list[dict[str, Any]]:
        return [each for each in self.values(keys) if isinstance(each, dict)]

    def _availability(self) -> str | None:
        for value in self.values(_STOCK):
            if isinstance(value, bool):
                return "InStock" if value else "OutOfStock"
            if status := read_availability(_text(value)):
                return status
        for value in self.values(_SOLD_OUT):
            if isinstance(value, bool):
                return "OutOfStock" if value else "InStock"
        stock = next(iter(self._objects("stock")), {})
        if True in (self._fields.get("unlimited"), stock.get("unlimited")):
            return "InStock"
        counts = (each for each in (*self.values(_QUANTITIES), stock.get("quantity")) if isinstance(each, int))
        return next(("InStock" if count > 0 else "OutOfStock" for count in counts), None)

    def _options(self, language: str | None) -> Options:
        pairs = next(filter(None, map(_pairs, self.values(_OPTION_LISTS))), [])
        labels = {key: label_for(kind, language) for kind, keys in _OPTION_FIELDS.items() for key in keys.split()}
        options = [(labels.get(label, label), value) for label, value in pairs if value]
        # A list of attributes may hold only specifications, with the colour and size in fields of their own.
        for kind, keys in _OPTION_FIELDS.items():
            field = (label_for(kind, language), self.text(keys))
            if field[1] and not any(_may_repeat(kind, field, option) for option in options):
                options.append(field)
        return tuple(options)


def _may_repeat(kind: str, field: tuple[str, str], option: tuple[str, str]) -> bool:
    """Whether an option may say what a field does, as "Barva: černá" and `color: "#000"` do."""
    label, value = map(fold, option)
    is_of_kind = kind in _KIND_WORDS and bool(listed(_KIND_WORDS[kind]).search(label))
    return is_of_kind or label in ("", fold(field[0])) or value == fold(field[1])


def amount_in(value: Any) -> tuple[Decimal | None, str | None]:
    """A number, or a price as printed with its currency."""
    text = text_in(value)[:60]
    if not text:
        return None, None
    if _PLAIN_AMOUNT.fullmatch(text):
        return Decimal(text), None
    if prices := find_prices(html.unescape(text), None):
        return prices[0].amount, prices[0].currency
    return (parse_amount(text, None) if re.fullmatch(r"[0-9][0-9 .,]{0,14}", text) else None), None


def _text(value: Any) -> str:
    """A text, or an object's name, also as the only member of a list."""
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if not isinstance(value, dict):
        return html.unescape(text_in(value))
    fields = {key.lower(): each for key, each in value.items()}
    texts = (text_in(fields.get(key)) for key in _TEXTS.split())
    # In {"title": "size", "value": "L"} the title is a label.
    return next((text for text in texts if text and text.lower() not in _OPTION_FIELDS), "")


def _image(value: Any) -> str:
    return text_in(value.get("src") or value.get("url") if isinstance(value, dict) else value)


def _pairs(value: Any) -> list[tuple[str, str]]:
    """Options from {"Size": "M"}, [{"name": "Size", "value": "M"}] or ["M"]."""
    if isinstance(value, dict):
        return [(text_in(key), _text(each)) for key, each in value.items()]
    if records := list(map(Record, objects_in(value))):
        return list(map(_pair, records))
    return [("", _text(each)) for each in value] if isinstance(value, list) else []


def _pair(option: Record) -> tuple[str, str]:
    # Magento's GraphQL has the option's name in `code`, and its value in `label`.
    if option.text("valueindex"):
        return option.text("code"), option.text("label")
    return option.text("name label attribute option key code"), option.text("value valuename")
