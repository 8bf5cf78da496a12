"""What a platform needs back, kept as JSON in a product's `fields`."""

import json
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.product import ShopProduct

T = TypeVar("T")


class Kept(Generic[T]):
    """One field and its shape. It is checked when it is read, since a JSON Lines file can put anything there."""

    def __init__(self, key: str, shape: type[T]) -> None:
        self.key, self._shape = key, TypeAdapter(shape)

    def field(self, value: T) -> dict[str, str]:
        plain: Any = self._shape.dump_python(value, mode="json", exclude_defaults=True)
        return {self.key: json.dumps(plain, ensure_ascii=False)}

    def of(self, product: ShopProduct) -> T | None:
        if self.key not in product.fields:
            return None
        try:
            return self._shape.validate_json(product.fields[self.key])
        except ValidationError:
            cause = message(
                "export.damaged_field",
                "the field {field} of {code} is damaged; import your feed again",
                field=self.key,
                code=product.code,
            )
            raise InputError(cause) from None


class GooglePlace(BaseModel):
    """Where an attribute stood: in a tag of its own, or as a detail with this name and section."""

    tag: str = ""
    name: str = ""
    section: str = ""


class UpgatesProduct(BaseModel):
    language: str
    """That of the imported texts."""
    active: dict[str, bool] = {}
    """Whether the product is shown, in each of its languages."""
    parent: str = ""
    """This and the rest are for a variant."""
    variants: int = 0
    family: str = ""
    """A digest of the codes of all the parent's variants."""
    listed: list[tuple[str, str]] = []
    """The parent's own parameters under the names of axes, such as all the colours."""
    weight: str = ""
    """The parent's, where the variant has none."""


GOOGLE_PLACES = Kept("google.places", dict[str, GooglePlace])
UPGATES_PRODUCT = Kept("upgates.product", UpgatesProduct)
