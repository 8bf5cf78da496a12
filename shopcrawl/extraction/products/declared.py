"""Which of the products in a page's markup is the page's own, and which of its variants is shown."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from urllib.parse import parse_qsl, urlsplit

from shopcrawl.base.locales import fold
from shopcrawl.extraction.names import are_nested, are_other_models, likeness, name_of, words_of
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import joined_url
from shopcrawl.extraction.page.markup import Markup, Thing, element_of, text_of, things_in
from shopcrawl.extraction.products.declared_offers import DeclaredOffer, offer_in_meta, offers_of
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.shown import shown_prices
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import is_foreign
from shopcrawl.extraction.products.tips import find_tips

_PRODUCTS = frozenset(
    {"product", "productgroup", "individualproduct", "productmodel", "someproducts", "vehicle", "car"}
)
_SOLD_WORKS = frozenset({"book", "softwareapplication", "videogame", "game", "movie", "musicalbum", "audiobook"})
_OTHERS = ("isRelatedTo", "isSimilarTo", "isAccessoryOrSparePartFor", "isConsumableFor", "itemListElement", "item")
_LEAST_FIT, _LEAST_FIT_ALONE = 0.7, 0.5
_MOST_PRODUCTS = 300


class Declared:
    """What the markup says about the page's own product. Get it with `page.once(Declared)`."""

    def __init__(self, page: Page) -> None:
        self._page, self._subject, markup = page, page.once(Subject), page.once(Markup)
        self._names = [words_of(name) for name in (self._subject.name, *page.titles) if name]
        products = _products(markup)
        self.count = len(products)
        """How many products the markup has, own or not."""
        in_json = [thing for thing in products if element_of(thing) is None]
        in_tags = [thing for thing in products if element_of(thing) is not None]
        owns = (self._own(in_json), self._own(in_tags) or self._unscoped(markup))
        self.own = [own for own in owns if own]
        """The page's own products: a list for JSON-LD and one for microdata, where each has any."""
        self.has_product = any(owns)
        self.sources = [self._shown(_claims(own)) for own in self.own]
        """A list each for JSON-LD, microdata and, last, Open Graph: the offers that may be the shown one."""
        self.sources.append([offer_in_meta(markup.meta)])
        self._kinds = [*(kind for kind, own in zip(("json-ld", "microdata"), owns, strict=True) if own), "open-graph"]

    def agreed(self, field: str) -> list[str]:
        """A field's distinct values, one from each kind of markup. A kind whose offers differ in it gives none."""
        return list(self.stated(field))

    def stated(self, field: str) -> dict[str, str]:
        """The `agreed` values, each with the first kind of markup that gives it."""
        found: dict[str, str] = {}
        for kind, claims in zip(self._kinds, self.sources, strict=True):
            values = {getattr(claim, field) for claim in claims if claim.has_siblings or getattr(claim, field)}
            if len(values) == 1 and (value := values.pop()):
                found.setdefault(value, kind)
        return found

    def _own(self, products: list[Thing]) -> list[Thing]:
        fits = [self._fit(thing, alone=len(products) == 1) for thing in products[:_MOST_PRODUCTS]]
        least = max([*fits, _LEAST_FIT_ALONE if len(products) == 1 else _LEAST_FIT])
        return [thing for thing, fit in zip(products, fits, strict=False) if fit >= least]

    def _fit(self, thing: Thing, *, alone: bool) -> float:
        """How surely a product in the markup is the page's own: 0 for another, 2 where it holds the heading."""
        element = element_of(thing)
        node = self._page.visible.node_of(element) if element is not None else None
        if node and self._subject.holds_name(node):
            return 2
        if node and not node.is_empty and is_foreign(self._page, node):
            return 0
        claimed, shown = text_of(thing.get("name")), words_of(self._subject.name)
        words = words_of(claimed)
        if words != shown and any(words == words_of(tip.name) for tip in self._page.once(find_tips)):
            return 0
        fit = max((likeness(words, name) for name in self._names), default=0)
        if any(self._is_here(text_of(one.get("url"))) for one in (thing, *things_in(thing.get("offers"))[:1])):
            return max(fit, _LEAST_FIT)
        if are_other_models(name_of(claimed), name_of(self._subject.name)) or _is_accessory(claimed, shown):
            return 0
        # A name may be missing or shortened; but markup for the whole shop is alone too.
        return 1 if alone and are_nested(words, shown) else fit

    def _unscoped(self, markup: Markup) -> list[Thing]:
        """An offer with no product around it."""
        offers = [thing for thing in (*markup.things("Offer"), markup.loose) if "price" in thing]
        taken = any("offers" in thing for thing in markup.things())
        return offers if len(offers) == 1 and not taken and not isinstance(offers[0]["price"], list) else []

    def _is_here(self, url: str) -> bool:
        """Whether an address has this page's path, and no parameter that this page lacks."""
        if not url or not (joined := joined_url(self._page.url, url)):
            return False
        there, here = urlsplit(joined), urlsplit(joined_url(self._page.url, "") or "")
        return there.path.rstrip("/") == here.path.rstrip("/") and {*parse_qsl(there.query)} <= {*parse_qsl(here.query)}

    def _shown(self, claims: list[DeclaredOffer]) -> list[DeclaredOffer]:
        """Of several variants' offers, those that the page may be showing. Each sign in turn narrows them down."""
        if len(claims) == 1:
            return claims
        text = self._page.visible.text[self._subject.start : self._subject.end]
        printed, named = words_of(text), words_of(self._subject.name)
        chosen = named | self._selected()
        payable = [each for each in self._page.once(shown_prices) if each.is_payable]
        prices = {each.price.amount for each in payable[:1] if each.role is None}
        signs: list[Callable[[DeclaredOffer], float]] = [
            lambda claim: not claim.second_hand,
            lambda claim: self._is_here(claim.url) and 1 + ("?" in claim.url),
            lambda claim: any(
                len(code) > 3 and code in text and words_of(code) <= printed
                for code in (claim.offer_sku or claim.sku, claim.gtin)
            ),
            lambda claim: len(words_of(f"{claim.name} {claim.options}") & chosen),
            lambda claim: not prices.isdisjoint(claim.amounts),
        ]
        for sign in signs:
            fits = [sign(claim) for claim in claims]
            best = max(fits)
            claims = [claim for claim, fit in zip(claims, fits, strict=False) if fit == best]
        if len(claims) == 1 and claims[0].offer_sku:
            # One offer of several is a variant, and its code says more than the product's.
            return [replace(claims[0], sku=claims[0].offer_sku, offer_sku=claims[0].sku)]
        return claims

    def _selected(self) -> frozenset[str]:
        """The words of the options that are chosen in the page's pickers."""
        visible = self._page.visible
        options = (visible.of(node) for node in visible.tagged("option") if node.element.get("selected") is not None)
        radios = (node.get("value") for node in visible.tagged("input") if node.element.get("checked") is not None)
        return words_of(" ".join((*options, *radios)))


def _claims(products: list[Thing]) -> list[DeclaredOffer]:
    return list(islice((claim for thing in products for claim in offers_of(thing)), _MOST_PRODUCTS))


def _products(markup: Markup) -> list[Thing]:
    """The products in the markup, without variants of a group, and without related or listed products."""
    things = markup.things()
    inner = {id(one) for thing in things for key in (*_OTHERS, "hasVariant") for one in things_in(thing.get(key))}
    return [thing for thing in things if id(thing) not in inner and _is_product(thing)]


def _is_product(thing: Thing) -> bool:
    types = {name.lower() for name in thing["@type"]}
    return bool(types & _PRODUCTS or (types & _SOLD_WORKS and "offers" in thing))


def _is_accessory(claimed: str, shown: frozenset[str]) -> bool:
    """Whether a name reads "a case for" and then the shown name."""
    lead = pattern("<<accessory>>").search(fold(claimed))
    if not lead or words_of(claimed[: lead.end()]) & shown:
        return False
    return any(words_of(word) & shown for word in claimed[lead.end() :].split()[:1])
