"""Stock phrases and schema.org availability names."""

import re
from collections.abc import Iterator
from functools import cache

from shopcrawl.base.messages import message
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.model import Converted
from shopcrawl.extraction.values.quantities import find_quantities
from shopcrawl.extraction.values.vocabulary import any_of, listed, pattern, stands_before
from shopcrawl.extraction.values.wording import simplified

_SCHEMA_NAMES = {
    "InStock": ("instock", "limitedavailability", "onlineonly", "instoreonly"),
    "OutOfStock": ("outofstock", "soldout", "discontinued", "oos", "reserved"),
    "PreOrder": ("preorder", "presale"),
    "BackOrder": ("backorder", "madetoorder", "onbackorder"),
}
_NEGATED = r"<<negations>>(?: \w+){0,2} |(?<![0-9.,])0 (?:\w+\.? )?"
_NONE_LEFT = r"[ :(]{1,3}(?:0(?![0-9]|[.,][0-9])|<<no>>\)?\Z)"
_LATER = r":? <<later>> (?:<<qualifiers>>\.? )?(?=[0-9])"
_HEDGED = r"<<hedges>>(?: \w+){0,2} <<InStock>>|<<InStock>>:? (?:<<not_yet>>|[0-9]{1,2}\. ?[0-9]{1,2}\.)"
HEDGED = message("value.hedged_stock", "The words around the phrase say that the goods may not be there now.")
_DATE = re.compile(r"[0-9]{1,2}[./]|[0-9]{4}-")


def read_availability(text: str) -> str | None:
    """InStock, OutOfStock, PreOrder or BackOrder; the first one where the text names several."""
    return next(_statuses(text), None)


def read_stock(text: str) -> Converted | None:
    statuses = list(dict.fromkeys(_statuses(text)))
    if not statuses:
        return None
    if len(statuses) > 1:
        return Converted(value=statuses[0], doubt=doubts.SEVERAL_STOCK_STATES)
    return Converted(value=statuses[0], doubt=HEDGED if statuses[0] == "InStock" and is_hedged(text) else None)


def is_hedged(text: str) -> bool:
    """As in `usually in stock`, `in stock next week`, or with a day after the phrase."""
    return pattern(_HEDGED).search(simplified(text)) is not None


def _statuses(text: str) -> Iterator[str]:
    folded = simplified(text).replace("_", " ")
    name = re.sub("[ -]", "", re.sub(r"\A(?:https?://)?(?:www\.)?schema(?:\.org/|:)", "", folded))
    if named := [status for status, names in _SCHEMA_NAMES.items() if name in names]:
        yield from named
        return
    statuses, phrase = _phrases()
    for found in phrase.finditer(folded):
        status = statuses[found[0]]
        if status == "OutOfStock":
            # Almost sold out is still on sale.
            yield "InStock" if stands_before("<<almost>> ", folded, found.start()) else status
        elif stands_before(_NEGATED, folded, found.start()) or pattern(_NONE_LEFT).match(folded, found.end()):
            yield "OutOfStock"
        else:
            yield "BackOrder" if status == "InStock" and _later(folded, found.end()) else status


def _later(folded: str, position: int) -> bool:
    """`in stock in 3 days` is later, `in stock in 3 stores` is now."""
    if not (lead := pattern(_LATER).match(folded, position)):
        return False
    when = folded[lead.end() : lead.end() + 30]
    in_time = any(each.dimension == "time" for each in find_quantities(when, None)[:1])
    return in_time or bool(_DATE.match(when) or pattern("<<working_days>>").search(when))


@cache
def _phrases() -> tuple[dict[str, str], re.Pattern[str]]:
    statuses = {phrase: status for status in _SCHEMA_NAMES for phrase in listed(status)}
    return statuses, re.compile(rf"\b{any_of(statuses)}(?![^\W\d])")
