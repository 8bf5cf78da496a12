"""What doubts have in common, so that one question can stand for many of them.

Doubts with one *cause* make a question. Within it, those of one *form* look alike, and one answer may cover them.
"""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import JOINED, Message, as_message
from shopcrawl.extraction.values import ValueType, find_quantities
from shopcrawl.extraction.values.amounts import Amount
from shopcrawl.extraction.values.scaling import rescale
from shopcrawl.extraction.values.units import plain, whole_unit

SPELLING = "spelling"
"""The argument of a reason that quotes a word which is none of a parameter's choices."""
ONCE = "!"
"""Starts a cause that is something that has happened, such as a jump, so that no answer stands for the next time."""
ANY_SITE = "*"
"""Starts that of a spelling, which means the same on every site."""
RIVALS = "?"
"""Starts that of a label that fits several parameters, which is one question for all of them."""
UNSORTED = ""
"""The cause of a doubt that an earlier release has stored."""
_CAUSAL = ("label", "section", "keys", SPELLING)
"""The arguments that say why there is a doubt. The others quote the value, and differ from page to page."""
_NAMED = (ValueType.CHOICE, ValueType.BOOLEAN, ValueType.AVAILABILITY)
_NUMERAL = re.compile(r"[0-9]+(?:[., \xa0][0-9]+)*")
_DIGITS = re.compile(r"[0-9]+(?:[.,][0-9]+)*|[¼-¾⅐-⅞]")
_THOUSANDS = re.compile(r"[0-9]{1,3}([.,])[0-9]{3}")
_QUOTED = re.compile(r"'.*'|[0-9]+")
_LIST = re.compile(r"[/;+|&]|, ")
_ROUNDING, _FAR, _LONG_TEXT = 0.05, 3, 25


class Said(NamedTuple):
    """One reading that a person could choose."""

    text: str
    label: str | None
    numbers: Sequence[float]
    unit: str | None
    value: str | None


class Likeness(NamedTuple):
    """The columns by which doubts are grouped."""

    cause: str | None = None
    form: str | None = None
    takeable: str | None = None
    """The numbers of the options that lose nothing, as digits. An answer to many may take only those."""


def cause_of(note: str | None, *rest: object, once: bool = False) -> str:
    """Of several reasons the first is the cause."""
    reason = as_message(note or "")
    while reason.code == JOINED:
        reason = as_message(reason.arguments["0"])
    mark = ONCE if once else ANY_SITE if spelling_in(reason) else RIVALS if "keys" in reason.arguments else ""
    return (mark + _digest(_code(reason), list(_causal(reason)), rest))[:32]


def spelling_in(note: str | None) -> str | None:
    return next((str(each.arguments[SPELLING]) for each in _parts(note) if SPELLING in each.arguments), None)


def form_of(note: str | None, kind: str | None, readings: Sequence[Said], *rest: object) -> str:
    """Equal where the reasons, labels, words and units are, and where the readings compare alike."""
    reasons = [(_code(each), list(_causal(each))) for each in _parts(note)]
    shapes = [(_shape(each, kind), fold(each.label or ""), _compared(each, readings[0])) for each in readings]
    return _digest(reasons, shapes, rest)


def whole_options(options: Sequence[Said], kind: str | None, language: str | None, rivals: Sequence[Said] = ()) -> str:
    """Gives `Likeness.takeable`. A reading loses something if its text, or a rival, says the same and more."""
    return "".join(
        str(number)
        for number, each in enumerate(options[:9], 1)
        if not _drops_part(each, kind, language) and not any(_is_part(each, other) for other in (*options, *rivals))
    )


def dropped(text: str, value: str) -> int:
    """How many members of a printed list its value lacks."""
    return len(_LIST.findall(text)) - len(_LIST.findall(value))


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:32]


def _parts(note: str | None) -> Iterator[Message]:
    yield (reason := as_message(note or ""))
    for argument in reason.arguments.values():
        if isinstance(argument, Message) and argument.code:
            yield from _parts(argument)


def _code(reason: Message) -> str:
    return reason.code or _QUOTED.sub("", reason)


def _causal(reason: Message) -> Iterator[str]:
    return (fold(str(each.arguments[name])) for each in _parts(reason) for name in _CAUSAL if name in each.arguments)


def _shape(said: Said, kind: str | None) -> object:
    if said.numbers:
        return _NUMERAL.sub(_masked, "".join(fold(said.text).split())), len(set(said.numbers)), said.unit
    if kind in _NAMED:
        return _NUMERAL.sub("9", fold(said.text)), said.value
    # Names and codes differ by nature, so only their build can be alike.
    words = len(said.text.split())
    return (
        words > 1,
        words > _LONG_TEXT,
        words == 1 and said.text.isdigit(),
        words < 4 and bool(_LIST.search(said.text)),
    )


def _masked(numeral: re.Match[str]) -> str:
    """`1.250` keeps its mark, which may be decimal or may group thousands."""
    found = _THOUSANDS.fullmatch(numeral[0])
    return f"9{found[1]}999" if found else "9" if re.search("[1-9]", numeral[0]) else "0"


def _compared(said: Said, first: Said) -> object:
    if not said.numbers or not first.numbers:
        return None
    one, other = max(said.numbers), max(first.numbers)
    return _is_near(one, other) or (one > other, max(one, other) >= _FAR * min(one, other))


def _is_near(one: float, other: float) -> bool:
    return abs(one - other) <= _ROUNDING * max(abs(one), abs(other))


def _is_part(said: Said, other: Said) -> bool:
    """As `5 mm` is of `5–20 mm`."""
    is_within = all(any(_is_near(own, each) for each in other.numbers) for own in said.numbers)
    return 0 < len(set(said.numbers)) < len(set(other.numbers)) and is_within


def _drops_part(said: Said, kind: str | None, language: str | None) -> bool:
    if not said.numbers:
        return kind in _NAMED and (
            said.value is None or (kind == ValueType.CHOICE and dropped(said.text, said.value) > 0)
        )
    if len(_DIGITS.findall(said.text)) <= len(set(said.numbers)):
        return False
    amounts = [amount for each in find_quantities(said.text, language) for amount in each.amounts]
    return not all(_is_kept(each, said, is_only=len(amounts) == 1) for each in amounts)


def _is_kept(amount: Amount, said: Said, *, is_only: bool) -> bool:
    """Whether a printed number is among those read, perhaps in another unit, or plainly measures something else."""
    if amount.slashed and len(set(amount.slashed)) > len(set(said.numbers)):
        return False
    number, target = amount.number, whole_unit(plain(said.unit), None) if said.unit else None
    if amount.unit and target:
        if amount.dimension != target.dimension:
            return True
        number = rescale(number, amount.unit, target)
    return is_only or any(_is_near(float(number), each) for each in said.numbers)
