"""Settles the products that are marked as changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.settling.attributes import IDENTITY, Own, OwnValues
from shopcrawl.shop.settling.claims import refitted, spelling
from shopcrawl.shop.settling.outliers import peers_of
from shopcrawl.shop.settling.prose import Described, own_prose
from shopcrawl.shop.settling.trust import Trust, copied_pages
from shopcrawl.shop.settling.voting import likeness_of, load_trust
from shopcrawl.shop.settling.weighing import Case, origin_of
from shopcrawl.store.shop import ballots, decisions, fences, settled, tables
from shopcrawl.store.shop.ballots import Ballot, Camps, Dissent, Likeness, Pair
from shopcrawl.store.shop.claims import Claim, Evidence
from shopcrawl.store.shop.decisions import Decision
from shopcrawl.store.shop.fences import Fence, Measure
from shopcrawl.store.shop.products import Product, load_products
from shopcrawl.store.shop.settled import Claims, Key, SettledRow, Source, ValueQuestion

_PRODUCTS_A_STEP = 2000


@dataclass
class Dossier:
    """All that is known of one product, by parameter."""

    product: Product
    category: str | None
    peers: str
    parameters: dict[str, Parameter]
    sources: dict[int, Source]
    claims: dict[str, list[Claim]]
    held: dict[str, list[Claim]]
    own: dict[str, Own]
    decisions: dict[str, Decision]
    fences: dict[Measure, Fence]
    trust: Trust
    prose: dict[str, list[Claim]]
    """What the pages say only in their names and descriptions."""
    votes: dict[str, Camps] = field(default_factory=dict)
    dissent: dict[str, Dissent] = field(default_factory=dict)
    """Weighing fills in these two."""

    @cached_property
    def likeness(self) -> dict[Pair, Likeness]:
        return likeness_of(self.claims, self.sources) if len(self.sources) > 1 else {}

    @cached_property
    def copied(self) -> frozenset[Pair]:
        return copied_pages(self.likeness)

    @cached_property
    def described(self) -> dict[str, Described]:
        return own_prose(self.product, self.parameters, self.own.keys() | self.claims.keys())

    def case(self, key: str) -> Case:
        parameter, own = self.parameters[key], self.own.get(key)
        claims = [] if own and key in IDENTITY else self.claims.get(key, [])
        fence = self.fences.get((key, parameter.unit or ""))
        decided = Evidence.from_json(self.decisions[key].evidence) if key in self.decisions else None
        held = self.held.get(key, ())
        case = Case(parameter, claims, self.sources, own, decided, fence, held, self.trust, key, self.copied)
        case.described, case.prose = self.described.get(key), self.prose.get(key, ())
        return case


class Settler:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._categories, self._own = catalog, Categories(catalog), OwnValues(catalog)
        self._defined_otherwise = cache(self._differences)

    def settle_some(self, connection: sa.Connection) -> bool:
        """Settles one batch of the marked products. Returns whether there were any."""
        if not (products := load_products(connection, tables.products.c.stale == sa.true(), _PRODUCTS_A_STEP)):
            return False
        self.settle(connection, products)
        return True

    def settle(self, connection: sa.Connection, products: Sequence[Product]) -> None:
        rows: dict[Key, SettledRow] = {}
        questions: dict[Key, ValueQuestion] = {}
        dossiers = list(self.dossiers(connection, products))
        for dossier in dossiers:
            _weigh(connection, dossier, rows, questions)
        changed = settled.write_settled(connection, [each.id for each in products], rows, questions)
        cast = {each.product.id: Ballot(each.votes, each.likeness) for each in dossiers}
        ballots.write_ballots(connection, cast, {each.product.id: each.dissent for each in dossiers})
        settled.finish_products(connection, ((each.product.id, each.category, each.peers) for each in dossiers))
        moved = [each for each in dossiers if each.product.id in changed or each.peers != each.product.peers]
        fences.touch_peers(connection, {peers for each in moved for peers in (each.peers, each.product.peers) if peers})

    def dossiers(self, connection: sa.Connection, products: Sequence[Product]) -> Iterator[Dossier]:
        ids = [product.id for product in products]
        sources = settled.load_sources(connection, ids)
        claims, held, prose = settled.load_claims(connection, [source for each in sources.values() for source in each])
        decided: dict[int | None, dict[str, Decision]] = {}
        for decision in decisions.of_products(connection, ids, "value"):
            decided.setdefault(decision.product_id, {})[decision.parameter or ""] = decision
        categories = [self._category(product, sources[product.id]) for product in products]
        peers = [peers_of(product.shop_category, key) for product, key in zip(products, categories, strict=True)]
        usual, trust = fences.load_fences(connection, set(peers)), load_trust(connection)
        for product, category, group in zip(products, categories, peers, strict=True):
            yield Dossier(
                product,
                category,
                group,
                self._catalog.parameters(category),
                {source.id: source for source in sources[product.id]},
                self._gathered(category, sources[product.id], claims),
                self._gathered(category, sources[product.id], held),
                self._own.of(product, category),
                decided.get(product.id, {}),
                usual[group],
                trust,
                self._gathered(category, sources[product.id], prose),
            )

    def _category(self, product: Product, sources: list[Source]) -> str | None:
        own = self._categories.named(product.shop_category)
        others = {source.category for source in sources} - {own, None}
        return self._categories.narrowed(own, others) if others else own

    def _gathered(self, category: str | None, sources: list[Source], claims: Claims) -> dict[str, list[Claim]]:
        """The pages' claims by parameter, converted to the definitions in the product's category."""
        parameters = self._catalog.parameters(category)
        found: dict[str, list[Claim]] = {}
        for source in sources:
            otherwise = self._defined_otherwise(category, source.category)
            for key, claim in claims[source.id].items():
                if (parameter := parameters.get(key)) is None:
                    continue
                if not claim.text:
                    claim = claim._replace(text=spelling(claim, parameter), label=None)
                if key in otherwise or claim.unit != parameter.unit:
                    if (fitted := refitted(claim, parameter)) is None:
                        continue
                    claim = fitted
                found.setdefault(key, []).append(claim)
        return found

    def _differences(self, category: str | None, other: str | None) -> set[str]:
        """The parameters of a category that the other one lacks, or defines differently."""
        theirs = self._catalog.parameters(other)
        return {key for key, each in self._catalog.parameters(category).items() if theirs.get(key) != each}


def _weigh(
    connection: sa.Connection, dossier: Dossier, rows: dict[Key, SettledRow], questions: dict[Key, ValueQuestion]
) -> None:
    """Adds one product's settled values to `rows`, and what a person must decide to `questions`."""
    product_id, special = dossier.product.id, dossier.own.keys() | dossier.decisions.keys() | dossier.held.keys()
    special |= (dossier.described.keys() | dossier.prose.keys()) - dossier.claims.keys()
    for key in sorted(dossier.claims.keys() | (special & dossier.parameters.keys())):
        if key not in special and len(claims := dossier.claims[key]) == 1:
            # Most values have one source and nothing against them, and there are millions.
            only = claims[0]
            fence = dossier.fences.get((key, only.unit or ""))
            if not fence or only.number is None or fence[0] <= only.number <= fence[1]:
                rows[product_id, key] = SettledRow.of(only, origin_of(dossier.sources[only.page_id or 0]))
                continue
        if key in IDENTITY and key in dossier.own and key not in dossier.decisions:
            rows[product_id, key] = SettledRow.of(dossier.own[key].claim, "shop")
            continue
        case = dossier.case(key)
        if case.decided and case.own and case.has_caught_up():
            case.decided = replace(case.decided, own=case.own.claim)
            decisions.amend(connection, replace(dossier.decisions[key], evidence=case.decided.to_json()))
        settlement = case.settle()
        if settlement.claim:
            rows[product_id, key] = SettledRow.of(settlement.claim, settlement.origin)
        if settlement.question:
            questions[product_id, key] = settlement.question
        if settlement.dissent:
            dossier.dissent[key] = settlement.dissent
        if case.claims and (votes := case.votes()):
            dossier.votes[key] = votes
