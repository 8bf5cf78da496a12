"""The prices that the markup claims for the page's product, and where the page prints each."""

from dataclasses import dataclass, field
from decimal import Decimal

from shopcrawl.base.messages import Message
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.shown import Shown, shown_prices

_MOST_CLAIMS = 6


@dataclass
class Claim:
    readings: tuple[Decimal, ...]
    currency: str | None
    doubt: Message | None
    kinds: list[str] = field(default_factory=list)
    """`schema` for each of JSON-LD and microdata that gives it, and `meta` for Open Graph."""
    prints: list[Shown] = field(default_factory=list)
    """The likeliest to be the price first."""

    @property
    def amount(self) -> Decimal:
        """With nothing to confirm it, 1.290 is read as thousands, and 1290.000 is not."""
        first = self.readings[0]
        return self.readings[-1] if first < 1_000 and first % 1 else first

    def agrees(self, shown: Shown) -> bool:
        """The markup may keep decimals that the page rounds off."""
        printed = shown.price.amount
        slack = Decimal("0.5") if printed == int(printed) and printed >= 100 else Decimal("0.005")
        return any(abs(amount - printed) <= slack for amount in self.readings)


def price_claims(page: Page) -> list[Claim]:
    """One for each amount. Get them with `page.once(price_claims)`."""
    sources = page.once(Declared).sources
    claims: dict[Decimal, Claim] = {}
    for source in sources:
        offers = {offer.amounts[0]: offer for offer in reversed(source) if offer.amounts}
        for amount, offer in list(reversed(offers.items()))[:_MOST_CLAIMS]:
            claim = claims.setdefault(amount, Claim(offer.amounts, offer.currency, offer.price_doubt))
            claim.currency = claim.currency or offer.currency
            claim.kinds.append("meta" if source is sources[-1] else "schema")
    for claim in claims.values():
        claim.prints = [each for each in page.once(shown_prices) if claim.agrees(each)]
    return list(claims.values())
