"""A product of an Upgates export, of version 1.0 or 2.0."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from shopcrawl.shop.formats.importing.checks import merged
from shopcrawl.shop.formats.importing.layout import slot_name
from shopcrawl.shop.formats.importing.slots import measured, pinned
from shopcrawl.shop.formats.items import Node, variants_of
from shopcrawl.shop.formats.kept import UPGATES_PRODUCT, UpgatesProduct
from shopcrawl.shop.formats.notices import at_line
from shopcrawl.shop.formats.product import AXIS, SLOT, SLOT_UNIT, Attribute, ShopProduct
from shopcrawl.shop.formats.texts import clean

# The documentation asks for `cs`, and shops' exports have `cz`.
_LANGUAGES = ("cs", "cz", "sk")
_NO = ("0", "false")


def upgates_products(item: Node) -> Iterator[ShopProduct]:
    """The product, or one for each variant. The code is empty where there is none."""
    kept, code = _languages(item), item.text("CODE") or ""
    whole, weight = _product(item, code, kept.language), item.text("WEIGHT") or ""
    if not code or not (variants := variants_of(item)):
        attributes = (*whole.attributes, *_weight(weight))
        yield replace(whole, attributes=merged(list(attributes)), fields=whole.fields | UPGATES_PRODUCT.field(kept))
        return
    own = [_product(variant, variant.text("CODE") or "", kept.language) for variant in variants]
    axes = {axis.name for each in own for axis in each.attributes}
    kept.parent, kept.variants = code, len({each.code for each in own})
    kept.family = sha256("\n".join(sorted({each.code for each in own})).encode()).hexdigest()[:12]
    kept.listed = [(each.name, value) for each in whole.attributes if each.name in axes for value in each.values]
    common = [each for each in whole.attributes if each.name not in axes]
    for node, variant in zip(variants, own, strict=True):
        kept.weight = "" if node.text("WEIGHT") else weight
        parameters = (*(replace(axis, options={SLOT: AXIS}) for axis in variant.attributes), *common)
        yield replace(
            whole,
            code=variant.code,
            gtin=variant.gtin,
            attributes=merged([*map(pinned, parameters), *_weight(node.text("WEIGHT") or weight)]),
            fields=whole.fields | variant.fields | UPGATES_PRODUCT.field(kept),
            place=variant.place,
        )


def _languages(item: Node) -> UpgatesProduct:
    texts = (each for each in _under(item, "DESCRIPTIONS", "DESCRIPTION") if "language" in each.attributes)
    active = {each.attributes["language"]: (each.text("ACTIVE_YN") or "").lower() not in _NO for each in texts}
    names = (each.attributes.get("language") for each in _under(item, "PARAMETERS", "PARAMETER", "NAME"))
    used = list(active) or list(filter(None, names))
    language = next((each for each in (*_LANGUAGES, *used) if each in used), _LANGUAGES[0])
    return UpgatesProduct(language=language, active=active)


def _product(node: Node, code: str, language: str) -> ShopProduct:
    """`node` is a product or a variant."""
    texts = _in_language(_under(node, "DESCRIPTIONS", "DESCRIPTION"), language)
    prices = _in_language(_under(node, "PRICES", "PRICE"), language)
    # The first price list is the default one. PRICE_ORIGINAL is before discounts, and may be without VAT.
    lists = [each for price in prices for each in _under(price, "PRICELISTS", "PRICELIST")][:1]
    fields = {
        "price": _text(lists, "PRICE_WITH_VAT"),
        "currency": _text(prices, "CURRENCY"),
        "availability": node.text("AVAILABILITY"),
        "url": _text(texts, "URL"),
        "description": _text(texts, "LONG_DESCRIPTION", "SHORT_DESCRIPTION"),
        "image": node.text("IMAGE_URL") or _text(_chosen_first(_under(node, "IMAGES", "IMAGE"), "MAIN_YN"), "URL"),
    }
    return ShopProduct(
        code,
        name=_text(texts, "TITLE"),
        gtin=None if variants_of(node) else node.text("EAN"),
        brand=node.text("MANUFACTURER"),
        category=_text(_chosen_first(_under(node, "CATEGORIES", "CATEGORY"), "PRIMARY_YN"), "NAME"),
        attributes=merged(list(_parameters(node, language))),
        fields={key: text for key, text in fields.items() if text},
        place=at_line(node.line),
    )


def _parameters(node: Node, language: str) -> Iterator[Attribute]:
    for parameter in _under(node, "PARAMETERS", "PARAMETER"):
        # One that has no translation is read in another language, since an export without it could remove it.
        name, values = (_filled(parameter.all(tag), language) for tag in ("NAME", "VALUE"))
        if name and values:
            texts = tuple(clean(value.content) for value in values)
            yield Attribute(clean(name[0].content), texts, from_platform=True)


def _weight(text: str) -> list[Attribute]:
    weight = text and measured(slot_name("weight", "g"), text, {SLOT: "weight", SLOT_UNIT: "g"})
    return [weight] if weight else []


def _under(node: Node, *path: str) -> list[Node]:
    nodes = [node]
    for tag in path:
        nodes = [child for each in nodes for child in each.all(tag)]
    return nodes


def _in_language(nodes: list[Node], language: str) -> list[Node]:
    return [each for each in nodes if each.attributes.get("language", language) == language]


def _filled(nodes: list[Node], language: str) -> list[Node]:
    filled = [each for each in nodes if each.has_text]
    return _in_language(filled, language) or filled[:1]


def _chosen_first(nodes: list[Node], flag: str) -> list[Node]:
    return sorted(nodes, key=lambda each: (each.text(flag) or "0").lower() in _NO)


def _text(nodes: list[Node], *tags: str) -> str | None:
    return next(filter(None, (each.text(*tags) for each in nodes)), None)
