"""What identifies an item: its built-in values, and what its specifications add."""

import re
from collections.abc import Sequence
from functools import lru_cache

import sqlalchemy as sa

from shopcrawl.base.locales import fold
from shopcrawl.extraction.comparing import color_of
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.products.variants.axes import listed
from shopcrawl.shop.matching.sheets import figures_in, sheet_of
from shopcrawl.store.rows import load_rows
from shopcrawl.store.shop.matches import PageIdentity
from shopcrawl.store.shop.pairings import Face

_CODE = re.compile(r"(?=.*[0-9])[A-Z0-9][A-Z0-9./#-]{4,30}")
_LONGEST_COLOR = 30


def add_rows(connection: sa.Connection, pages: list[PageIdentity]) -> None:
    by_id = {page.id: page for page in pages}
    for key, rows in load_rows(connection, by_id).items():
        read_rows(by_id[key], [(row.label, row.value) for row in rows if not row.in_doubt])


def read_rows(page: PageIdentity, rows: Sequence[tuple[str, str]]) -> None:
    """Many sites print the manufacturer's code only in a row such as "Model", and the colour in no name."""
    known = [(kind, value) for label, value in rows if (kind := _kind_of(label))]
    models = {value for kind, value in known if kind == "variant" and _CODE.fullmatch(value)}
    colors = {value for kind, value in known if kind == "color" and is_color(value[:_LONGEST_COLOR])}
    page.model = models.pop() if len(models) == 1 and "mpn" not in page.sure else None
    page.color = colors.pop()[:_LONGEST_COLOR] if len(colors) == 1 else None
    page.sheet = sheet_of(value for _, value in rows)
    page.figures, page.row_count = figures_in(page.sheet), len(rows)


def face_of(page: PageIdentity) -> Face:
    brand, gtin, mpn = map(page.sure.get, ("brand", "gtin", "mpn"))
    known = (name_on(page), brand, gtin, mpn, page.model, page.color, page.is_lost, page.figures)
    return Face(page.id, page.url, page.domain, page.twin, page.has_items, page.is_primary, *known)


def identity_of(face: Face) -> PageIdentity:
    known = {key: text for key in ("name", "brand", "gtin", "mpn") if (text := getattr(face, key))}
    return PageIdentity(face.id, face.url, face.domain, face.is_primary, sure=known)


def name_on(page: PageIdentity) -> str | None:
    return page.sure.get("name") or page.doubtful.get("name")


def is_color(text: str) -> bool:
    return any(map(color_of, words_of(text)))


@lru_cache(maxsize=5000)
def _kind_of(label: str) -> str | None:
    return next((kind for kind in ("variant", "color") if listed(kind).fullmatch(fold(label))), None)
