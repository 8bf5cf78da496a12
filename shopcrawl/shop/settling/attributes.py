"""The shop's own attributes as values of the catalog's parameters."""

from functools import lru_cache
from typing import Any, NamedTuple

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.shop.settling.agreement import agree
from shopcrawl.shop.settling.claims import read_claim
from shopcrawl.shop.wording import recased
from shopcrawl.store.shop.claims import Claim
from shopcrawl.store.shop.products import Product
from shopcrawl.store.shop.settled import NEVER_SETTLED

IDENTITY = ("gtin", "brand", "mpn")
"""Fields of a product that pages may fill in, but never contradict."""
_TWO_DIFFER = message("settling.attributes_differ", "Two attributes differ.")


class Own(NamedTuple):
    """A value that the shop already has."""

    claim: Claim
    doubt: Message | None = None
    """Why the text has no sure reading. The claim then has the likeliest one, or only the text."""


class OwnValues:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._bearers, self._claim = _bearers_in(catalog), lru_cache(maxsize=50_000)(read_claim)
        self._read = lru_cache(maxsize=50_000)(self._read_once)
        self._named = lru_cache(maxsize=50_000)(self._named_once)

    def of(self, product: Product, category: str | None) -> dict[str, Own]:
        """By parameter. An attribute of the last import outranks one that only an earlier import had."""
        parameters = self._catalog.parameters(category)
        found: dict[str, Own] = {}
        newest: set[str] = set()
        for attribute in sorted(product.attributes, key=lambda each: "older" in each):
            if not (read := self.read(attribute, category)):
                continue
            key, own = read
            if key not in found:
                found[key] = own
                newest.update([] if "older" in attribute else [key])
            elif (key not in newest or "older" not in attribute) and not agree(
                found[key].claim, own.claim, parameters[key]
            ):
                found[key] = Own(Claim(f"{found[key].claim.text}; {own.claim.text}"), _TWO_DIFFER)
        for key in IDENTITY:
            if (text := getattr(product, key)) and key in parameters:
                found[key] = Own(Claim(text, value=text))
        return found

    def read(self, attribute: dict[str, Any], category: str | None) -> tuple[str, Own] | None:
        """The parameter that an attribute is of, and its value."""
        if not self._named(category, attribute["name"]):
            return None
        # A spreadsheet's number has one reading, whatever its text looks like.
        number = attribute["numbers"][0] if len(attribute.get("numbers", ())) == 1 else None
        return self._read(category, attribute["name"], ", ".join(attribute["values"]), number)

    def _named_once(self, category: str | None, name: str) -> list[str]:
        """The parameters that go by a name. One whose own name it is comes before those with such a synonym."""
        parameters = self._catalog.parameters(category)
        bearers = self._bearers.get(spelling_of(recased(name)).key, ())
        return list(dict.fromkeys(key for key, each in bearers if parameters.get(key) is each))

    def _read_once(self, category: str | None, name: str, text: str, number: str | None) -> tuple[str, Own] | None:
        parameters, keys, name = self._catalog.parameters(category), self._named(category, name), recased(name)
        readings = {}
        for key in keys:
            is_exact = number is not None and parameters[key].type == "number" and "%" not in text
            claim, doubt = self._claim(
                parameters[key], number if number and is_exact else text, name, "en" if is_exact else None
            )
            readings[key] = Own((claim or Claim(text))._replace(text=text), doubt)
        sure = [key for key in keys if not readings[key].doubt]
        first = parameters[keys[0]]
        is_own_name = spelling_of(name).key in (
            spelling_of(each).key for each in (first.name, *dict(first.names).values())
        )
        if len(sure) == 1 or (sure and is_own_name and sure[0] == keys[0]):
            return sure[0], readings[sure[0]]
        return (keys[0], readings[keys[0]]) if len(keys) == 1 or (is_own_name and not sure) else None


def _bearers_in(catalog: Catalog) -> dict[str, list[tuple[str, Parameter]]]:
    """By spelling, the definitions in any category that go by it: as a name, on a platform, and then as a synonym."""
    every = [pair for each in catalog.categories.values() for pair in each.own.items() if pair[0] not in NEVER_SETTLED]
    names = [(name, key, each) for key, each in every for name in (each.name, key)]
    names += [(name, key, each) for key, each in every for _, name in each.names]
    names += [(name, key, each) for key, each in every for name in each.synonyms]
    found: dict[str, list[tuple[str, Parameter]]] = {}
    for name, key, parameter in names:
        if spelled := spelling_of(name).key:
            found.setdefault(spelled, []).append((key, parameter))
    return found
