"""What settling has learned about the sources, and which of their values it has outweighed."""

from dataclasses import dataclass

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.settling.claims import shown
from shopcrawl.shop.settling.voting import load_trust
from shopcrawl.store import Store
from shopcrawl.store.shop.ballots import load_dissent


@dataclass(frozen=True)
class SourceRecord:
    domain: str
    parameter: str | None
    """None for all parameters together."""
    checked: int
    accuracy: float
    copies: list[str]
    """The sites that print the same data sheets."""


@dataclass(frozen=True)
class Outweighed:
    code: str
    parameter: str
    value: str
    urls: list[str]
    probability: float
    """That the settled value is right instead."""


def source_records(store: Store) -> list[SourceRecord]:
    with store.database.reading() as connection:
        trust = load_trust(connection)
    pairs = sorted([*trust.copies, *(pair[::-1] for pair in trust.copies)])
    return [
        SourceRecord(domain, key or None, *record, [other for one, other in pairs if one == domain])
        for (domain, key), record in sorted(trust.records.items())
    ]


def outweighed(store: Store, catalog: Catalog) -> list[Outweighed]:
    with store.database.reading() as connection:
        return [
            Outweighed(code, key, shown(claim, catalog.parameters(category).get(key)), urls, dissent.probability)
            for code, category, dissents in load_dissent(connection)
            for key, dissent in dissents.items()
            for claim, urls in dissent.values
        ]
