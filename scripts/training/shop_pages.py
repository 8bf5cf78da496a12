"""Small shop pages of our own writing, for the lessons that real pages are too few to teach. They count in no figure.

Their words come from the locales' lists. Where a page can be read in two ways, its label is drawn by lot.
"""

import json
import random
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from shopcrawl.base.locales import words
from shopcrawl.extraction.page import Page

_MONEY = {"cs": ("{} Kč", "CZK"), "sk": ("{} €", "EUR"), "pl": ("{} zł", "PLN"), "de": ("{} €", "EUR")}
_MONEY["en"] = ("£{}", "GBP")
_NAMES = ("Orla K20", "Tavin Duo 5", "Brisk Mini", "Velum 700 Pro", "Nodo Plus")
_CLASSES = ("price",) * 6 + ("product-price", "price-final", "cena", "amount", "")
_FILLER = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor. "
_VAT = Decimal("1.21")
# By word list, the least and the most that such an amount is of the price.
_DECOYS = {
    "old_before": (0.85, 1.6),
    "regular_before": (1.1, 1.6),
    "saving_before": (0.05, 0.5),
    "saving_after": (0.05, 0.5),
    "conditional_before": (0.7, 0.95),
    "conditional_after": (0.7, 0.95),
    "instalment_before": (0.05, 0.3),
    "instalment_after": (0.05, 0.3),
    "fee_before": (0.03, 2),
}


@dataclass(frozen=True)
class Generated:
    page: Page
    truth: dict[str, Any]
    """The price and the availability, each None where the page has none."""


def generated_page(seed: int) -> Generated:
    writer = _Writer(random.Random(seed))
    return writer.write()


