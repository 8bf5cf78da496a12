from datetime import UTC, date, datetime

import pytest

from shopcrawl import Page
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.sites.events import events_of

NOW = datetime(2027, 3, 10, 12, tzinfo=UTC)


def found(name, body, kind=Kind.PRODUCT, at=NOW):
    page = Page(f'<html lang="cs"><title>{name}</title><h1>{name}</h1>{body}', "https://obchod.example/a")
    return [(event.name, event.start) for event in events_of(page, kind, at)]


@pytest.mark.parametrize(
    ("name", "kind"), [("Stan Horal 2", Kind.PRODUCT), ("Festivalový stan", Kind.PRODUCT), ("Stany", Kind.LISTING)]
)
@pytest.mark.parametrize(
    "line",
    [
        "Doručíme v pátek 12. 3. 2027 do 18:00, Praha",
        "K vyzvednutí v pátek 12. 3. od 10:00 na prodejně Brno",
        "Osobní odběr Brno: pátek 12. 3. 2027 od 10:00",
        "Zásilkovna Praha – pátek 12. 3.<br>Kurýr Brno – pondělí 15. 3. 8:00–12:00",
        "Akce platí od 12. 3. do 31. 3. 2027 v Brně",
        "Akce 12. 3. – 31. 3. 2027, prodejna Brno",
    ],
)
def test_a_products_delivery_or_sale_is_no_event(kind, name, line):
    assert found(name, f"<p>2 490 Kč<p>{line}<p><button>Do košíku</button>", kind) == []


def test_a_day_and_an_hour_do_not_make_a_product_an_event():
    assert found("Stan Horal 2", "<p>2 490 Kč<p>Brno: pátek 12. 3. 2027 od 10:00") == []


def test_a_product_gives_the_event_that_it_sells_and_no_other():
    body = "<p>Termín: 14. 4. 2027 18:00<p>Místo: Vinárna Sklep, Brno<p>590 Kč<h2>Další akce</h2>"
    body += "".join(f"<div><h3>Kurz {n}</h3><p>{n}. 5. 2027 18:00, Praha</div>" for n in (5, 6))
    assert found("Degustace vín", body) == [("Degustace vín", date(2027, 4, 14))]


def test_relative_days_count_by_the_local_clock():
    rows = "".join(f"<li>{day} 20:00 Koncert {n}, Brno" for n, day in enumerate(("Dnes", "Zítra", "20. 3. 2027")))
    after_midnight = datetime(2027, 3, 10, 23, 30, tzinfo=UTC)
    assert [day.day for _, day in found("Program", f"<ul>{rows}</ul>", Kind.EVENT, after_midnight)] == [11, 12, 20]
