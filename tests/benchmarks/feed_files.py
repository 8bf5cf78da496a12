"""Time and peak memory of writing and reading each format. Arguments: [PRODUCTS [FORMAT...]]"""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from pathlib import Path

from shopcrawl.shop.formats.exporting import FORMATS, add_to_feed, write_products
from shopcrawl.shop.formats.importing import read_products
from shopcrawl.shop.formats.product import Attribute, ShopProduct

NAMES = [f"Měřená veličina {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
# Made in advance, so that the figures are those of the writers.
ATTRIBUTES = [
    tuple(Attribute(name, (f"{n},5 kg",), {}, "weight", (Decimal(f"{n}.5"),), "kg") for n, name in enumerate(NAMES, at))
    for at in range(997)
]


def write(format, path, count):
    def products():
        for number in range(count):
            yield ShopProduct(f"P{number}", f"Žehlička {number}", "4006381333931", attributes=ATTRIBUTES[number % 997])

    return write_products(format, path, products, NAMES, len)


def read(_format, path, _count):
    return sum(len(product.attributes) == len(NAMES) for product in read_products(path, print))


def into(_format, path, _count):
    new = [Attribute(f"Nová {name}", ("černá",)) for name in NAMES[:10]]
    return add_to_feed(path, path, lambda code: [*ATTRIBUTES[int(code[1:]) % 997][:10], *new], print)


def measured(step, format, path, count):
    wall, cpu = time.perf_counter(), time.process_time()
    assert step(format, path, count) == count
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak, size = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, path.stat().st_size // 10**6
    return f"{format:12} {step.__name__:6} {wall:6.1f} s  {cpu:6.1f} s CPU  {peak:4} MB peak  {size:4} MB file"


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with tempfile.TemporaryDirectory() as folder:
        for format in sys.argv[2:] or FORMATS:
            for step in (write, read, into) if format == "heureka" else (write, read):
                with ProcessPoolExecutor(1) as process:
                    print(process.submit(measured, step, format, Path(folder, "file"), count).result(), flush=True)
