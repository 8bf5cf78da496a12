"""Gathers the sample's rows, and what is known of its products without learning."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.findings import ANSWERED, TRUSTED, Status
from shopcrawl.extraction.lessons import unlearned
from shopcrawl.extraction.lessons.applying import meaning_of
from shopcrawl.extraction.lessons.reading import Meaning
from shopcrawl.extraction.reading import KeptRow
from shopcrawl.shop.learning.columns import Example, columns_of
from shopcrawl.shop.learning.study import Facts, Found, Site
from shopcrawl.shop.settling.attributes import OwnValues
from shopcrawl.shop.settling.prose import own_prose
from shopcrawl.store.learning.samples import sampled_items
from shopcrawl.store.learning.values import findings_of, load_values
from shopcrawl.store.rows import load_rows
from shopcrawl.store.shop import decisions
from shopcrawl.store.shop.bulk import Row, chunks
from shopcrawl.store.shop.claims import Claim, Evidence
from shopcrawl.store.shop.decisions import Decision
from shopcrawl.store.shop.products import products_by_id
from shopcrawl.store.value import Presence, Value


class Sample:
    """The rows and values are loaded only where a category is to be studied."""

    def __init__(self, connection: sa.Connection, catalog: Catalog) -> None:
        self._own = OwnValues(catalog)
        self.items = sampled_items(connection)
        self.decisions: dict[int | None, list[Decision]] = defaultdict(list)
        self.products = products_by_id(connection, {each.product_id for each in self.items})
        for ids in chunks(self.products):
            for decision in decisions.of_products(connection, ids, "value"):
                self.decisions[decision.product_id].append(decision)

    def gather(
        self, connection: sa.Connection, items: Sequence[Row], category: str | None, parameters: Mapping[str, Parameter]
    ) -> tuple[dict[Example, Row], dict[str, Facts]]:
        rows = load_rows(connection, {each.page_id for each in items})
        examples = {_example(each, rows.get(each.page_id, ())): each for each in items}
        facts = {key: Facts() for key in parameters}
        for some in chunks(examples.items()):
            stored = load_values(connection, [item.page_id for _, item in some], list(parameters))
            for (example, item), key in ((each, key) for each in some for key in parameters):
                if (value := stored.get((item.page_id, key))) and value.unit == parameters[key].unit:
                    _note(facts[key], example, value)
        for product_id in {each.product_id for each in items}:
            own = _meanings(self._claims(product_id, category), parameters)
            described = own_prose(self.products[product_id], parameters, own.keys())
            for key, meaning in own.items():
                facts[key].own[product_id] = meaning
            for key, meaning in _meanings({key: each.claim for key, each in described.items()}, parameters).items():
                facts[key].described[product_id] = meaning
        return examples, facts

    def _claims(self, product_id: int, category: str | None) -> dict[str, Claim | None]:
        """An answer to many values is no witness: nobody has looked at this product."""
        own = {
            key: each.claim for key, each in self._own.of(self.products[product_id], category).items() if not each.doubt
        }
        decided = (each for each in self.decisions[product_id] if not each.answer_id)
        return own | {each.parameter or "": Evidence.from_json(each.evidence).chosen for each in decided}


def sites_of(examples: Sequence[Example]) -> dict[str, Site]:
    found = defaultdict(list)
    for example in examples:
        found[example.domain].append(example)
    return {domain: Site(own, columns_of(own)) for domain, own in sorted(found.items())}


def _meanings(claims: Mapping[str, Claim | None], parameters: Mapping[str, Parameter]) -> dict[str, Meaning]:
    return {
        key: Meaning.of(claim.numbers, claim.unit, claim.value)
        for key, claim in claims.items()
        if claim and key in parameters and claim.unit == parameters[key].unit and (claim.numbers or claim.value)
    }


def _example(item: Row, rows: Sequence[KeptRow]) -> Example:
    return Example(item.domain, item.product_id, item.item_of or item.page_id, rows, item.category, item.language)


def _note(facts: Facts, example: Example, value: Value) -> None:
    meaning = Meaning.of(value.numbers, value.unit, value.value)
    if value.decision == Status.REJECTED or value.misfit or value.suspicion or not (meaning.numbers or meaning.words):
        return
    if value.presence != Presence.PRESENT:
        if value.decision or value.relevance >= TRUSTED:
            facts.earlier[example] = meaning
    elif value.decision and not value.answer_id:
        facts.found[example] = Found(meaning, None)
    elif found := unlearned(findings_of(value)):
        best = found[0]
        if best.relevance >= ANSWERED and best.unit == value.unit and (best.numbers or best.value):
            label = best.label if best.method == "label" and not best.rule else None
            facts.found[example] = Found(meaning_of(best), label, best.relevance >= TRUSTED)
