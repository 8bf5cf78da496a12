"""A source's prices, checked against those that the page shows: data may count in cents, or leave out VAT."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import product

from shopcrawl.base.messages import Message
from shopcrawl.extraction.findings import ANSWERED, DOUBTFUL, GUESSED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.price import find_price
from shopcrawl.extraction.products.price_doubts import is_on_request, printed_doubt
from shopcrawl.extraction.products.roles import Role
from shopcrawl.extraction.products.shown import CLEAR, PLAUSIBLE, is_with_vat, shown_prices, vat_rate
from shopcrawl.extraction.products.variants import notes
from shopcrawl.extraction.products.variants.model import UNCONFIRMED, Source, Variant

_CENT = Decimal("0.01")
_HIGHEST = 10**12
_CONFIRMED = 0.95


@dataclass(frozen=True)
class Calibration:
    """How a source's amounts become prices, and how far to believe them."""

    factor: Decimal
    currency: str | None
    relevance: float = _CONFIRMED
    doubt: Message | None = None

    def price_of(self, variant: Variant, method: str) -> Finding | None:
        if not variant.price or not self.factor or not 0 < variant.price < _HIGHEST:
            return None
        amount = (variant.price * self.factor).quantize(_CENT)
        amount = amount.to_integral_value() if amount % 1 == 0 else amount
        currency = variant.currency or self.currency
        text = f"{amount} {currency or ''}".strip()
        finding = Finding(text, self.relevance, method, numbers=(amount,), unit=currency, note=self.doubt)
        return finding.at_most(DOUBTFUL, variant.price_doubt) if variant.price_doubt else finding


def calibrate(page: Page, source: Source) -> Calibration:
    own = next((each for each in page.once(find_price) if each.relevance >= ANSWERED), None)
    if not any(each.price for each in source.variants) or (own is None and is_on_request(page)):
        return Calibration(Decimal(0), None)
    comparison = _Comparison(page, source, own)
    return comparison.confirmed() or comparison.without_vat() or comparison.unconfirmed()


class _Comparison:
    def __init__(self, page: Page, source: Source, own: Finding | None) -> None:
        self._page, self._source, self._own = page, source, own
        self._currency = own.unit if own else None
        self._amounts = {each.price for each in source.variants if each.price}
        self._scales = [Decimal(1), _CENT] if source.may_be_cents else [Decimal(1)]
        payable = [each for each in page.once(shown_prices) if each.is_payable and each.score >= PLAUSIBLE]
        self._printed = [each.price for each in payable if each.score >= min(payable[0].score - 1.5, CLEAR)]

    def confirmed(self) -> Calibration | None:
        """The page prints one of the amounts as its price, and not the same with VAT added."""
        currencies = {each.currency for each in self._source.variants}
        for price, scale in product(self._printed, self._scales):
            if not self._has(scale, price.amount) or (price.currency and not currencies & {None, price.currency}):
                continue
            taxed = (other.amount for other in self._printed if is_with_vat(other.amount, price.amount))
            if all(self._has(scale, amount) for amount in taxed):
                doubt = printed_doubt(self._page, price.amount)
                return Calibration(scale, price.currency or self._currency, DOUBTFUL if doubt else _CONFIRMED, doubt)
        return None

    def without_vat(self) -> Calibration | None:
        printed_net = [each.price.amount for each in self._page.once(shown_prices) if each.role is Role.NET]
        for scale in self._scales:
            net = [amount for amount in printed_net if self._has(scale, amount)]
            # With no net price in print, only the lowest is tried: among many, one fits some rate by chance.
            candidates = net or ([] if self._source.method == "page" else [min(self._amounts) * scale])
            rates = {vat_rate(price.amount, amount) for price in self._printed[:1] for amount in candidates} - {None}
            if len(rates) == 1 and (rate := rates.pop()):
                return Calibration(scale * rate, self._currency, DOUBTFUL, notes.PRICE_VAT_ADDED)
            if net:
                return Calibration(scale, self._currency, GUESSED, notes.PRICE_NET)
        return None

    def unconfirmed(self) -> Calibration:
        if self._source.method == "page":
            doubt = printed_doubt(self._page, min(self._amounts))
            return Calibration(Decimal(1), self._currency, DOUBTFUL if doubt else 0.93, doubt)
        old = [each.price.amount for each in self._page.once(shown_prices) if each.role is Role.OLD]
        for scale in self._scales:
            if self._printed and any(self._has(scale, amount) for amount in old):
                return Calibration(scale, self._currency, GUESSED, notes.PRICE_BEFORE_SALE)
            if self._own and self._has(scale, self._own.numbers[0]):
                return Calibration(scale, self._currency, UNCONFIRMED, notes.PRICE_UNCONFIRMED)
        if self._source.may_be_cents:
            return Calibration(Decimal(1), self._currency, 0.6, notes.PRICE_MAY_BE_CENTS)
        return Calibration(Decimal(1), None if self._printed else self._currency, DOUBTFUL, notes.PRICE_UNCONFIRMED)

    def _has(self, scale: Decimal, printed: Decimal) -> bool:
        """Whether a printed price is among the amounts. The page may round them to whole units."""
        slack = Decimal("0.5") if printed % 1 == 0 and printed >= 100 else Decimal("0.005")
        return any(abs(amount * scale - printed) <= slack for amount in self._amounts)
