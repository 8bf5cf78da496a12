"""The shop's products and the sites' items as the pair model reads them."""

from functools import lru_cache

from shopcrawl.base.locales import fold
from shopcrawl.extraction.comparing import Comparison, Description, color_of, compare, describe
from shopcrawl.extraction.comparing.vocabulary import COLOR
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.products.variants.axes import listed
from shopcrawl.shop.formats.product import AXIS, SLOT
from shopcrawl.store.shop.matches import Candidate
from shopcrawl.store.shop.pairings import Face
from shopcrawl.store.shop.products import Product


@lru_cache(maxsize=20_000)
def described(name: str | None, brand: str | None = None, mpn: str | None = None) -> Description:
    """With no barcode: `judging` weighs those."""
    return describe({"name": name, "brand": brand, "mpn": mpn})


def offer_of(known: Product | Candidate | Face) -> Description:
    return described(known.name, known.brand, known.mpn)


def options_of(product: Product) -> list[str]:
    """The values of its attributes that tell variants apart: a platform's axes, the size, and the colour."""
    single = (each for each in product.attributes if len(each["values"]) == 1 and "older" not in each)
    axes = (each for each in single if each.get("options", {}).get(SLOT) == AXIS or _is_option(each["name"]))
    return [each["values"][0] for each in axes]


def compared(product: Product, item: Description) -> Comparison:
    """A shop may keep in attributes what a site prints in the name. Most names leave the colour out."""
    name = product.name or ""
    if options := [value for value in options_of(product) if not words_of(value) <= words_of(name)]:
        lacks_color = bool(item.meanings(COLOR)) and not offer_of(product).meanings(COLOR)
        name = " ".join([name, *(value for value in options if lacks_color or not any(map(color_of, words_of(value))))])
    return compare(described(name, product.brand, product.mpn), item)


@lru_cache(maxsize=5000)
def _is_option(label: str) -> bool:
    return bool(listed("color").fullmatch(fold(label)) or listed("main_size").fullmatch(fold(label)))
