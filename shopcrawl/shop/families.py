"""The variants of one product, wherever they were imported from, in the form that a platform's file takes."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.comparers import HEUREKA, ZBOZI
from shopcrawl.shop.formats.exporting.output import Notes
from shopcrawl.shop.formats.exporting.slots import as_imported, is_axis, shared
from shopcrawl.shop.formats.kept import UPGATES_PRODUCT, UpgatesProduct
from shopcrawl.shop.formats.product import MEASURES, PARENT, SLOT, Attribute, ShopProduct
from shopcrawl.shop.formats.texts import name_key
from shopcrawl.store.snapshots import digest

_OF_COMPARERS = ("heureka.group", HEUREKA.rest.key, ZBOZI.rest.key)
_OWN_FIELDS = {
    "shoptet": ("shoptet.group", "shoptet.visibility"),
    "woocommerce": ("woocommerce.parent", "woocommerce.type", "woocommerce.attributes"),
    "upgates": (UPGATES_PRODUCT.key,),
    "heureka": _OF_COMPARERS,
    "zbozi": _OF_COMPARERS,
}
"""A product with one of these was imported from that platform, and stays grouped as it is there."""
_NESTING = ("shoptet", "woocommerce", "upgates")
"""These keep one set of parameters for all variants."""
_NO_AXES = message(
    "export.variants_no_axes",
    "written as separate products, since their axes do not tell the variants apart; import a column such as"
    " 'variant: Size'",
)
_NO_PARENT = message(
    "export.variants_no_parent",
    "written as separate products, since the file needs their parent's code; import a column 'parent code'",
)


class _Family(NamedTuple):
    key: str
    is_code: bool = True
    """Whether the key is the parent's code. Shoptet's products with variants have none."""


class Families:
    """Note all products first."""

    def __init__(self) -> None:
        self._of: dict[str, _Family] = {}

    def note(self, code: str, fields: dict[str, str]) -> None:
        parent = fields.get(PARENT) or fields.get("woocommerce.parent")
        if not parent and UPGATES_PRODUCT.key in fields:
            kept = UPGATES_PRODUCT.of(ShopProduct(code, fields=fields))
            parent = kept.parent if kept else None
        if parent and parent != code:
            self._of[code] = _Family(parent)
        elif group := fields.get("shoptet.group"):
            self._of[code] = _Family(group, is_code=False)

    def whole(self, codes: Collection[str], platform: str) -> Collection[str]:
        """With their siblings and parents, where one variant's values would otherwise be set for all of them."""
        if platform not in _NESTING:
            return codes
        chosen = {self._of.get(code) or _Family(code) for code in codes}
        siblings = (code for code, family in self._of.items() if family in chosen)
        return {*siblings, *(family.key for family in chosen if family.is_code)}

    def regrouped(self, products: Iterable[ShopProduct], platform: str, notes: Notes) -> Iterator[ShopProduct]:
        """Variants from elsewhere get the fields that an import from the platform would have given them."""
        parents = {family.key for family in self._of.values() if family.is_code}
        members: dict[_Family, list[ShopProduct]] = defaultdict(list)
        for product in products:
            family = self._of.get(product.code)
            if platform not in _OWN_FIELDS or not product.fields.keys().isdisjoint(_OWN_FIELDS[platform]):
                yield product
            elif platform not in _NESTING:
                yield _with(product, {"heureka.group": _group_id(family.key)}) if family else product
            elif family or product.code in parents:
                members[family or _Family(product.code)].append(product)
            else:
                yield product
        for family, found in members.items():
            yield from _nested(family, found, platform, notes)


def _nested(family: _Family, found: list[ShopProduct], platform: str, notes: Notes) -> list[ShopProduct]:
    """`found` are the variants, and the parent if it has a row of its own."""
    parent = next((each for each in found if family.is_code and each.code == family.key), None)
    variants = [each for each in found if each is not parent]
    if not variants:
        return found
    choices = {frozenset((axis.name, axis.values) for axis in _axes(each)) for each in variants}
    is_clear = all(choices) and len(choices) == len(variants)
    if not is_clear or not family.is_code:
        notes.add(_NO_PARENT if is_clear else _NO_AXES, variants[0].code)
        return found
    if parent is None:
        # A variant's name may hold its size, and is then not the product's.
        name = variants[0].name if len({each.name for each in variants}) == 1 else None
        parent = ShopProduct(family.key, name)
    variants = [_inheriting(each, parent) for each in variants]
    if platform == "woocommerce":
        return _variable(parent, variants)
    kept = UpgatesProduct(language="cs", parent=family.key, variants=len(variants))
    fields = {"shoptet.group": f"variants of {family.key}"} if platform == "shoptet" else UPGATES_PRODUCT.field(kept)
    return [replace(_with(each, fields), name=parent.name) for each in variants]


def _inheriting(variant: ShopProduct, parent: ShopProduct) -> ShopProduct:
    own = {each.parameter or name_key(each.name) for each in variant.attributes}
    rest = (each for each in parent.attributes if (each.parameter or name_key(each.name)) not in own)
    return replace(variant, brand=variant.brand or parent.brand, attributes=(*variant.attributes, *rest))


def _variable(parent: ShopProduct, variants: list[ShopProduct]) -> list[ShopProduct]:
    """WooCommerce's parent has all values of the axes, and what its variations share."""
    axes: dict[str, Attribute] = {}
    for axis in (axis for each in variants for axis in _axes(each)):
        first = axes.get(axis.name, axis)
        axes[axis.name] = replace(first, values=tuple(dict.fromkeys(first.values + axis.values)))
    common, differing = shared([[each for each in variant.attributes if not is_axis(each)] for variant in variants])
    common = [each for each in common if each.name not in differing or each.options.get(SLOT) not in MEASURES]
    rows = [replace(_with(parent, {"woocommerce.type": "variable"}), attributes=(*axes.values(), *common))]
    for variant in variants:
        own = tuple(each for each in variant.attributes if is_axis(each) or each.name in differing)
        fields = {"woocommerce.type": "variation", "woocommerce.parent": parent.code}
        rows.append(replace(_with(variant, fields), attributes=own))
    return rows


def _axes(product: ShopProduct) -> list[Attribute]:
    return [as_imported(each) for each in product.attributes if is_axis(each)]


def _with(product: ShopProduct, fields: dict[str, str]) -> ShopProduct:
    return replace(product, fields=product.fields | fields)


def _group_id(key: str) -> str:
    """ITEMGROUP_ID takes only these characters."""
    return key if re.fullmatch("[A-Za-z0-9_-]{1,36}", key) else digest(key)[:16]
