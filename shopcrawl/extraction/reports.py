"""Results as plain data, for feeds and --json."""

from decimal import Decimal
from typing import TYPE_CHECKING, Any

from shopcrawl.base.messages import reason_of
from shopcrawl.extraction.findings import Finding, status_of

if TYPE_CHECKING:
    from shopcrawl.extraction.events import Event
    from shopcrawl.extraction.reading import ItemReading


def plain_values(values: dict[str, list[Finding]]) -> dict[str, dict[str, Any]]:
    return {
        key: plain_finding(best) | {"alternatives": [plain_finding(other) for other in others]}
        for key, (best, *others) in values.items()
    }


def plain_items(items: list["ItemReading"]) -> list[dict[str, Any]]:
    return [
        {
            "key": item.key,
            "parent": item.parent,
            "options": [list(option) for option in item.options],
            "shown": item.shown,
            "values": plain_values(item.values),
        }
        for item in items
    ]


def plain_finding(finding: Finding) -> dict[str, Any]:
    return {
        "text": finding.text,
        "numbers": [plain_number(number) for number in finding.numbers],
        "unit": finding.unit,
        "value": finding.value,
        "relevance": finding.relevance,
        "status": finding.status.value,
        "method": finding.method,
        "pdf_page": finding.pdf_page,
        "note": finding.note,
        "reason": reason_of(finding.note),
    }


def plain_events(events: list["Event"]) -> list[dict[str, Any]]:
    return list(map(plain_event, events))


def plain_event(event: "Event") -> dict[str, Any]:
    return {
        "name": event.name,
        "type": event.type,
        "start": event.start.isoformat(),
        "end": event.end and event.end.isoformat(),
        "time": event.time and f"{event.time:%H:%M}",
        "end_time": event.end_time and f"{event.end_time:%H:%M}",
        "doors": event.doors and f"{event.doors:%H:%M}",
        "repeats": event.repeats,
        "city": event.city,
        "venue": event.venue,
        "price": None if event.price is None else plain_number(event.price),
        "currency": event.currency,
        "text": event.text,
        "url": event.url,
        "relevance": event.relevance,
        "status": status_of(event.relevance).value,
        "method": event.method,
    }


def plain_number(number: Decimal) -> int | float:
    return int(number) if number == number.to_integral_value() else float(number)
