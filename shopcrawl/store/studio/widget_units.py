"""The unit that a shop's form is taken to hold a parameter in, where its field names none.

It is the catalog's as it was when the widget first met such a field.
"""

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.store.database import Database, upsert
from shopcrawl.store.models import ROOT
from shopcrawl.store.studio.tables import widget_units


def first_unit(database: Database, catalog: Catalog, category: str | None, key: str) -> str:
    """For a parameter that has a unit in this category. The first call remembers it for all categories."""
    present = catalog.parameters(category)[key].unit or ""
    query = sa.select(*widget_units.c["category", "unit"]).where(widget_units.c.parameter == key)
    with database.reading() as connection:
        units = {row.category or None: row.unit for row in connection.execute(query)}
    if not units:
        _remember(database, catalog, key)
        return present
    inherited = [units[each] for each in catalog.categories[category].lineage if each in units]
    # A category that has got the parameter since may share the form with any other.
    return str(inherited[0] if inherited else present if present in units.values() else min(units.values()))


def _remember(database: Database, catalog: Catalog, key: str) -> None:
    rows = [
        {"category": each.key or ROOT, "parameter": key, "unit": each.own[key].unit}
        for each in catalog.categories.values()
        if key in each.own and each.own[key].unit
    ]
    with database.writing() as connection:
        upsert(connection, widget_units, ["category", "parameter"], rows)
