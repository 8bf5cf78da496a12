"""A small catalog, and product pages for it."""

import json

from tests.operating import product

CATALOG = """\
parameters:
  weight: {name: Hmotnost, type: number, unit: g}
  size: {name: Rozměry, type: dimensions, unit: mm}
  color: {name: Barva, type: choice, choices: {černá: [black], bílá: [white]}}
  material: {name: Materiál}
categories:
  cameras:
    name: Fotoaparáty
    parameters:
      resolution: {name: Rozlišení, type: number, unit: Mpx}
    categories:
      compacts: {name: Kompakty}
  kettles:
    name: Konvice
    parameters:
      power: {name: Příkon, type: number, unit: W}
"""


def ean(number):
    digits = f"859{number:07}17"
    return digits + str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits)) % 10)


EAN, OTHER_EAN = ean(1), ean(2)


def page(name="Zorvex Mini 10", gtin=EAN, *, brand=None, mpn=None, sku=None, price=None, extra="", **rows):
    declared = {"@context": "https://schema.org", "@type": "Product", "name": name}
    declared |= {"gtin13": gtin, "brand": brand, "mpn": mpn, "sku": sku}
    if price:
        stock = "https://schema.org/OutOfStock"
        declared["offers"] = {"@type": "Offer", "price": price, "priceCurrency": "CZK", "availability": stock}
        extra += f'<p class="price">{price} Kč</p><p class="availability">Vyprodáno</p>'
    script = json.dumps({key: value for key, value in declared.items() if value})
    return product(name, f'{extra}<script type="application/ld+json">{script}</script>', Záruka="2 roky", **rows)
