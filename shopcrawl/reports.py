"""Results as plain data, for feeds and --json."""

from decimal import Decimal
from typing import Any

from shopcrawl.reading import Finding


def plain_values(values: dict[str, list[Finding]]) -> dict[str, dict[str, Any]]:
    return {
        key: plain_finding(best) | {"alternatives": [plain_finding(other) for other in others]}
        for key, (best, *others) in values.items()
    }


def plain_finding(finding: Finding) -> dict[str, Any]:
    return {
        "text": finding.text,
        "numbers": [plain_number(number) for number in finding.numbers],
        "unit": finding.unit,
        "value": finding.value,
        "relevance": finding.relevance,
        "status": finding.status.value,
        "method": finding.method,
        "note": finding.note,
    }


def plain_number(number: Decimal) -> int | float:
    return int(number) if number == number.to_integral_value() else float(number)
