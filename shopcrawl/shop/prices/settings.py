"""The format of data/prices.yaml. The file is optional."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from shopcrawl.base.errors import FileError, did_you_mean
from shopcrawl.base.files.documents import edit_yaml, load_yaml
from shopcrawl.base.files.schema import EntryError, Section, Texts, version_up_to
from shopcrawl.base.messages import message
from shopcrawl.extraction.values.prices import find_prices
from shopcrawl.workspace import Workspace

OWN = "own"
"""In `add_vat`, the shop's imported prices."""
_NUMBER = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{1,12})?")


def currency_code(text: str) -> str | None:
    """The ISO code of `eur`, `€` or `Kč`. None for a sign that several currencies share."""
    printed = text.strip()
    for spelling in (printed, printed.upper()):
        found = find_prices(whole := f"10 {spelling}", "cs")
        if found and found[0].currency and found[0].end == len(whole):
            return found[0].currency
    return None


def _currency(given: Any) -> str:
    if code := currency_code(str(given)):
        return code
    raise ValueError(
        message("prices.bad_currency", "'{text}' is no currency; write a code such as EUR", text=str(given))
    )


def _number(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _rate(given: Any) -> Decimal:
    if rate := _number(str(given).strip()):
        return rate
    cause = message("prices.bad_rate", "'{text}' is no rate; write what one unit costs, such as 24,35", text=str(given))
    raise ValueError(cause)


def _percent(given: Any) -> Decimal:
    text = str(given).strip()
    number = _number(text.removesuffix("%").strip())
    # A bare 0.1 may mean a tenth, and a bare 1.21 a factor.
    if number and number < 100 and (text.endswith("%") or number % 1 == 0):
        return number
    raise ValueError(
        message("prices.bad_percent", "'{text}' is no percentage above 0 and below 100, such as 10 %", text=text)
    )


Percent = Annotated[Decimal, BeforeValidator(_percent)]


class PriceSettings(Section):
    version: Annotated[int, version_up_to(1)] = 1
    currency: Annotated[str, BeforeValidator(_currency)] = "CZK"
    """That of comparisons, and of an imported price that names none."""
    rates: dict[str, Annotated[Decimal, BeforeValidator(_rate)]] = {}  # noqa: RUF012
    alert_drop: Percent | None = None
    stale_days: Annotated[int, Field(ge=1, le=3650)] = 7
    not_rivals: Texts = ()
    add_vat: dict[str, Percent] = {}  # noqa: RUF012

    @field_validator("rates", mode="before")
    @classmethod
    def _by_code(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        rates = {_currency(key): rate for key, rate in given.items()}
        if len(rates) < len(given):
            raise ValueError(message("prices.rate_twice", "a currency has two rates"))
        return rates

    @model_validator(mode="after")
    def _own_rate(self) -> Self:
        if self.rates.get(self.currency, 1) != 1:
            cause = message("prices.own_rate", "this is the shop's own 'currency', which needs no rate")
            raise EntryError(["rates", self.currency], cause)
        return self

    def comparable(self, price: Decimal, currency: str | None, source: str) -> Decimal | None:
        """In the shop's currency and with VAT. None where the currency or its rate is unknown."""
        rate = Decimal(1) if currency == self.currency else self.rates.get(currency or "")
        return None if rate is None else round(price * rate * (100 + self.add_vat.get(source, Decimal(0))) / 100, 2)


def settings_path(workspace: Workspace) -> Path:
    return workspace.root / "data" / "prices.yaml"


def load_settings(workspace: Workspace) -> PriceSettings:
    path = settings_path(workspace)
    return load_yaml(path, lambda document: _checked(workspace, document)) if path.exists() else PriceSettings()


def price_faults(workspace: Workspace) -> list[FileError]:
    try:
        load_settings(workspace)
    except FileError as fault:
        return [fault]
    return []


def save_settings(workspace: Workspace, alert_drop: str, rates: dict[str, str]) -> None:
    """Sets the alert and those rates as they were typed. A blank one is taken out."""
    with edit_yaml(settings_path(workspace), lambda document: _checked(workspace, document)) as document:
        keys = {str(key).lower(): key for key in document}
        kept = document.get(keys.get("rates")) or {}
        codes = {currency_code(str(key)): key for key in kept}
        for code, text in rates.items():
            _put(kept, codes.get(code, code), text.strip())
        _put(document, keys.get("rates", "rates"), kept)
        _put(document, keys.get("alert_drop", "alert_drop"), alert_drop.strip())
        document.setdefault(keys.get("version", "version"), 1)


def _put(mapping: dict[Any, Any], key: Any, value: Any) -> None:
    if value:
        mapping[key] = value
    else:
        mapping.pop(key, None)


def _checked(workspace: Workspace, document: Any) -> PriceSettings:
    """A mistyped site would silently stay a rival, or stay without VAT."""
    settings, sites = PriceSettings.model_validate(document), workspace.domains()
    removed = [path.name.partition(".yaml.removed")[0] for path in workspace.root.glob("rules/*.yaml.removed-*")]
    for key, names in (("not_rivals", settings.not_rivals), ("add_vat", settings.add_vat.keys() - {OWN})):
        for name in sorted(set(names) - {*sites, *removed}):
            hint = did_you_mean(name, [*sites, OWN])
            raise EntryError(
                [key], message("prices.unknown_site", "there is no site {name}{hint}", name=name, hint=hint)
            )
    return settings
