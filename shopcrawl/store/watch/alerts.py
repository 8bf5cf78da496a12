"""An alert is open from the check that raises it to the first one that does not."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message, reason_of
from shopcrawl.store.reasons import note_in, with_reasons
from shopcrawl.store.watch.tables import alerts

# A webhook that is set up later should not get last year's closed alerts.
_CLOSED_IS_NEWS = timedelta(days=7)


class Trouble(StrEnum):
    FAILED = "failed"
    BLOCKED = "blocked"
    OVERDUE = "overdue"
    FILE = "file"
    SHRANK = "shrank"
    FILL = "fill"
    SUSPECT = "suspect"
    EMPTY = "empty"
    PRICE_DROP = "price_drop"
    PRICE_FILE = "price_file"
    HELD = "held"


@dataclass(frozen=True)
class Alert:
    domain: str
    kind: str
    message: Message
    parameter: str | None = None
    url: str | None = None
    """An example page."""
    id: int | None = None
    raised_at: datetime | None = None
    closed_at: datetime | None = None

    def __str__(self) -> str:
        line = ": ".join(filter(None, (self.domain, self.parameter, self.message)))
        return " ".join(f"{line} (see {self.url})".split() if self.url else line.split())

    def plain(self) -> dict[str, Any]:
        """As JSON data."""
        data = {name: field.isoformat() if isinstance(field, datetime) else field for name, field in vars(self).items()}
        return data | {"reason": reason_of(self.message)}


def open_alerts(connection: sa.Connection, domain: str) -> list[Alert]:
    return _select(connection, (alerts.c.domain == domain) & alerts.c.closed_at.is_(None))


def all_open_alerts(connection: sa.Connection) -> list[Alert]:
    return _select(connection, alerts.c.closed_at.is_(None))


def replace_alerts(connection: sa.Connection, domain: str, kinds: Collection[str], found: Iterable[Alert]) -> None:
    """Makes `found` the open alerts of these kinds. One that is open already is reworded, and not sent again."""
    before = {(each.kind, each.parameter): each for each in open_alerts(connection, domain) if each.kind in kinds}
    for alert in found:
        if old := before.pop((alert.kind, alert.parameter), None):
            connection.execute(sa.update(alerts).where(alerts.c.id == old.id).values(_words(alert)))
        else:
            add_alert(connection, replace(alert, domain=domain))
    close_alerts(connection, before.values())


def add_alert(connection: sa.Connection, alert: Alert) -> None:
    key = {"domain": alert.domain, "kind": str(alert.kind), "parameter": alert.parameter}
    connection.execute(sa.insert(alerts).values(**key, **_words(alert), raised_at=datetime.now(UTC)))


def close_alerts(connection: sa.Connection, closed: Iterable[Alert]) -> None:
    _stamp(connection, closed, "closed_at")


def unsent_alerts(connection: sa.Connection, domain: str) -> list[Alert]:
    news = alerts.c.closed_at.is_(None) | (alerts.c.closed_at > datetime.now(UTC) - _CLOSED_IS_NEWS)
    return _select(connection, (alerts.c.domain == domain) & alerts.c.sent_at.is_(None) & news)


def mark_sent(connection: sa.Connection, sent: Iterable[Alert]) -> None:
    _stamp(connection, sent, "sent_at")


def _words(alert: Alert) -> dict[str, Any]:
    return with_reasons({"message": alert.message, "url": alert.url})


def _select(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[Alert]:
    rows = connection.execute(sa.select(alerts).where(condition).order_by(alerts.c.id)).mappings()
    return list(map(_alert, rows))


def _alert(row: sa.RowMapping) -> Alert:
    cells: dict[str, Any] = {field.name: row[field.name] for field in fields(Alert)}
    cells["message"] = note_in(row, "message")
    return Alert(**cells)


def _stamp(connection: sa.Connection, stamped: Iterable[Alert], column: str) -> None:
    if ids := [alert.id for alert in stamped]:
        connection.execute(sa.update(alerts).where(alerts.c.id.in_(ids)).values({column: datetime.now(UTC)}))
