"""An entry's text in names. Edits store keys, so that each reader gets their own language."""

from collections.abc import Mapping

from shopcrawl.store.ledger.entries import Entry, Kind
from shopcrawl.store.studio.edits import SITE_REMOVED
from shopcrawl.studio.products.wording import Wording


def detail_of(entry: Entry, say: Wording, retired: Mapping[str, str]) -> str:
    """`retired` has the names of what has left the catalog."""
    text = entry.text or ""
    if entry.kind == Kind.MATCH or entry.action == SITE_REMOVED:
        return ""
    if entry.kind not in (Kind.EDIT, Kind.CHANGE):
        return say.answers(text.split(" | "), entry.parameter)
    return ", ".join(_named(part, entry.action, say, retired) for part in text.split(", ") if part)


def _named(key: str, action: str, say: Wording, retired: Mapping[str, str]) -> str:
    if action == "suggestions":
        key = key.rpartition(" → ")[2]
    if key in retired:
        return retired[key]
    if action == "settings":
        return say.t.term("sites.fields", key)
    if action.startswith("categor") or key not in say.catalog.parameter_keys:
        return say.category(key)
    return say.name(key)
