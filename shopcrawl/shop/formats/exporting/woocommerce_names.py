"""The names that WooCommerce accepts for a new global attribute. With any other, it refuses the product's whole row."""

import re
from functools import lru_cache

from shopcrawl.base.locales import fold

_LONGEST_SLUG = 28
# WordPress keeps these for its own queries.
_RESERVED = re.compile(
    "[mpsw]|[pt]b|year|monthnum|day|hour|minute|second|calendar|type|name|term|taxonomy|search|sentence|exact"
    "|author(_name)?|attachment(_id)?|cat|category(_name|__and|__in|__not_in)?|link_category|nav_menu"
    "|tag(_id|__and|__in|__not_in|_slug__and|_slug__in)?|page(d|name|_id)?|cpage|nopaging|offset|order(by)?"
    "|post(_format|_mime_type|_status|_tag|_type|__in|__not_in)?|posts(_per_page|_per_archive_page)?|showposts"
    "|subpost(_id)?|comments_(per_page|popup)|with(out)?comments|debug|error|feed|more|perm|preview|robots|static"
)


@lru_cache(maxsize=4096)
def can_be_global(name: str) -> bool:
    slug = "-".join(re.findall(r"\w+", re.sub(r"[^\w\s./–-]", "", fold(name))))
    return 0 < len(slug.encode()) <= _LONGEST_SLUG and not _RESERVED.fullmatch(slug)
