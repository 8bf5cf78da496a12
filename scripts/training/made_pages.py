"""Small generated pages, for the lessons on names, codes and brands of which real pages are too few.

Where a lesson has two outcomes, their shares say how far such a page is to be doubted. No figure counts these pages.
"""

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from scripts.training.pages import Labelled, spelled
from shopcrawl.base.locales import LANGUAGES, words
from shopcrawl.extraction.values import valid_gtin

_SITES, _PAGES = 20, 80
_GOODS = ("Konvice", "Vysavač", "Batoh", "Stolní lampa", "Bohrer", "Rain jacket", "Czajnik", "Kávovar")
_SYLLABLES = ("ba", "ko", "ri", "ven", "tal", "mu", "dex", "lo", "sar", "pi", "nor", "zu")
_ROWS = (
    "<p>{}: {}</p>",
    "<div><span>{}:</span> <b>{}</b></div>",
    "<table><tr><th>{}<td>{}</table>",
    "<dl><dt>{}<dd>{}</dl>",
    "<ul><li>{}: {}</ul>",
)
_SENTENCE = "Dobře poslouží doma i na cestách a vydrží mnoho let. "


@dataclass
class Draft:
    """A page in the making. Its truth has a field once a lesson has spoken of it."""

    chance: random.Random
    language: str
    shop: str
    brand: str
    name: str
    heading: str = ""
    title: str = ""
    body: str = ""
    markup: dict[str, object] = field(default_factory=dict)
    truth: dict[str, str | None] = field(default_factory=dict)

    def label(self, key: str) -> str:
        return self.chance.choice(words(self.language, "parameters")[key])

    def row(self, label: str, value: str) -> None:
        self.body += self.chance.choice(_ROWS).format(label, value)

    def prose(self) -> None:
        self.body += f"<p>{_SENTENCE * self.chance.choice((0, 0, 1, 5, 20, 60))}</p>"

    def value(self, key: str) -> str:
        pick = self.chance
        if key == "brand":
            return pick.choice((*(_word(pick),) * 4, _word(pick).lower(), f"{pick.randint(2, 9)}{_word(pick)[0]}"))
        if key == "gtin":
            return _checked(f"{pick.choice((859, 400, 590, 871))}{pick.randrange(10**9):09}")
        letters, number = _word(pick)[: pick.randint(1, 3)].upper(), pick.randrange(1, 10 ** pick.randint(1, 6))
        if pick.random() < 0.04:
            return _word(pick).upper()
        return pick.choice((f"{letters}{number}", f"{letters}-{number}", f"{number + 100}", f"{letters}{number}/B"))

    def mark(self, key: str, value: str) -> None:
        self.markup["gtin13" if key == "gtin" else key] = value

    def either(self, one: str | None, other: str | None, share: float) -> str | None:
        return one if self.chance.random() < share else other

    def html(self) -> str:
        thing = {"@type": "Product", "name": self.name, **self.markup}
        script = f'<script type="application/ld+json">{json.dumps(thing)}</script>' if self.markup else ""
        return (
            f'<html lang="{self.language}"><title>{self.title}</title>{script}<div><a href="/">{self.shop}</a></div>'
            f'<main>{self.heading}<p class="price">490 Kč</p>{self.body}</main>'
        )


def made_pages() -> Iterator[Labelled]:
    chance = random.Random(0)
    for site in range(_SITES):
        for number in range(_PAGES):
            shop, brand = _word(chance), _word(chance)
            named = chance.sample([chance.choice(_GOODS), brand], 2)
            name = " ".join([*named, chance.choice(("", "Mini", "K20", "300", "Pro 2 l"))]).strip()
            draft = Draft(chance, chance.choice(("cs", "cs", *LANGUAGES)), shop, brand, name)
            _name(draft)
            for key in chance.sample(("sku", "gtin", "brand"), 3):
                chance.choice(_OF_ALL + _OF_FIELD[key])(draft, key)
            truth = {key: frozenset([spelled(key, text)] if text else []) for key, text in draft.truth.items()}
            url, case = f"https://{shop}.example/detail", {"html": draft.html()}
            yield Labelled("made", f"{site}-{number}", f"made-{site}", url, "product", truth, 1, Path(), case)


def _word(chance: random.Random) -> str:
    return "".join(chance.sample(_SYLLABLES, 3)).capitalize()


def _checked(digits: str) -> str:
    return next(filter(None, (valid_gtin(f"{digits}{last}") for last in range(10))))


def _name(draft: Draft) -> None:
    name, shop, pick = draft.name, draft.shop, draft.chance.choice
    draft.title = pick((name, f"{name} | {shop}", f"{name} - {shop}", f"{shop}: {name}", f"{name} levně | {shop}"))
    headings = (f"<h1>{name}</h1>",) * 4 + (f"<h1>{name} <span>Akce</span></h1>", f"<h1>Nabídka</h1><h2>{name}</h2>")
    draft.heading, draft.truth["name"] = pick(headings), name
    if (luck := draft.chance.random()) < 0.05:
        draft.heading, draft.title, draft.markup["name"] = "", pick((shop, draft.title)), name
    elif luck < 0.08:
        draft.heading = ""
    elif luck < 0.15:
        other = f"{_word(draft.chance)} {_word(draft.chance)}"
        draft.heading, draft.truth["name"] = f"<h1>{other}</h1>", draft.either(other, name, 0.6)
    elif luck < 0.25:
        draft.heading, draft.title = f"<h1>{name}</h1>", pick(("", shop))