class _Writer:
    def __init__(self, lot: random.Random) -> None:
        self._lot, self._lang = lot, lot.choice(("cs", "cs", *_MONEY))
        self._price = Decimal(lot.randrange(30, 3000)) - lot.choice((0, 0, Decimal("0.1")))
        self._class = lot.choice(_CLASSES)
        self._far = ""
        self._offer: dict[str, str] = {}
        self._truth: dict[str, Any] = {"price": self._price}

    def write(self) -> Generated:
        lot, name = self._lot, self._lot.choice(_NAMES)
        body = self._consent() if lot.random() < 0.04 else self._prices() + self._stock()
        offer = {"@type": "Offer", "priceCurrency": _MONEY[self._lang][1], **self._offer}
        markup = json.dumps({"@type": "Product", "name": name, "offers": offer}) if self._offer else ""
        intro = f"<p>{_FILLER * lot.choice((0, 0, 0, 0, 1, 3))}</p>"
        above = f"<div><p>{self._word('fee_before')} {self._money(self._part(0.5, 3))}</p></div>" * lot.randrange(2)
        after = lot.randrange(30, 80) if self._far else lot.choice((0, 0, 5, 30))
        html = f"""<html lang="{self._lang}"><title>{name}</title><script type="application/ld+json">{markup}</script>
            {above}<main><h1>{name}</h1>{intro}{body}<p>{_FILLER * after}</p>{self._far}</main>"""
        return Generated(Page(html, f"https://shop.example/{name.lower().replace(' ', '-')}"), self._truth)

    def _prices(self) -> str:
        lot, price = self._lot, self._price
        cases = {"plain": 70, "none": 10, "from": 3, "unit": 3, "two": 4, "undrawn": 3, "stale": 5, "converted": 2}
        (case,) = lot.choices(list(cases), list(cases.values()))
        decoys = [self._decoy() for _ in range(lot.choice((0, 1, 1, 1, 2, 3)) * (case in ("plain", "none")))]
        own = self._line(price, before=lot.choice(("", "", "", self._word("price_labels"), self._word("current"))))
        claimed = lot.choice([None] * 5 + [price] * 3 + [amount for _, amount in decoys[:1]])
        if case == "none":
            own, claimed, self._truth["price"] = f"<p>{self._word('no_price') * lot.randrange(2)}</p>", None, None
            self._far = self._line(self._part(0.1, 3)) * (lot.random() < 0.3)
        elif case == "from":
            own = self._line(price, before=self._word("from_before"))
        elif case == "unit":
            own = self._line(price, after="/ m²")
        elif case == "two":
            other, claimed = self._part(0.8, 1.6), None
            own = f"{self._line(price)}<p>XL Plus</p>{self._line(other)}"
            self._truth["price"] = price if lot.random() < 0.75 else other
        elif case == "undrawn":
            own, claimed = "", price
        elif case == "stale":
            claimed = lot.choice((self._part(0.8, 1.3), price * 100, round(price / _VAT, 2)))
            own += f'<i class="price" hidden>{claimed}</i>' * lot.randrange(2)
        elif case == "converted":
            own, claimed = self._line(price, after=f"({price * 2} CHF)"), lot.choice((None, price, price * 2))
        if claimed:
            self._offer["price"] = str(claimed)
        lines = [own, *(html for html, _ in decoys)]
        if lot.random() < 0.7:
            lot.shuffle(lines)
        other_offer = (
            f"<div><h3>{self._word('conditional_before')}</h3><p>Lorem</p>{self._line(self._part(0.6, 3))}</div>"
        )
        return "".join(lines) + other_offer * (case in ("plain", "none") and lot.random() < 0.1)

    def _decoy(self) -> tuple[str, Decimal]:
        """An amount that is not the price."""
        lot, high, low, net = self._lot, self._part(1.1, 1.6), self._part(0.1, 0.5), round(self._price / _VAT, 2)
        if lot.random() < 0.45:
            key = lot.choice(list(_DECOYS))
            amount = self._part(*_DECOYS[key])
            return self._line(amount, **{key.rpartition("_")[2]: self._word(key)}), amount
        any_part = lot.choice((low, high))
        return lot.choice(
            (
                (f'<p class="{self._class}"><del>{self._money(high)}</del></p>', high),
                (f'<p class="old-price">{self._money(high)}</p>', high),
                (f'<p class="{self._class}" hidden>{self._money(high)}</p>', self._price),
                (f'<p class="price-without-vat">{self._money(net)}</p>', net),
                (self._line(net, before=self._word("net_before")), net),
                (self._line(net, after=self._word("net_after")), net),
                (self._line(any_part, after="/ kg") * (self._lot.random() < 0.9), self._price),
                (f'<label><input type="checkbox"> Extra <b class="price">{self._money(low)}</b></label>', self._price),
                (f"<p>{_FILLER}{self._money(any_part)} {_FILLER}</p>", self._price),
            )
        )

    def _stock(self) -> str:
        lot = self._lot
        (status,) = lot.choices(("InStock", "OutOfStock", "BackOrder", "PreOrder", None), (48, 27, 8, 5, 12))
        self._truth["availability"] = status
        buy = self._word("buy", among=2 if self._lang != "en" else 5)
        enabled, disabled = f"<button>{buy}</button>", f"<button disabled>{buy}</button>"
        if status is None:
            return self._false_phrase(lot.choice(("InStock", "OutOfStock")))
        other = "OutOfStock" if status == "InStock" else "InStock"
        phrase = self._phrase(status) if status.endswith("Order") or lot.random() < 0.7 else ""
        button = lot.choice((enabled, enabled, enabled, ""))
        if status == "OutOfStock":
            button = lot.choices((disabled, "", enabled), (8, 10, 2 if phrase else 0))[0]
        if lot.random() < 0.35:
            self._offer["availability"] = other if phrase and lot.random() < 0.2 else status
        if status == "OutOfStock" and not phrase and self._offer.get("availability") and lot.random() < 0.4:
            button = enabled
        if status == "InStock" and not phrase and lot.random() < 0.3:
            # A size must be chosen first, or the markup speaks of one that is sold out.
            button, self._offer["availability"] = lot.choice(((disabled, status), (enabled, other)))
            button = f'<ul class="sizes"><li>S<li>M</ul>{button}'
        elif status == "InStock" and button and not phrase and lot.random() < 0.05:
            phrase = self._phrase(other)
        if not (phrase or button or self._offer.get("availability")):
            self._truth["availability"] = None
        watchdog = f"<p>{self._word('notify')} {self._word('InStock', 'values', among=2)}</p>"
        parts = [phrase + button, self._false_phrase(other) * (lot.random() < 0.35)]
        if (phrase or button) and lot.random() < (0.3 if status == "OutOfStock" else 0.05):
            parts.append(watchdog)
        lot.shuffle(parts)
        return "".join(parts)

    def _phrase(self, status: str) -> str:
        phrase = self._word(status, "values", among=4)
        if status == "OutOfStock" and self._lot.random() < 0.2:
            return f"<p>Lorem ipsum dolor {self._word('unsellable')}.</p>"
        label = self._word("availability", "parameters", among=1)
        shapes = (
            "<p>{}</p>",
            "<p>{}</p>",
            '<p class="stock">{}</p>',
            f"<p>{label}: {{}}</p>",
            "<p>{}, lorem ipsum</p>",
        )
        return self._lot.choice(shapes).format(phrase)

    def _false_phrase(self, status: str) -> str:
        """One about a branch, a badge that is not shown, or something else."""
        phrase = self._word(status, "values", among=4)
        opposite = self._word("OutOfStock" if status == "InStock" else "InStock", "values", among=2)
        shapes = [f"<p>Lorem ipsum dolor sit {phrase} amet consectetur elit.</p>"]
        shapes += [f"<p>S <i>{phrase}</i> M <i>{opposite}</i></p>"]
        if status == "OutOfStock":
            shapes += [f"<p>{self._word('elsewhere')} Lorem: {phrase}</p>", f'<span class="badge">{phrase}</span>']
        else:
            shapes += [f"<p>{phrase} lorem ipsum dolor sit amet elit.</p>"]
        return self._lot.choice(shapes)

    def _consent(self) -> str:
        """A choice between cookies and a subscription."""
        self._truth = {"price": None, "availability": None}
        subscription = f"{self._line(self._price)}{self._phrase('InStock')}<button>{self._word('buy')}</button>"
        return f"<div><button>{self._word('consent')}</button></div><div>{subscription}</div>"

    def _line(self, amount: Decimal, before: str = "", after: str = "") -> str:
        shapes = ('<p class="{0}">{1} {2} {3}</p>', '<p>{1} <b class="{0}">{2}</b> {3}</p>')
        shape = self._lot.choice((*shapes, shapes[0], '<div>{1} <span class="{0}">{2}</span> {3}</div>'))
        return shape.format(self._class, before, self._money(amount), after)

    def _money(self, amount: Decimal) -> str:
        digits = f"{amount:,.2f}" if amount % 1 else f"{amount:,.0f}"
        return _MONEY[self._lang][0].format(digits if self._lang == "en" else digits.translate({44: " ", 46: ","}))

    def _part(self, least: float, most: float) -> Decimal:
        return Decimal(round(float(self._price) * self._lot.uniform(least, most)) + 1)

    def _word(self, key: str, topic: str = "products", among: int | None = None) -> str:
        return str(self._lot.choice(words(self._lang, topic)[key][:among]))
