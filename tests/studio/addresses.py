"""An address of every screen, found from the app's routes so that none can be forgotten."""

from urllib.parse import urlencode

import sqlalchemy as sa
from fastapi.routing import iter_route_contexts

from shopcrawl.shop.delivery.plan import load_plan
from shopcrawl.store.models import pages
from shopcrawl.store.shop.tables import matches, products
from shopcrawl.studio.embedding.files import FOLDER

NO_SCREENS = (
    "/out/",
    FOLDER,
    "/setup/",
    "/language/",
    "/original",
    "/products/export/",
    "/teach/frame",
    "/feeds/{domain}/columns",
)
"""The starts of paths that change a setting, serve a file, or need a secret or a kind of source."""


def examples(studio):
    """What fills a route's required parameter: by its name, or by the path and its name."""
    query = sa.select(products.c.code, products.c.category, pages.c.url, pages.c.domain)
    query = query.select_from(products.join(matches).join(pages)).order_by(products.c.id, pages.c.id).limit(1)
    with studio.store.database.reading() as connection:
        found = dict(connection.execute(query).mappings().one())
    *_, event = studio.store.events()
    found |= {"parameter": "weight", "name": next(iter(load_plan(studio.workspace).names)), "event": event.uid}
    return found | {"/events/source url": event.url, "/events/correct item": event.id, "/events/export format": "csv"}


def screen_addresses(studio):
    """By each GET route's path. A required parameter with no example is a KeyError that names it."""
    known, found = examples(studio), {}
    for route in iter_route_contexts(studio.app.routes):
        if "GET" in (route.methods or ()) and not route.path.startswith(NO_SCREENS):
            in_path, in_query = _required(route.dependant, "path_params"), _required(route.dependant, "query_params")
            filled = {name: known.get(f"{route.path} {name}") or known[name] for name in in_path | in_query}
            query = urlencode({name: filled[name] for name in sorted(in_query)})
            found[route.path] = f"{route.path.format_map(filled)}?{query}".rstrip("?")
    return found


def _required(dependant, kind):
    names = set().union(*(_required(each, kind) for each in dependant.dependencies))
    for each in getattr(dependant, kind):
        # A model stands for its fields.
        fields = getattr(each.field_info.annotation, "model_fields", {each.alias: each.field_info})
        names |= {name for name, field in fields.items() if field.is_required()}
    return names
