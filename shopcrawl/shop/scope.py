"""Which products an export takes, and who looks on."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

import sqlalchemy as sa

from shopcrawl.shop.families import Families
from shopcrawl.shop.formats.product import ShopProduct
from shopcrawl.store.shop.search import Search
from shopcrawl.store.studio.products import listed_keys


@dataclass(frozen=True)
class Scope:
    search: Search = field(default_factory=Search)
    text: str = ""
    """Words of the name or the codes, as the studio's list takes them."""
    of_pages: bool = False
    """The crawled products, even where the shop has its own."""
    codes: Collection[str] | None = None
    """No product outside these."""
    see: Callable[[ShopProduct], None] = lambda _: None
    """Is shown each product as the writer gets it."""
    is_trial: bool = False
    """Nobody will get the file, so it is not recorded as an export."""

    @property
    def is_filtered(self) -> bool:
        return self.search.categories is not None or bool(
            self.search.conditions or self.search.gap or self.text.strip()
        )

    def chosen(
        self, connection: sa.Connection, is_shops: bool, families: Families, platform: str
    ) -> Callable[[str], bool]:
        """A test of a product's code."""
        listed = None
        if self.is_filtered:
            listed = families.whole(listed_keys(connection, self.search, self.text, is_shops), platform)
        return lambda code: (listed is None or code in listed) and (self.codes is None or code in self.codes)

    def seen(self, products: Iterable[ShopProduct]) -> Iterator[ShopProduct]:
        for product in products:
            self.see(product)
            yield product


EVERYTHING = Scope()
