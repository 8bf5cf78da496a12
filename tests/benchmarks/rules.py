"""Time against the size of a page's table: python tests/benchmarks/rules.py [ROWS ...]

Exits with 1 where the time for each row grows more than twofold from the smallest table to the largest, or
where teaching a price that a page prints 10,000 times takes more than 5 s of CPU.
"""

import gc
import sys
import time

from shopcrawl import Page, Parameter, learn_rule
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.teaching.lesson import Lesson
from shopcrawl.teaching.refine import refine

WEIGHT = Parameter(name="Hmotnost", type="number", unit="g")
LAYOUTS = {
    "table": ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
    "grid": ('<div class="params">{}</div>', '<div class="row"><div>{}</div><div>{}</div></div>'),
    "list": ("<ul>{}</ul>", "<li>{}: {}</li>"),
}
REPEATS = 3
PRICES, MOST_SECONDS = 10_000, 5
PRICE_LAYOUTS = {
    "tags": ("<div>{}</div>", '<p class="price">499 Kč</p>'),
    "line": ("<div>{}</div>", "<span>499 Kč</span> "),
    "list": ("<ul>{}</ul>", '<li>Cena: <b class="price">499 Kč</b></li>'),
    "table": ("<table>{}</table>", "<tr><td>Cena</td><td>499 Kč</td></tr>"),
}


def html(layout, rows, label):
    box, row = LAYOUTS[layout]
    body = "".join(row.format(label.format(n), f"{n + 1} g") for n in range(rows - 1))
    body += row.format("Hmotnost", "1,2 kg")
    return f'<html lang="cs"><title>Mixér</title><h1>Mixér</h1><h2>Parametry</h2>{box.format(body)}'


def seconds(work, text):
    """The best CPU and wall time, parsing included, and the work's result."""
    times = []
    for _ in range(REPEATS):
        gc.collect()
        cpu, wall = time.process_time(), time.perf_counter()
        result = work(Page(text, "https://shop.example/p"))
        times.append((time.process_time() - cpu, time.perf_counter() - wall))
    return *min(times), result


def teaching_is_slow():
    """All that `shopcrawl learn` does with a page, parsing included."""
    url, times = "https://shop.example/p", []
    for layout, (box, price) in PRICE_LAYOUTS.items():
        site = Site("shop.example", SiteFile(start_urls=(url,)), Catalog({}))
        page = Page(f'<html lang="cs"><title>Mixér</title><h1>Mixér</h1>{box.format(price * PRICES)}', url)
        cpu = time.process_time()
        (spec,) = refine(site, Lesson(page, "price", "499 Kč"), [], lambda places: None)
        times.append(time.process_time() - cpu)
        assert spec.example == "499 Kč"
        print(f"{layout:6}learn one of {PRICES} equal prices {times[-1]:5.1f} s CPU")
    return max(times) > MOST_SECONDS


def main(sizes):
    worst = 0
    for layout in LAYOUTS:
        rule = learn_rule(Page(html(layout, 5, "Údaj {}"), "https://shop.example/p"), "1,2 kg", parameter=WEIGHT)
        jobs = [
            ("apply a rule", rule.apply, "Údaj {}", lambda found, rows: found[0].text == "1,2 kg"),
            ("apply, label on every row", rule.apply, "Hmotnost", lambda found, rows: found[0].relevance < 0.5),
            ("find rows", find_rows, "Údaj {}", lambda found, rows: len(found) == rows),
        ]
        for name, work, label, is_right in jobs:
            each_row, line = [], f"{layout:6}{name:27}"
            for rows in sizes:
                cpu, wall, result = seconds(work, html(layout, rows, label))
                assert is_right(result, rows), (layout, name, rows)
                each_row.append(cpu / rows)
                line += f"{rows:7} rows {cpu * 1000:5.0f} ms CPU {wall * 1000:5.0f} ms wall"
            worst = max(worst, growth := each_row[-1] / each_row[0])
            print(f"{line}   each row x{growth:.2f}")
    return teaching_is_slow() or worst > 2


if __name__ == "__main__":
    sys.exit(main(sorted(map(int, sys.argv[1:])) or [1_000, 10_000]))
