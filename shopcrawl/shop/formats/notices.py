"""Pieces that the messages of imports and exports share."""

from collections.abc import Sequence

from shopcrawl.base.messages import Message, joined, message, plural


def at_row(number: int) -> Message:
    return message("import.row", "row {number}", number=number)


def at_line(number: int) -> Message:
    return message("import.line", "line {number}", number=number)


def placed(place: str | None, cause: Message) -> Message:
    """`row 12: the cause`."""
    return joined([place, cause], ": ")


def left_blank(place: str | None, cause: Message) -> Message:
    return placed(place, message("import.left_blank", "left blank: {cause}", cause=cause))


def retype(cause: Message) -> Message:
    """Adds the remedy for a cell that a spreadsheet has changed."""
    return message("import.retype", "{cause}; format the column as text and enter it again", cause=cause)


def grouped(number: int) -> Message:
    """1,000,000, with the reader's mark between the thousands."""
    return joined(f"{number:,}".split(","), message("import.thousands_mark", ","))


def listed(first: Sequence[str], total: int) -> Message:
    """`a, b and 3 more`, of the first few of a total."""
    names = joined(first, ", ")
    if total <= len(first):
        return names
    return plural("export.and_more", "{names} and {n} more", "{names} and {n} more", n=total - len(first), names=names)


def of_product(name: str, code: str | None) -> Message:
    return message("export.of_product", "{name} of {code}", name=name, code=code)
