"""Values in the shop's own names and descriptions. The shop has not typed them, so any table's value wins."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.prose import prose_values
from shopcrawl.shop.formats.product import AXIS, SLOT
from shopcrawl.shop.settling.claims import claim_of
from shopcrawl.store.shop.claims import Claim
from shopcrawl.store.shop.products import Product


class Described(NamedTuple):
    claim: Claim
    origin: str
    """`name` or `description`."""


def own_prose(product: Product, parameters: Mapping[str, Parameter], known: Collection[str]) -> dict[str, Described]:
    """The sure values of the parameters that are not `known`."""
    options = [text for each in product.attributes if _is_axis(each.get("options", {})) for text in each["values"]]
    # Variants share one description, and often one name, which may tell of only one of them.
    name = ", ".join([product.name or "", *options])
    description = "" if options else product.fields.get("description", "")
    found = prose_values(name, description, parameters, None, known)
    claims = {key: claim_of(best) for key, (best, *_) in found.items() if best.relevance >= TRUSTED}
    return {key: Described(claim, found[key][0].method) for key, claim in claims.items() if claim}


def _is_axis(options: Mapping[str, str]) -> bool:
    return options.get(SLOT) == AXIS
