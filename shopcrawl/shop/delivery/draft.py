"""A delivery that has been worked out, but neither made nor held back yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from shopcrawl.base.messages import Message, as_message
from shopcrawl.shop.delivery.changes import Changes
from shopcrawl.store.database import Database
from shopcrawl.store.deliveries.editions import Edition, Part, edition_of, read_part
from shopcrawl.store.shop.bulk import snapshot

_MOST_WARNINGS = 50


@dataclass
class Draft:
    name: str
    alarm: Message | None
    """Why it is unusual."""
    facts: dict[str, Any]
    contents: dict[Part, bytes] = field(default_factory=dict)

    @classmethod
    def of(cls, name: str, changes: Changes, percent: float, warnings: Sequence[str], **facts: Any) -> "Draft":
        kept = [(text, as_message(text).reason()) for text in warnings[:_MOST_WARNINGS]]
        facts |= changes.counts | {"warnings": kept}
        return cls(name, changes.alarm(percent), facts, {Part.CHANGES: changes.lines.packed()})


def warnings_of(facts: dict[str, Any]) -> list[Message]:
    return [Message.restore(*each) for each in facts.get("warnings", ())]


def last_good(database: Database, name: str) -> tuple[Edition | None, bytes]:
    """With its values."""
    with snapshot(database) as connection:
        edition = edition_of(connection, name)
        return edition, read_part(connection, edition, Part.VALUES)