def _labelled(draft: Draft, key: str) -> None:
    """A plain row, however far down."""
    value = draft.truth[key] = draft.either(draft.brand if key == "brand" else None, None, 0.2) or draft.value(key)
    draft.prose()
    draft.row(draft.label(key), value)
    if draft.chance.random() < 0.2:
        draft.mark(key, value)


def _twice(draft: Draft, key: str) -> None:
    one, other = draft.value(key), draft.value(key)
    draft.row(draft.label(key), one)
    draft.row(draft.label(key), other)
    draft.truth[key] = draft.either(one, other, 0.7)


def _against_markup(draft: Draft, key: str) -> None:
    printed, marked = draft.value(key), draft.value(key)
    draft.row(draft.label(key), printed)
    draft.mark(key, marked)
    draft.truth[key] = draft.either(printed, marked, 0.7)


def _of_other_product(draft: Draft, key: str) -> None:
    other, draft.truth[key] = draft.value(key), None
    if key == "brand" or draft.chance.random() < 0.4:
        draft.body += f'<div class="related"><p>{draft.label(key)}: {other}</p></div>'
    else:
        thing = {"@type": "Product", "name": _word(draft.chance), "gtin13" if key == "gtin" else key: other}
        draft.body += f'<script type="application/ld+json">{json.dumps(thing)}</script>'


def _only_in_markup(draft: Draft, key: str) -> None:
    value = draft.truth[key] = draft.brand if key == "brand" else draft.value(key)
    draft.mark(key, value)


def _coupon(draft: Draft, key: str) -> None:
    lead = draft.chance.choice(
        ("Sleva 15 %, kód:", "Slevový kód:", "Použijte kód", "Save 5% off with code:", "Use code")
    )
    draft.body += f"<p>{lead} <b>{draft.chance.choice(('LETO', 'VIP', 'SALE'))}{draft.chance.randint(5, 30)}</b></p>"
    draft.truth[key] = None


def _going_on(draft: Draft, key: str) -> None:
    code = draft.value(key)
    draft.row(draft.label(key), f"{code} {draft.chance.randint(1, 99)} mod")
    draft.truth[key] = draft.either(code, None, 0.6)


def _makers_code(draft: Draft, key: str) -> None:
    draft.row(draft.chance.choice(("Kód výrobce", "Herstellernummer", "Manufacturer code")), draft.value(key))
    draft.truth[key] = None


def _named_by_class(draft: Draft, key: str) -> None:
    code = draft.truth[key] = draft.value(key)
    draft.body += f'<div class="{draft.chance.choice(("sku", "product-code"))}">{_word(draft.chance)}: {code}</div>'


def _other_number(draft: Draft, key: str) -> None:
    draft.row(draft.chance.choice(("EAN balení", "Číslo účtu", "Fax", "Karton", "Licence")), draft.value(key))
    draft.truth[key] = None


def _unlabelled_barcode(draft: Draft, key: str) -> None:
    code = draft.value(key)
    draft.body += draft.chance.choice(("<p>{}</p>", "<p>Kód výrobce: {}</p>", '<a data-ean="{}">→</a>')).format(code)
    draft.truth[key] = draft.either(code, None, 0.7)


def _short_barcode(draft: Draft, key: str) -> None:
    code = _checked(str(draft.chance.randrange(10**6, 10**7)))
    draft.mark(key, code)
    draft.truth[key] = draft.either(code, None, 0.6)


def _hidden_rival(draft: Draft, key: str) -> None:
    draft.body += f"<div hidden>{draft.label(key)}: {draft.value(key)}</div>"
    value = draft.truth[key] = draft.value(key)
    draft.row(draft.label(key), value)


def _of_part(draft: Draft, key: str) -> None:
    maker, part = draft.value(key), draft.chance.choice(("Displej", "Baterie", "Objektiv", "Processor"))
    draft.body += f"<section><h3>{part}</h3><p>{draft.label(key)}: {maker}</p></section>"
    draft.truth[key] = draft.either(maker, None, 0.2)


def _company_and_brand(draft: Draft, key: str) -> None:
    company = f"{draft.value(key)} {draft.chance.choice(('s.r.o.', 'GmbH', 'a.s., Dlouhá 4, Brno'))}"
    brand = draft.truth[key] = draft.either(draft.brand, None, 0.6) or draft.value(key)
    for row in draft.chance.sample([("Výrobce", company), ("Značka", brand)], 2):
        draft.row(*row)


def _address(draft: Draft, key: str) -> None:
    text = f"{draft.value(key)}, Krátká 2, Zlín"
    draft.row("Výrobce", text)
    draft.truth[key] = draft.either(text, None, 0.4)


def _shop_as_brand(draft: Draft, key: str) -> None:
    draft.mark(key, draft.shop)
    if draft.chance.random() < 0.5:
        draft.truth[key] = draft.either(draft.shop, None, 0.6)
    else:
        brand = draft.truth[key] = draft.either(draft.brand, None, 0.5) or draft.value(key)
        draft.row(draft.label(key), brand)


Lesson = Callable[[Draft, str], None]
_OF_ALL: tuple[Lesson, ...] = (*(_labelled,) * 10, _twice, _against_markup, _of_other_product, _only_in_markup)
_OF_FIELD: dict[str, tuple[Lesson, ...]] = {
    "sku": (_coupon, _going_on, _makers_code, _named_by_class, _hidden_rival),
    "gtin": (_other_number, _unlabelled_barcode, _short_barcode),
    "brand": (_of_part, _company_and_brand, _address, _shop_as_brand),
}
