"""A made-up range of goods: its catalog, the shop's products, and what three sources say of them."""

from random import Random
from typing import NamedTuple

from ruamel.yaml import YAML

from tests.benchmarks.shop import gtin

MAKER = "vyrobce.example"
SHARES = {MAKER: 0.8, "obchod.example": 0.5, "levne.example": 0.25}
"""How much of the range each source has."""
GROUPS = ("Dílna", "Zahrada", "Kuchyně", "Sport", "Kancelář", "Koupelna")
KINDS = ("Přístroje", "Stojany", "Svítidla", "Čerpadla", "Ohřívače", "Ventilátory")
CATEGORIES = [(group, kind) for group in range(len(GROUPS)) for kind in range(len(KINDS))]
BRANDS = ("Zorvex", "Drimota", "Kalvera", "Tremio", "Ostrel", "Vandrix", "Lumeta")
COLORS = ("černá", "bílá", "modrá", "červená", "šedá")
MEASURES = {"Délka": "mm", "Příkon": "W", "Objem": "ml", "Nosnost": "kg", "Napětí": "V", "Povrch": None}
PARTS = ("rámu", "motoru", "nádoby", "držáku", "krytu", "podstavce", "ramene")
UNKNOWN = ("Země původu", "Délka kabelu", "Počet programů", "Obsah balení", "Hlučnost")
"""Labels that the catalog lacks."""
_COMMON = {"weight": ("Hmotnost", "g"), "width": ("Šířka", "mm"), "height": ("Výška", "mm"), "color": ("Barva", None)}


class Said(NamedTuple):
    text: str
    label: str | None = None
    number: int | None = None
    unit: str | None = None
    value: str | None = None


class Offer(NamedTuple):
    number: int
    domain: str
    url: str
    category: str
    values: dict[str, Said]

    @property
    def rows(self):
        known = [(each.label, each.text) for each in self.values.values() if each.label]
        return known + [(label, f"{self.number % 9 + 1} m") for label in UNKNOWN]

    @property
    def html(self):
        table = "".join(f"<tr><th>{label}<td>{text}" for label, text in self.rows)
        name, price, code = (self.values[key].text for key in ("name", "price", "gtin"))
        return f"<title>{self.url}</title><h1>{name}</h1><p class=price>{price}<p>EAN: {code}<table>{table}</table>"


def _parameters(group, kind=None):
    """The name and unit of each that a group or a kind adds, by key."""
    prefix, part = (f"g{group}", PARTS[-1]) if kind is None else (f"g{group}k{kind}", PARTS[kind])
    measures = list(MEASURES.items())[kind is None :]
    return {f"{prefix}_{n}": (f"{name} {part} {'ABCDEF'[group]}", unit) for n, (name, unit) in enumerate(measures)}


def write_catalog(path):
    def defined(parameters):
        typed = {key: {"type": "number", "unit": unit} if unit else {} for key, (_, unit) in parameters.items()}
        return {key: {"name": name, **typed[key]} for key, (name, _) in parameters.items()}

    def category(name, *place):
        return {"name": name, "parameters": defined(_parameters(*place))}

    groups = {f"g{group}": category(name, group) | {"categories": {}} for group, name in enumerate(GROUPS)}
    for group, kind in CATEGORIES:
        groups[f"g{group}"]["categories"][f"g{group}k{kind}"] = category(_category_name(group, kind), group, kind)
    common = defined(_COMMON)
    common["color"] |= {"type": "choice", "choices": list(COLORS)}
    YAML().dump({"parameters": common, "categories": groups}, path)


def _category_name(group, kind):
    return f"{KINDS[kind]} ({GROUPS[group].lower()})"


def _name(number):
    return f"{BRANDS[number % len(BRANDS)]} {'KMRTX'[number % 5]}{number + 100}"


def _price(number):
    return 500 + number * 37 % 9000


def own_products(count):
    """The rows of a file to import."""
    yield ["kód", "název", "ean", "výrobce", "kategorie", "cena", "Barva", "Dodavatel"]
    for number in range(count):
        category = _category_name(*CATEGORIES[number % len(CATEGORIES)])
        known = [f"P{number}", f"Přístroj {_name(number)}", gtin(number), BRANDS[number % len(BRANDS)], category]
        yield [*known, _price(number), COLORS[number % 5] * (number % 3 == 0), f"Velkoobchod {number % 12}"]


def offers(domain, count, every=1, *, changed=False):
    """A tenth more than the shop sells. Every source has the first products."""
    for number in range(0, count + count // 10, every):
        if number < 10 or Random(f"{domain}{number}").random() < SHARES[domain]:
            yield _offer(domain, number, changed)


def _offer(domain, number, changed):
    group, kind = CATEGORIES[number % len(CATEGORIES)]
    truth, own = Random(number), Random(f"{number}{domain}")
    price = int(_price(number) * own.uniform(0.9, 1.2) * (0.8 if changed else 1))
    texts = {"name": _name(number), "gtin": gtin(number), "brand": BRANDS[number % len(BRANDS)]}
    values = {key: Said(text, value=text) for key, text in texts.items()}
    values["price"] = Said(f"{price} Kč", number=price, unit="CZK")
    values["availability"] = Said("Skladem", value="InStock")
    for key, (label, unit) in (_COMMON | _parameters(group) | _parameters(group, kind)).items():
        amount = truth.randrange(200, 600) + 40 * (changed and key == "weight")
        amount += 70 * (domain != MAKER and own.random() < 0.02)
        text = COLORS[number % 5] if key == "color" else f"úprava {amount % 20}"
        values[key] = Said(f"{amount} {unit}", label, amount, unit) if unit else Said(text, label, value=text)
    return Offer(number, domain, f"https://{domain}/zbozi/{number}", f"g{group}k{kind}", values)
