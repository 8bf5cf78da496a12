"""Every row of every item is kept, and written only when it changes."""

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.reading import ItemReading, KeptRow
from shopcrawl.store.rows import each_item, load_rows

WEIGHT = KeptRow("Váha", "164 g", ("Tělo",), pdf_page=2)
ODD = KeptRow("Kód\0", "\ud800", in_doubt=True)


def kept(database):
    with database.reading() as connection:
        found = {item.page_id: item.rows for item in each_item(connection)}
        assert load_rows(connection, found) == found
    return list(found.values())


def test_rows_follow_the_page(shop, database):
    shop.crawl(rows=(WEIGHT, ODD))
    assert kept(database) == [[WEIGHT, ODD]]
    shop.crawl(items=[ItemReading("S", rows=(WEIGHT,)), ItemReading("L", rows=(ODD,))], rows=(WEIGHT,))
    assert sorted(kept(database)) == [[ODD], [WEIGHT]]
    shop.crawl(rows=(WEIGHT,))
    assert kept(database) == [[WEIGHT]]
    shop.crawl(kind=Kind.OTHER)
    assert kept(database) == []


def test_unchanged_rows_are_not_written_again(shop):
    shop.crawl(rows=(WEIGHT,))
    statements = []

    def note(connection, cursor, statement, *rest):
        statements.append(statement)

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    shop.crawl(rows=(WEIGHT,))
    sa.event.remove(sa.Engine, "before_cursor_execute", note)
    assert [each.split()[0] for each in statements if "shopcrawl_rows" in each] == ["SELECT"]
