"""Amounts of money."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.base.messages import Message
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.context import TWO_NUMBERS, may_be_two_numbers
from shopcrawl.extraction.values.model import Converted
from shopcrawl.extraction.values.numerals import NUMERAL, SPACES, groups_with_commas, open_mark, read_numeral, storable
from shopcrawl.extraction.values.vocabulary import LETTER, any_of, listed, stands_before, table

_GAP = f"[{SPACES}]"
_AMOUNT = re.compile(rf"(?<=[$£€])\.[0-9]{{2}}(?![0-9])|{NUMERAL}")
_BEFORE_QUANTITY = re.compile(rf"[0-9]+(?= [0-9]{{3}} ?{LETTER})")
_CODE_DIGITS = re.compile(r"[0-9]+ (?=[0-9])")
_NO_CENTS = rf"(?:{_GAP}?[,.]{_GAP}?|:)[-–—]{{1,2}}(?![0-9])"
_CLOSING = re.compile(_NO_CENTS)
_BARE = re.compile(rf"({NUMERAL})(?:{_NO_CENTS})?")
_CENTS = re.compile(rf"(?:(?P<mark>[.,]{_GAP}|{_GAP}[.,]{_GAP}?)|{_GAP})(?P<cents>[0-9]{{2}})(?![0-9]|[.,][0-9])")
_CENTS_AFTER_SIGN = re.compile(rf"({_GAP}?)([0-9]{{2}})(?![0-9]|[.,][0-9])")
_HAS_CENTS = re.compile(r"[.,][0-9]{1,2}\Z")
_GOES_ON = re.compile(rf"{_GAP}?[\w%]")
_NEXT_AMOUNT = re.compile(rf"({_GAP}?)({NUMERAL})")
_WORD_BEFORE = re.compile(rf"({LETTER}+){_GAP}\Z")
_LONGEST_MARK = 12
_LEAD = 40


@dataclass(frozen=True, slots=True)
class Price:
    start: int
    end: int
    amount: Decimal
    currency: str | None
    """The ISO 4217 code; None where the sign is missing or belongs to several currencies."""
    sign: str


class _Mark(NamedTuple):
    start: int
    end: int
    sign: str
    currency: str | None


def parse_amount(text: str, lang: str | None) -> Decimal | None:
    """An amount with no currency. Where the language leaves `1.299` open, the mark groups thousands."""
    bare = _BARE.fullmatch(text.strip())
    numeral = bare and read_numeral(bare[1], lang)
    return numeral.number if numeral and storable(numeral.number) is not None else None


def read_price(text: str, lang: str | None, *, typed: bool = False) -> Converted | None:
    if not (prices := find_prices(text, lang)):
        amount = parse_amount(text, lang)
        numeral = read_numeral(text, lang)
        doubt = doubts.PRICE_MARK if numeral and not numeral.certain else None
        return None if amount is None else Converted((amount,), doubt=_price_doubt(amount) or doubt)
    first = prices[0]
    doubt = _price_doubt(first.amount)
    digits = _AMOUNT.search(text, first.start)
    if digits and open_mark(digits[0]) and parse_amount(digits[0], lang) != int(first.amount):
        doubt = None if _CLOSING.match(text, digits.end()) else doubts.PRICE_MARK
    if typed and (first.start or text[first.end :].strip(".")):
        doubt = doubts.MORE_THAN_VALUE
    if stands_before(r"(?<![\w.,])[.,]", text, first.start):
        doubt = doubts.STRAY_MARK
    doubt = lead_doubt(text, first.start) or doubt
    if len({price.amount for price in prices}) > 1:
        doubt = doubts.SEVERAL_PRICES
    return Converted((first.amount,), first.currency, doubt=doubt)


def lead_doubt(text: str, start: int) -> Message | None:
    """What the text right before an amount says against it."""
    opening = max(start - _LEAD, 0)
    folded, start = fold(text[opening : start + _LEAD]), start - opening
    if stands_before(r"(?<!\S)[-−]|<<minus>> |[0-9] ?[-–] ?|[0-9] <<range>> ", folded, start):
        return doubts.DISCOUNT_OR_RANGE
    return TWO_NUMBERS if may_be_two_numbers(folded, start) else None


def _price_doubt(amount: Decimal) -> Message | None:
    return None if amount else doubts.ZERO_PRICE


def find_prices(text: str, lang: str | None) -> list[Price]:
    """The amounts that carry a currency mark or a closing `,-`, in order."""
    prices: list[Price] = []
    position = 0
    while digits := _AMOUNT.search(text, position):
        price = _price_at(text, digits, prices[-1].end if prices else 0, lang)
        if price:
            prices.append(price)
        position = price.end if price else digits.end()
    return prices


def _price_at(text: str, digits: re.Match[str], free: int, lang: str | None) -> Price | None:
    start, printed = digits.start(), digits[0]
    before = _mark_before(text, start, free, printed)
    if not before and text[start - 1 : start].isupper():
        code = _CODE_DIGITS.match(text, start, digits.end())  # DDR4 990 Kč
        rest = code and _AMOUNT.match(text, code.end())
        return _price_at(text, rest, free, lang) if rest else None
    if before and groups_with_commas(lang) and (shorter := _BEFORE_QUANTITY.match(text, start)):  # $199 250 GB
        digits, printed = shorter, shorter[0]
    cents, end = _ending(text, digits, before)
    after = _mark_after(text, end, printed)
    if after and not _belongs(text, after, before, end):
        after = None
    if not (before or after or (not cents and "," in text[digits.end() : end])):
        return None
    if after and not before and end == digits.end() and not _HAS_CENTS.search(printed):
        cents, end = _cents_after(text, after)
    marks = [mark for mark in (before, after) if mark]
    currency = next((mark.currency for mark in marks if mark.currency), None)
    sign = marks[0].sign if marks else text[digits.end() : end]
    amount = _amount(printed, cents, lang if _may_have_three_decimals(sign, currency, lang) else None)
    if amount is None:
        return None
    return Price(before.start if before else start, max(end, after.end if after else 0), amount, currency, sign)


def _may_have_three_decimals(sign: str, currency: str | None, lang: str | None) -> bool:
    """Few prices have, so 1,299 Kč and 1.299 € need no language."""
    marks = table("currencies")
    return currency in marks["three_decimals"] or (sign in marks["decimal_point"] and groups_with_commas(lang))


def _amount(printed: str, cents: str, lang: str | None) -> Decimal | None:
    numeral = read_numeral(printed, lang)
    if numeral is None or storable(numeral.number) is None:
        return None
    return numeral.number + Decimal(f"0.{cents}") if cents else numeral.number


def _ending(text: str, digits: re.Match[str], before: _Mark | None) -> tuple[str, int]:
    """The cents that markup split off, and the end of them or of a closing `,-`."""
    end = digits.end()
    if closing := _CLOSING.match(text, end):
        return "", closing.end()
    split = _CENTS.match(text, end)
    if not split or _HAS_CENTS.search(digits[0]):
        return "", end
    if _mark_after(text, split.end(), digits[0]):
        # In "size 42 99 Kč" the first number belongs to the word.
        word = _WORD_BEFORE.search(text, max(0, digits.start() - 20), digits.start())
        joined = split["mark"] or not digits[0].isdigit() or not word or fold(word[1]) in listed("before_price")
    else:
        joined = before is not None and not _GOES_ON.match(text, split.end())
    return (split["cents"], split.end()) if joined else ("", end)


def _cents_after(text: str, mark: _Mark) -> tuple[str, int]:
    """12€99"""
    split = _CENTS_AFTER_SIGN.match(text, mark.end) if mark.sign == "€" else None
    if not split or _mark_after(text, split.end(), split[2]) or (split[1] and _GOES_ON.match(text, split.end())):
        return "", mark.end
    return split[2], split.end()


def _belongs(text: str, after: _Mark, before: _Mark | None, end: int) -> bool:
    """Whether a mark closes the amount before it, rather than opening the next one."""
    following = _NEXT_AMOUNT.match(text, after.end)
    if before:
        completes = before.currency is None and after.currency is not None and after.sign.isupper()
        return not following and (completes or before.currency == after.currency)
    if not following or (_mark_after(text, following.end(), following[2]) and following[1]):
        return True
    if not following[1]:
        # In 14995$149.95, the second amount would be left with no mark.
        is_needed = _HAS_CENTS.search(following[2]) and not _mark_after(text, following.end(), following[2])
        return after.start == end and not is_needed
    has_cents = _HAS_CENTS.search(text, max(0, end - 3), end) or not text[end - 1].isdigit()
    return bool(has_cents) or not (_HAS_CENTS.search(following[2]) or _CLOSING.match(text, following.end()))


def _mark_before(text: str, start: int, free: int, printed: str) -> _Mark | None:
    last = text[max(0, start - 3) : start].rstrip(SPACES + ".")[-1:]
    if last not in _last_characters():
        return None
    return _mark(_patterns()[0].search(text, max(free, start - _LONGEST_MARK), start), printed)


def _mark_after(text: str, end: int, printed: str) -> _Mark | None:
    return _mark(_patterns()[1].match(text, end), printed)


def _mark(found: re.Match[str] | None, printed: str) -> _Mark | None:
    if not found:
        return None
    signs = [sign for sign in (found["code"], found["sign"]) if sign]
    large = signs[0] in table("currencies")["large"] and len(printed) > 3
    if len(signs) == 1 and signs[0] in table("currencies")["weak"] and printed.isdigit() and not large:
        return None
    currency = _currencies().get(signs[0]) or _currencies().get(signs[0] + signs[-1])
    return _Mark(found.start("mark"), found.end("mark"), found["mark"], currency)


@cache
def _currencies() -> dict[str, str | None]:
    marks = table("currencies")
    currencies: dict[str, str | None] = dict.fromkeys(marks["shared"]) | {code: code for code in marks["codes"]}
    for signs in (marks["signs"], *(words(lang, "values").get("currencies", {}) for lang in LANGUAGES)):
        currencies |= {sign: code for code, names in signs.items() for sign in names}
    return currencies


@cache
def _last_characters() -> frozenset[str]:
    return frozenset(sign[-1] for sign in _currencies())


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For a mark before an amount and after one."""
    codes = [*table("currencies")["codes"], *(sign[:-1] for sign in _currencies() if re.fullmatch(r"\w{2,}\$", sign))]
    sign = rf"(?:(?P<code>{any_of(codes)}){_GAP}?(?=[$€£¥]))?(?P<sign>{any_of(_currencies())})"
    # A full stop ends an abbreviation such as Rs., but after Kč or € it ends the sentence.
    dot = "(?:" + "|".join(rf"(?<={re.escape(name)})\." for name in table("currencies")["abbreviations"]) + ")?"
    before = rf"(?:(?<!{LETTER})|(?!{LETTER}))(?P<mark>{sign}{dot}){_GAP}{{0,2}}\Z"
    after = rf"{_GAP}{{0,2}}(?P<mark>{sign}(?:(?<!{LETTER})|(?<=[円元원])|(?!{LETTER})){dot})"
    return re.compile(before), re.compile(after)
