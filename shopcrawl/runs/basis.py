"""All that a reading depends on beside its page. While that and the page stay the same, so do the values."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from shopcrawl.sites import Site
from shopcrawl.store.snapshots import digest

_PACKAGE = Path(__file__).parent.parent


def site_basis(site: Site) -> str:
    """From what was loaded and not from the files, which may have been edited since."""
    return digest(repr((version("shopcrawl"), _code(), site.file.model_dump_json(), site.catalog.categories)))


def page_basis(of_site: str, matched_category: str | None) -> str:
    return digest(f"{of_site} {matched_category or ''}")


@cache
def _code() -> str:
    """An installation from git changes with no new version number."""
    files = sorted(path for pattern in ("*.py", "*.toml", "*.txt") for path in _PACKAGE.rglob(pattern))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
