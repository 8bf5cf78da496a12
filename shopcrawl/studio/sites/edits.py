"""A site's recent changes. Their details are stored as keys, and named here in the reader's language."""

from collections.abc import Mapping
from dataclasses import replace

from shopcrawl.store.database import Database
from shopcrawl.store.studio.edits import Edit, last_edits
from shopcrawl.store.watch.alerts import Alert, Trouble
from shopcrawl.studio.words import Words


def accepted_detail(alert: Alert) -> str:
    return ": ".join(filter(None, (alert.kind, alert.parameter)))


def site_edits(database: Database, domain: str, t: Words, names: Mapping[str, str]) -> list[Edit]:
    """`names` has the name of each parameter."""
    return [replace(edit, detail=_detail(edit, t, names)) for edit in last_edits(database, domain)]


def _detail(edit: Edit, t: Words, names: Mapping[str, str]) -> str:
    if edit.action == "settings":
        return ", ".join(t.term("sites.fields", key) for key in edit.detail.split(", "))
    if edit.action in ("repair", "rules"):
        return ", ".join(names.get(key, key) for key in edit.detail.split(", "))
    kind, _, key = edit.detail.partition(": ")
    if edit.action == "accepted" and kind in list(Trouble):
        return ": ".join(filter(None, (t(f"sites.troubles.{kind}"), names.get(key, key))))
    return edit.detail
