"""Small generated pages, for the lessons of which the corpus has too few cases. No figure counts them."""

import random
from collections.abc import Iterator

Pairs = list[tuple[str, str]]

_TELLING = [
    ("Hmotnost", "{n} g"), ("Šířka", "{n} cm"), ("Výška", "{n} mm"), ("Příkon", "{n} W"), ("Barva", "modrá"),
    ("Materiál", "nerezová ocel"), ("Objem", "{n} l"), ("Rozměry", "{n} x 20 x 8 cm"), ("Záruka", "2 roky"),
    ("Gewicht", "{n} kg"), ("Farbe", "schwarz"), ("Weight", "{n} g"), ("Rozlišení", "{n} Mpx"), ("Typ", "stolní"),
    ("Výdrž baterie", "až {n} snímků"), ("Kapacita", "{n} mAh"), ("EAN", "8590000000{n}"), ("Výrobce", "Ohrivo"),
    ("Rozměry (š x h x v)", "{n} x 20 x 8 cm"), ("Hmotnost výrobku bez obalu [kg]", "{n}"), ("Šířka v mm", "{n}"),
    ("Rozměry výrobku [cm]", "{n} x 20 x 8"), ("Operační paměť (RAM)", "{n} GB"),
]  # fmt: skip
_PLAIN = [
    ("Dvířka", "pravá"), ("Časovač", "ano"), ("Gril", "ne"), ("Ovládání", "otočné"), ("Programy", "{n}"),
    ("Zapínání", "zip"), ("Střih", "rovný"), ("Bluetooth", "5.2"), ("Oberfläche", "matt"), ("Zoom", "{n}x"),
    ("Výbava", "rošt, plech, jehla"), ("Krytí", "IP{n}"),
]  # fmt: skip
_OTHERS = [
    [("S", "{n} cm"), ("M", "{n} cm"), ("L", "{n} cm"), ("XL", "{n} cm")],
    [("Kolik váží?", "Asi {n} kg."), ("Jakou má barvu?", "Bílou."), ("Má časovač?", "Ano.")],
    [("Telefon", "+420 000 000 000"), ("E-mail", "obchod@shop.example"), ("Typ firmy", "a.s."), ("Adresa", "Lhota")],
    [("Forma", "akciová společnost"), ("Telefon", "+420 000 000 000"), ("Fax", "{n}"), ("E-mail", "a@shop.example")],
    [("Typ prodejny", "výdejní místo"), ("Adresa", "Lhota {n}"), ("Telefon", "+420 000 000 000")],
    [("Kurýr do {n} kg", "99 Kč"), ("Balík do {n} kg", "129 Kč"), ("Osobně", "zdarma")],
    [("Popis", "Parametry"), ("Ke stažení", "Videa"), ("Příslušenství", "Diskuze")],
    [("Details", "Read more"), ("Dimensions", "Show all"), ("Specifications", "Open")],
    [
        ("Záruka", "Na všechno zboží z našeho obchodu dáváme záruku, kterou uplatníte na každé naší prodejně."),
        ("Servis", "Pokud se cokoli pokazí, stačí nám zavolat a my se o všechno ostatní rádi postaráme."),
    ],
    [
        ("Krok 1", "Před prvním použitím výrobek opláchněte vlažnou vodou a nechte ho dobře uschnout."),
        ("Krok 2", "Perte naruby při 30 °C s podobnými barvami a nikdy nepoužívejte bělidlo ani aviváž."),
        ("Krok 3", "Sušte volně na vzduchu, daleko od topení a mimo dosah přímého slunečního světla."),
    ],
    [
        ("Kvalitní materiál", "Vybrali jsme pro vás jen to, co vydrží i po mnoha letech každodenního používání."),
        ("Nízká hmotnost", "Vezmete ho s sebou kamkoli, protože ho v batohu nebo v kabelce ani neucítíte."),
        ("Snadná údržba", "Stačí ho po použití otřít vlhkým hadříkem a bude zase vypadat jako nový."),
    ],
]
_LAYOUTS = [
    ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>", 1),
    ("<table>{}</table>", "<tr><td>{}:</td><td>{}</td></tr>", 1),
    ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>", 1),
    ("<div>{}</div>", "<p><b>{}:</b> <span>{}</span></p>", 2),
    ("<ul>{}</ul>", "<li><b>{}:</b> {}</li>", 2),
    ("<ul>{}</ul>", "<li>{}: {}</li>", 3),
    ("<p>{}</p>", "{}: {}<br>", 3),
    ("<div>{}</div>", "<div><div>{}</div><div>{}</div></div>", 3),
    ("<div>{}</div>", "<h4>{}</h4><p>{}</p>", 3),
    ("<ul>{}</ul>", "<li><b>{}</b> {}</li>", 3),
]
"""Each with the fewest rows that make it a specification with no heading."""
_OWN_HEADINGS = ["Parametry", "Technické údaje", "Technische Daten", "Specifications"]
_FOREIGN_BOXES = [
    "<div><h2>Doprava</h2>{}</div>", "<div><h2>Recenze</h2>{}</div>", '<div class="filter">{}</div>',
    "<div><h2>Tabulka velikostí</h2>{}</div>", '<div class="shipping">{}</div>',
]  # fmt: skip


