"""Takes back a unit that a parameter had by mistake."""

from dataclasses import replace

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.recording import remarks
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.values.doubts import NO_UNIT
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.settling.claims import read_claim
from shopcrawl.store import Store
from shopcrawl.store.definitions import reread_bare_values
from shopcrawl.store.shop import decisions, tables
from shopcrawl.store.shop.claims import Claim, Evidence
from shopcrawl.store.shop.marks import touch_products
from shopcrawl.workspace import Workspace

CORRECTED_UNIT = "corrected_unit"
"""In the ledger's entry for an edit of the catalog, the parameter whose numbers were read again with it."""


def correct_unit(store: Store, workspace: Workspace, key: str) -> int:
    """Reads the numbers that were printed with no unit in the parameter's present one, and returns how many.

    A change of unit alone converts them: 1200, read as kilograms, becomes 1,200,000 g. This makes it 1200 g.
    """
    catalog = workspace.catalog
    if not any(each.unit for each in catalog.definitions(key).values()):
        raise InputError(message("catalog.no_unit", "the parameter '{key}' has no unit", key=key))
    store.sync_catalog(catalog)
    with store.database.writing() as connection:
        count = reread_bare_values(connection, key) + _reread_decisions(connection, catalog, key)
        touch_products(connection, [*connection.scalars(sa.select(tables.products.c.id))])
    remarks()[CORRECTED_UNIT] = key
    refresh(store, workspace)
    return count


def _reread_decisions(connection: sa.Connection, catalog: Catalog, key: str) -> int:
    """Where a person has picked such a number for a product, the decision holds for it in the new unit."""
    table, count = tables.decisions, 0
    decided = sa.select(table.c.product_id).where(table.c.subject == "value", table.c.parameter == key)
    query = sa.select(tables.products.c.id, tables.products.c.category).where(tables.products.c.id.in_(decided))
    for product_id, category in connection.execute(query).all():
        parameter = catalog.parameters(category).get(key)
        for decision in decisions.of_products(connection, [product_id], "value"):
            if parameter and decision.parameter == key:
                evidence = Evidence.from_json(decision.evidence)
                if (old := evidence.chosen) and _is_bare(old, parameter):
                    evidence = replace(evidence, chosen=old._replace(unit=parameter.unit))
                    decisions.amend(connection, replace(decision, evidence=evidence.to_json()))
                    count += 1
    return count


def _is_bare(claim: Claim, parameter: Parameter) -> bool:
    _, doubt = read_claim(parameter, claim.text, claim.label)
    return claim.unit != parameter.unit and doubt is not None and doubt.code == NO_UNIT.code
