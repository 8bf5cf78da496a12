"""Which addresses are one page by their canonical links. Pages are rows of the table, keyed by `digest`."""

from typing import Any

PageRow = dict[str, Any]


def join_canonicals(group: dict[str, PageRow]) -> None:
    """Points each page's `joined_to` at the page that stands for it. `group` must hold all pages of its identities."""
    links = {key: _target(page, group) for key, page in group.items() if not page["redirected_to"]}
    ends: dict[str, str] = {}
    # In a fixed order, so that the same page of a cycle stays in the view after every batch.
    for start in sorted(links):
        path: dict[str, None] = {}
        at = start
        while at not in ends and at not in path:
            path[at] = None
            at = links[at] or at
        ends |= dict.fromkeys(path, ends.get(at, at))
    for key, end in ends.items():
        group[key]["joined_to"] = None if end == key else end


def _target(page: PageRow, group: dict[str, PageRow]) -> str | None:
    target = group.get(page["canonical"])
    if target and target["redirected_to"]:
        target = group.get(target["redirected_to"])
    if target and target["gone_at"] and not page["gone_at"]:
        return None
    if not target or target["redirected_to"] or not page["identity"] or page["identity"] != target["identity"]:
        return None
    key: str = target["digest"]
    return key
