"""An article of a BMEcat 1.2 catalogue, or a product of BMEcat 2005. Its prices are the buyer's, and are not read."""

from collections.abc import Iterator

from shopcrawl.shop.formats.items import Node
from shopcrawl.shop.formats.notices import at_line
from shopcrawl.shop.formats.product import SECTION, Attribute, ShopProduct
from shopcrawl.shop.formats.texts import clean

ARTICLES = ("ARTICLE", "PRODUCT")
OTHER_PARTS = (
    "CATALOG_STRUCTURE",
    "CLASSIFICATION_GROUP",
    "ARTICLE_TO_CATALOGGROUP_MAP",
    "PRODUCT_TO_CATALOGGROUP_MAP",
)
"""Long lists of these are passed over one by one, so that they do not count as one huge item."""
UPDATES = frozenset({"T_UPDATE_PRODUCTS", "T_UPDATE_PRICES"})
# The common codes of UN/ECE Recommendation 20. C62 is "one", which is no unit.
_UNITS = {
    "MMT": "mm", "CMT": "cm", "MTR": "m", "INH": "in", "MGM": "mg", "GRM": "g", "KGM": "kg", "MLT": "ml", "LTR": "l",
    "MMK": "mm²", "MTK": "m²", "MTQ": "m³", "WTT": "W", "KWT": "kW", "VLT": "V", "AMP": "A", "AMH": "Ah", "HTZ": "Hz",
    "CEL": "°C", "BAR": "bar", "SEC": "s", "MIN": "min", "HUR": "h", "MON": "months", "ANN": "years", "C62": "",
}  # fmt: skip


def bmecat_product(article: Node) -> ShopProduct:
    details = next(iter(article.all("ARTICLE_DETAILS", "PRODUCT_DETAILS")), article)
    return ShopProduct(
        article.text("SUPPLIER_AID", "SUPPLIER_PID") or "",
        name=details.text("DESCRIPTION_SHORT"),
        gtin=details.text("EAN", "INTERNATIONAL_PID"),
        brand=details.text("MANUFACTURER_NAME"),
        mpn=details.text("MANUFACTURER_AID", "MANUFACTURER_PID"),
        attributes=tuple(_features(article)),
        place=at_line(article.line),
    )


def _features(article: Node) -> Iterator[Attribute]:
    for group in article.all("ARTICLE_FEATURES", "PRODUCT_FEATURES"):
        section = group.text("REFERENCE_FEATURE_GROUP_NAME")
        for feature in group.all("FEATURE"):
            name, unit = feature.text("FNAME"), feature.text("FUNIT") or ""
            texts = filter(None, (clean(value.content) for value in feature.all("FVALUE")))
            values = tuple(f"{text} {_UNITS.get(unit, unit)}".strip() for text in texts)
            if name and values:
                yield Attribute(name, values, {SECTION: section} if section else {})
