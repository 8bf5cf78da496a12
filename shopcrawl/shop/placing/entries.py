"""Changes to the `categories` of a site file."""

from shopcrawl.base.files.entries import list_at, one_line, own_key, put
from shopcrawl.base.locales import fold
from shopcrawl.extraction.sites.file import CategoryMatch, SiteFile
from shopcrawl.workspace import Workspace


def with_entry(file: SiteFile, new: CategoryMatch) -> SiteFile:
    """The same pages leave the category that they were put into before."""
    kept = (each for each in file.categories if not _is_same_test(each, new))
    return file.model_copy(update={"categories": (*kept, new)})


def write_entry(workspace: Workspace, domain: str, match: CategoryMatch, *, remove: bool = False) -> bool:
    """Returns whether that has changed the file."""
    with workspace.edit_site(domain, anchored=True) as (document, site):
        old = site.file.categories
        new = tuple(each for each in old if each != match) if remove else with_entry(site.file, match).categories
        if set(new) == set(old):
            return False
        keys, rules = list(document), own_key(document, "rules")
        if own_key(document, "categories") not in keys and rules in keys:
            document.insert(keys.index(rules), "categories", None)
        entries = list_at(document, "categories")
        for number in reversed([number for number, each in enumerate(old) if each not in new]):
            del entries[number]
        entries.extend(one_line(each.model_dump(exclude_none=True)) for each in new if each not in old)
        put(document, "categories", entries)
    return True


def _is_same_test(one: CategoryMatch, other: CategoryMatch) -> bool:
    return (one.url, fold(one.breadcrumb or "")) == (other.url, fold(other.breadcrumb or ""))