def lessons(count: int = 600) -> Iterator[tuple[str, Pairs]]:
    """Each page, and its specifications."""
    chance = random.Random(0)
    for _ in range(count):
        own, pairs = _specifications(chance)
        other = _other(chance) if chance.random() < 0.6 else ""
        parts = chance.sample([f"<div>{own}</div>", f"<div>{other}</div>"], 2)
        yield f"<html lang=cs><title>Trouba T20</title><main><h1>Trouba T20</h1>{''.join(parts)}</main>", pairs


def _specifications(chance: random.Random) -> tuple[str, Pairs]:
    box, row, fewest = chance.choice(_LAYOUTS)
    heading = f"<h2>{chance.choice(_OWN_HEADINGS)}</h2>" if chance.random() < 0.5 else ""
    count = max(fewest - bool(heading), 1) + chance.choice([0, 0, 1, 2, 5])
    is_table = fewest == 1
    least = 0 if heading and fewest < 3 else 1 if is_table else (count + 1) // 2
    telling = chance.randint(least, count)
    pairs = _filled(chance, chance.sample(_TELLING, telling) + chance.sample(_PLAIN, count - telling))
    chance.shuffle(pairs)
    return heading + _printed(box, row, pairs), pairs


def _other(chance: random.Random) -> str:
    box, row, _ = chance.choice(_LAYOUTS)
    if chance.random() < 0.5:
        return _printed(box, row, _filled(chance, chance.choice(_OTHERS)[: chance.randint(2, 4)]))
    if chance.random() < 0.3:
        return _other_products(chance, box, row)
    measures = [(label, value.replace("{n}", "{n},5")) for label, value in _TELLING[:4]]
    return chance.choice(_FOREIGN_BOXES).format(_printed(box, row, _filled(chance, measures[: chance.randint(1, 4)])))


def _other_products(chance: random.Random, box: str, row: str) -> str:
    pairs = [
        ("Délka", "{n} cm"),
        *chance.sample(_TELLING[:3] + _PLAIN[4:5], chance.randint(1, 3)),
        ("Provedení", "dub"),
    ]
    named = chance.choice(["", ' class="features"'])
    boxes = (_printed(box, row, _filled(chance, pairs)) for _ in range(chance.randint(3, 9)))
    return "".join(f"<div{named}><p>Trouba {n}</p>{each}</div>" for n, each in enumerate(boxes))


def _filled(chance: random.Random, pairs: Pairs) -> Pairs:
    return [(label.format(n=chance.randint(10, 99)), value.format(n=chance.randint(10, 999))) for label, value in pairs]


def _printed(box: str, row: str, pairs: Pairs) -> str:
    return box.format("".join(row.format(*pair) for pair in pairs))
