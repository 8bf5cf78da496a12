"""What Heureka or Zboží.cz would refuse in an offer. It is written all the same, since only the shop can mend it."""

import re
from collections.abc import Iterator

from shopcrawl.base.messages import Message, message
from shopcrawl.shop.formats.comparers import ZBOZI, Comparer
from shopcrawl.shop.formats.exporting.output import Notes
from shopcrawl.shop.formats.product import ShopProduct

PRICE = re.compile(r"[0-9]+(?:[.,][0-9]{1,2})?")
_ITEM_ID = re.compile(r"[A-Za-z0-9_-]{1,36}")
_ADDRESS = re.compile(r"https?://\S+")
_HTML = re.compile(r"</[a-z][a-z0-9]*>|<br\b", re.IGNORECASE)
_SIGNS = {"KČ": "CZK", "€": "EUR"}
_MARKED_UP = message("export.zbozi_html", "Zboží.cz takes a description as plain text, and this one has HTML")
_HEUREKAS_CATEGORY = message("export.zbozi_category", "the category is Heureka's, and Zboží.cz has its own")


def check_offer(product: ShopProduct, texts: dict[str, str | None], comparer: Comparer, notes: Notes) -> None:
    filled = {tag: text for tag, text in texts.items() if text}
    currency = product.fields.get("currency", "CZK").upper()
    for cause in (*_faults_of_form(filled, comparer), *_faults_of_content(filled, currency, comparer)):
        notes.add(cause, product.code)


def _faults_of_form(texts: dict[str, str], comparer: Comparer) -> Iterator[Message]:
    name = comparer.name
    if not _ITEM_ID.fullmatch(texts.get("ITEM_ID", "")):
        yield message(
            "export.heureka_code",
            "{platform} takes only codes of up to 36 plain letters, digits, '_' and '-'",
            platform=name,
        )
    if missing := [tag for tag in comparer.required if tag not in texts]:
        yield message(
            "export.heureka_missing",
            "{platform} requires {tags}, which you have not imported; --into keeps your feed's",
            platform=name,
            tags=", ".join(missing),
        )
    for tag, limit in comparer.longest.items():
        if len(texts.get(tag, "")) > limit:
            yield message(
                "export.offer_long", "{platform} takes {limit} characters in {tag}", platform=name, limit=limit, tag=tag
            )


def _faults_of_content(texts: dict[str, str], currency: str, comparer: Comparer) -> Iterator[Message]:
    name = comparer.name
    for tag in ("URL", "IMGURL"):
        if tag in texts and not _ADDRESS.fullmatch(texts[tag]):
            yield message("export.offer_address", "{tag} must be a whole web address with no spaces", tag=tag)
    if not re.fullmatch(rf"{comparer.days}|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}", texts.get("DELIVERY_DATE", "0")):
        yield message(
            "export.offer_days", "{platform} takes a number of days or a date in DELIVERY_DATE", platform=name
        )
    if "PRICE_VAT" in texts and _SIGNS.get(currency, currency) not in comparer.currencies:
        yield message(
            "export.offer_currency",
            "the price is in {currency}, but {platform} will read it as {own}",
            currency=currency[:10],
            platform=name,
            own=comparer.currencies[0],
        )
    if comparer is ZBOZI and _HTML.search(texts.get("DESCRIPTION", "")):
        yield _MARKED_UP
    if comparer is ZBOZI and texts.get("CATEGORYTEXT", "").startswith("Heureka."):
        yield _HEUREKAS_CATEGORY
