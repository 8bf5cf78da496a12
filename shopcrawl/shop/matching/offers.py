"""The shop's products and the sites' items as the pair model reads them."""

from functools import lru_cache

from shopcrawl.base.locales import fold
from shopcrawl.extraction.comparing import Comparison, Description, compare, describe
from shopcrawl.extraction.comparing.codes import WHOLE, standing
from shopcrawl.extraction.comparing.doubts import contradiction
from shopcrawl.extraction.comparing.features import pair_of
from shopcrawl.extraction.comparing.vocabulary import COLOR
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.products.variants.axes import listed
from shopcrawl.shop.formats.product import AXIS, SLOT
from shopcrawl.shop.matching.faces import is_color
from shopcrawl.shop.matching.goods import in_own_words
from shopcrawl.store.shop.matches import Candidate
from shopcrawl.store.shop.pairings import Face
from shopcrawl.store.shop.products import Product


def described(name: str | None, brand: str | None = None, mpn: str | None = None) -> Description:
    """With no barcode: `judging` weighs those."""
    # A cache tells an argument that is left out from one that is None.
    return _described(name, brand, mpn)


@lru_cache(maxsize=30_000)
def _described(name: str | None, brand: str | None, mpn: str | None) -> Description:
    return describe({"name": name, "brand": brand, "mpn": mpn})


def offer_of(known: Product | Candidate) -> Description:
    return described(known.name, known.brand, known.mpn)


def offer_on(face: Face) -> Description:
    return described(_name_on(face), face.brand, face.mpn)


def _name_on(face: Face) -> str:
    """With the code from a row such as "Model", unless the name prints it."""
    if face.model and standing(described(face.model).letters, described(face.name)) != WHOLE:
        return f"{face.name or ''}, {face.model}"
    return face.name or ""


def differ(name: str | None, other: str | None) -> bool:
    """Whether each name has its own model, measure or colour, or one is an accessory's."""
    return bool(name and other and name != other and contradiction(pair_of(described(name), described(other))))


def options_of(product: Product) -> list[str]:
    """The values of its attributes that tell variants apart: a platform's axes, the size, and the colour."""
    single = (each for each in product.attributes if len(each["values"]) == 1 and "older" not in each)
    axes = (each for each in single if each.get("options", {}).get(SLOT) == AXIS or _is_option(each["name"]))
    return [each["values"][0] for each in axes]


def compared(product: Product, face: Face) -> Comparison:
    return compare(*offers_of(product, face))


def offers_of(product: Product, face: Face) -> tuple[Description, Description]:
    """One side may keep in a field what the other prints in its name. A colour is added only to answer one."""
    own, theirs, options = product.name or "", _name_on(face), options_of(product)
    own_has, they_have = (bool(offer.meanings(COLOR)) for offer in (offer_of(product), offer_on(face)))
    lacking = (value for value in options if not words_of(value) <= words_of(own))
    own = " ".join([own, *(value for value in lacking if (they_have and not own_has) or not is_color(value))])
    theirs = in_own_words(theirs, own, product.shop_category)
    theirs += f" {face.color}" if face.color and own_has and not they_have else ""
    return described(own, product.brand, product.mpn), described(theirs, face.brand, face.mpn)


@lru_cache(maxsize=5000)
def _is_option(label: str) -> bool:
    return bool(listed("color").fullmatch(fold(label)) or listed("main_size").fullmatch(fold(label)))
