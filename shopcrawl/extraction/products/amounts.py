"""The amounts of money that a page prints near its subject, however its tags cut them up."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import islice

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.marks import class_names, marks
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.values import Price, find_prices, parse_amount
from shopcrawl.extraction.values.vocabulary import table

PRICE_NAME = class_names(r"price|\bprc", "price")
_MOST_AMOUNTS = 50
_LONGEST_AMOUNT = 18
_BY_THE_NAME = 150
_ENDS_IN_CURRENCY = re.compile(r"[0-9] ?[^\W\d]{2,3}\Z")
_CENTS = re.compile(r"[0-9]{2}(?![0-9]|[.,][0-9]| ?%| [^\W\d]{4})")
_THOUSANDS = re.compile(r"[0-9]{3}(?![0-9])")
_HAS_CENTS = re.compile(r"[.,][0-9]{2}\Z")
_RATING = re.compile(r"[0-5][.,][0-9]{2}")
_LINE_BREAK = re.compile(r"(?<=[0-9$€£,.])\n(?=[^\n]{1,4}$)|(?<=^[$€£])\n", re.MULTILINE)
_NUMBER = re.compile(r"(?<![0-9])[0-9][0-9 .,]{0,14}")


def printed_amounts(page: Page) -> list[Price]:
    """The amounts nearest to the name, in page order. Get them with `page.once(printed_amounts)`."""
    subject = page.once(Subject)
    prices = amounts_within(page, subject.start, subject.end)
    taken = {offset for price in prices for offset in range(price.start, price.end)}
    prices += [price for price in _bare(page, subject) if price.start not in taken]
    nearest = sorted(prices, key=lambda price: subject.distance(price.start))[:_MOST_AMOUNTS]
    return sorted(nearest, key=lambda price: price.start)


def amounts_within(page: Page, start: int, end: int) -> list[Price]:
    """The amounts with a currency in a span of the visible text, with their offsets in that text."""
    text, added = _mended(page, start, end)

    def original(offset: int) -> int:
        return start + offset - bisect_left(added, offset)

    found = find_prices(text, page.language)
    return [replace(price, start=original(price.start), end=original(price.end)) for price in found]


def is_named_price(node: Node, levels: int = 3) -> bool:
    return any(PRICE_NAME.search(marks(each)) for each in islice(node.lineage(), levels) if each.end - each.start < 300)


def _mended(page: Page, start: int, end: int) -> tuple[str, list[int]]:
    """A span's text with separators where only a tag parts a number from its neighbour, and where they were added."""
    visible = page.visible
    text = _LINE_BREAK.sub(lambda found: _joint(page, start + found.start()), visible.text[start:end])
    pieces: list[str] = []
    added: list[int] = []
    done = 0
    for number in range(max(bisect_right(visible.run_starts, start), 1), bisect_left(visible.run_starts, end)):
        offset = visible.run_starts[number] - start
        if not text[offset].isdigit() and not _ENDS_IN_CURRENCY.search(text, max(offset - 5, 0), offset):
            continue
        before = text[max(visible.run_starts[number - 1] - start, 0) : offset]
        owner = visible.run_owners[number]
        if mark := _parting(before, text[offset : offset + 12], owner, page.once(Subject)):
            spaced = before.endswith(" ")
            pieces += [text[done : offset - spaced], mark]
            added += [] if spaced else [offset + len(added)]
            done = offset
    return "".join([*pieces, text[done:]]), added


def _parting(before: str, after: str, owner: Node, subject: Subject) -> str:
    """The separator that a tag between two texts stands for: a space, a decimal comma, a line break or nothing."""
    if before[-1:].isalpha():
        return " " if after[0].isalnum() else ""
    if before.endswith((",-", ",–")):
        return " "  # The dash closes a price, and is no minus of the next one.
    if not after[0].isdigit() or not before.removesuffix(" ")[-1:].isdigit():
        return ""
    if owner.parent and subject.is_hidden(owner) and not subject.is_hidden(owner.parent):
        return "\n"  # A hidden number is no part of the one before it.
    if _CENTS.match(after) and not _HAS_CENTS.search(before.rstrip()) and (owner.tag == "sup" or before[-1] != " "):
        return ","
    # "1" and "299 Kč" are one number; "Skladem 5" and "299 Kč" are two.
    continues = _THOUSANDS.match(after) and not any(map(str.isalpha, before))
    return "" if continues or (before[-1] == " " and _CENTS.match(after)) else "\n"


def _joint(page: Page, offset: int) -> str:
    """A space for a line break inside one price, whose units, cents and currency may each be a block."""
    node = page.visible.holder(offset - 1, offset + 2)
    return " " if node.end - node.start <= _LONGEST_AMOUNT and is_named_price(node, 2) else "\n"


def _bare(page: Page, subject: Subject) -> Iterator[Price]:
    """Numbers that stand like prices, whose currency is an icon, a style, pence or a word that we do not know."""
    visible, hundredths = page.visible, table("currencies")["hundredths"]
    first = bisect_left(visible.run_starts, subject.start)
    for number in range(first, bisect_left(visible.run_starts, subject.end)):
        start, node = visible.run_starts[number], visible.run_owners[number]
        if (
            start == node.start
            and node.end - start <= _LONGEST_AMOUNT
            and (found := _NUMBER.match(visible.text, start, node.end))
        ):
            rest = visible.text[found.end() : node.end]
            digits = found[0].rstrip(" .,")
            if rest in hundredths and len(digits) <= 2 and is_named_price(node):
                yield Price(start, node.end, Decimal(digits) / 100, hundredths[rest] or None, rest)
            elif _is_bare(subject, node, digits, rest) and (amount := parse_amount(digits, page.language)):
                yield Price(start, start + len(digits), amount, None, "")


def _is_bare(subject: Subject, node: Node, digits: str, rest: str) -> bool:
    if len(digits) < 2 or len(rest) > 4:
        return False
    if rest:
        return rest.rstrip(".").isalpha() and is_named_price(node, 1)
    has_cents = bool(_HAS_CENTS.search(digits)) and not _RATING.fullmatch(digits)
    return is_named_price(node, 2) or (has_cents and subject.distance(node.start) < _BY_THE_NAME)
