"""The ledger's entries as people and programs read them."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message, reason_of
from shopcrawl.shop.undoing.files import obstacle
from shopcrawl.shop.undoing.undo import needs_manager
from shopcrawl.store.answers import Answer, load_answers
from shopcrawl.store.ledger.entries import Entry, Kind, load_entries
from shopcrawl.store.models import answers
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.matches import Candidate, load_candidates


@dataclass(frozen=True)
class Listed:
    entry: Entry
    product: Candidate | None = None
    answer: Answer | None = None
    """While it is in force."""

    @property
    def id(self) -> str:
        return f"d{self.entry.id}"

    @property
    def obstacle(self) -> Message | None:
        return obstacle(self.entry)

    @property
    def needs_manager(self) -> bool:
        return needs_manager(self.entry)

    @property
    def adds_site(self) -> bool:
        """Undoing it deletes what has been downloaded from the site."""
        return any(each.path.startswith("rules/") and not each.before for each in self.entry.files)

    def plain(self) -> dict[str, Any]:
        entry, note = self.entry, self.obstacle
        about = {"code": self.product and self.product.code, "name": self.product and self.product.name}
        about |= {"site": entry.domain or None, "url": entry.url, "parameter": entry.parameter, "text": entry.text}
        made = {"by": entry.made_by, "at": entry.made_at, "undone_by": entry.undone_by, "undone_at": entry.undone_at}
        more = {"files": [each.path for each in entry.files], "note": note, "reason": reason_of(note)}
        return {"id": self.id, "kind": entry.kind, "action": entry.action, **about, **made, **more}


def list_decisions(
    connection: sa.Connection, *conditions: sa.ColumnElement[bool], offset: int = 0, most: int | None = None
) -> list[Listed]:
    entries = load_entries(connection, *conditions, offset=offset, most=most)
    products = load_candidates(connection, {each.product_id for each in entries if each.product_id})
    refs = {each.id: each.ref or 0 for each in entries if each.kind == Kind.ANSWER}
    given = {each.id: each for ids in chunks(refs.values()) for each in load_answers(connection, answers.c.id.in_(ids))}
    return [Listed(each, products.get(each.product_id or 0), given.get(refs.get(each.id, 0))) for each in entries]
