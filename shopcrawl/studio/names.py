"""What parameters are called where no category is at hand."""

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.words import Words


def parameter_names(catalog: Catalog, t: Words) -> dict[str, str]:
    wording = Wording(t, catalog)
    return {key: wording.name(key) for key in catalog.parameter_keys}
