"""What a printed amount is: the price, or an old one, a net one, an instalment and so on."""

import re
from enum import ReprEnum
from functools import lru_cache
from itertools import islice
from typing import Self

from shopcrawl.base.locales import folded_words
from shopcrawl.base.locales.patterns import any_of
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.page import Node
from shopcrawl.extraction.page.marks import class_names, marks
from shopcrawl.extraction.products.phrases import pattern


class Role(Message, ReprEnum):
    """Each is a message that ends the sentence "The amount is ..."."""

    def __new__(cls, text: Message) -> Self:
        role = str.__new__(cls, text)
        role._value_, role.code, role.arguments = text, text.code, text.arguments
        return role

    OLD = message("amount.old", "an earlier or recommended price")
    SAVING = message("amount.saving", "a discount")
    NET = message("amount.net", "without VAT")
    CONDITIONAL = message("amount.conditional", "not for everyone")
    INSTALMENT = message("amount.instalment", "an instalment")
    UNIT = message("amount.unit", "a price for a unit of measure")
    FEE = message("amount.fee", "a charge or a limit")
    FOREIGN = message("amount.foreign", "another product's")
    CONVERTED = message("amount.converted", "the price in another currency")
    # These are the price unless a better one stands by.
    REGULAR = message("amount.regular", "possibly an earlier price")
    PIECE = message("amount.piece", "for one piece")
    FROM = message("amount.from", "the lowest of several prices")


TENTATIVE = frozenset({Role.REGULAR, Role.PIECE, Role.FROM})
_MEASURE = r"(?:[0-9]+(?:[.,][0-9]+)? ?)?<<measures>>"
_BEFORE = {
    Role.OLD: "<<old_before>>",
    Role.INSTALMENT: r"<<instalment_before>>|\b[0-9]{1,2} ?[x×] ?\Z",
    Role.CONDITIONAL: r"<<conditional_before>>|<<from_before>> (?:[2-9]|[0-9]{2,}) ?<<pieces>>",
    Role.UNIT: rf"<<unit_before>>|(?:<<per>> |/ ?){_MEASURE}|{_MEASURE} ?=|\b(?:1|100) ?<<measures>> ?(?::|<<per>>)",
    Role.NET: "<<net_before>>",
    Role.FEE: r"<<fee_before>>|\+ ?\Z",
    Role.SAVING: r"<<saving_before>>|(?<![0-9a-z])[-−]\Z",
    Role.REGULAR: "<<regular_before>>",
    Role.FROM: r"<<from_before>>:? ?\Z",
}
_AFTER = {
    Role.INSTALMENT: r"<<instalment_after>>|[x×] ?[0-9]{1,2}\b",
    Role.UNIT: rf"(?:<<gross>> ?)?(?:<<per>> |/ ?){_MEASURE}",
    Role.CONDITIONAL: "<<conditional_after>>",
    Role.NET: r"(?:<<pieces>>\.? \(?)?<<net_after>>",
    Role.OLD: "<<old_after>>",
    Role.SAVING: r"<<saving_after>>(?! ?-?[0-9])",
    Role.FEE: "<<fee_after>>",
    Role.PIECE: r"(?:<<per>> |/ ?)(?:1 ?)?<<pieces>>",
}
_WITHOUT, _TAX = (any_of(folded_words("classes", key)) for key in ("without", "tax"))
_NAMES = {
    Role.REGULAR: r"\b(?:old|was|regular|standard|original|orig|before|previous|former|compare|list|rrp|msrp|"
    r"<<classes.regular_price>>|oldprice|listprice|priceold)\b",
    Role.NET: rf"\b(?:(?:without|excl?|excluding|no|ex|{_WITHOUT}) ?(?:vat|tax|{_TAX})|"
    r"net|<<classes.net_price>>|price tax|(?:vat|tax) excl\w*)\b",
    Role.SAVING: r"\b(?:save|saved|savings?|yousave|<<classes.saving>>|discount (?:amount|value|difference))\b",
    Role.UNIT: r"\b(?:unit price|price (?:per )?unit|per unit|price measure|measure unit|ppu|<<classes.unit_price>>)\b",
    Role.INSTALMENT: r"\b(?:install?ments?|monthly|financ\w+|<<classes.instalment>>|leasing|klarna|afterpay)\b",
    Role.CONDITIONAL: r"\b(?:members?|club|loyalty|coupon|voucher|tier)\b",
    Role.FEE: r"\b(?:shipping|delivery|<<classes.fee>>|warranty|insurance|fee|surcharge|recycling|ecotax)\b",
}
_STRUCK_NAME = class_names("strike|line-?through|crossed|old[-_]*price|price[-_]*old(?!-)|was[-_]*price", "struck")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|[-_]+")
_STATE = re.compile(r"\S*\b(?:has|with|show|free)[-_]\S*")


def is_struck(node: Node) -> bool:
    """Whether a text is crossed out, by a tag, an inline style or a class that says so."""
    return any(
        each.tag in ("s", "del", "strike")
        or "line-through" in each.get("style")
        or (each.end - each.start <= node.end - node.start + 25 and _STRUCK_NAME.search(each.get("class")))
        for each in islice(node.lineage(), 5)
    )


def role_by_words(before: str, after: str) -> Role | None:
    """What the folded words before and after an amount say that it is; None for a plain price."""
    if pattern(r"<<free>>.{0,30}<<from_before>>:? ?\Z").search(before):
        return Role.FEE
    label, after = _label(before), pattern(r"(?<= )[0-9]{1,2} ?% ?(?=<<tax>>)").sub("", after)
    roles = [role for role, template in _BEFORE.items() if label and pattern(template).search(label)]
    roles += [
        role for role, template in _AFTER.items() if after and pattern(rf"[ (*]*(?:/ ?)??(?:{template})").match(after)
    ]
    if pattern(r"\W*<<tax>>[^a-z]*").fullmatch(label):
        return Role.FEE
    return min(roles, key=lambda role: role in TENTATIVE, default=None)


def role_by_names(nodes: list[Node]) -> Role | None:
    """What the classes of the elements around one amount say that it is; None for a plain price."""
    return _named_role(" ".join(map(marks, nodes)))


@lru_cache(maxsize=256)
def _named_role(names: str) -> Role | None:
    names = _WORD_START.sub(" ", _STATE.sub("", names)).lower()
    roles = (role for role, template in _NAMES.items() if pattern(template).search(names))
    return min(roles, key=lambda role: role in TENTATIVE, default=None)


def _label(before: str) -> str:
    """The words before an amount that are about it: not a discount in percent, nor what precedes "now"."""
    label = pattern(r"<<saving_before>>:? ?[-−–]? ?[0-9]+ ?%|% <<saving_before>>").sub("", before)
    current = list(pattern("<<current>>").finditer(label))
    if current and not pattern("<<conditional_before>>").search(label[: current[-1].start()]):
        return label[current[-1].end() :]
    return label
