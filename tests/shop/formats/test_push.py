import sqlite3
import threading
from decimal import Decimal

import pytest
import sqlalchemy as sa

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.formats.product import Attribute
from shopcrawl.shop.formats.table import Change, Conflict, PushMapping, PushRow, PushValue, load_mapping, push

CATALOG = Catalog(
    {
        "parameters": {
            "weight": {"type": "number", "unit": "g"},
            "runtime": {"type": "number", "unit": "h"},
            "size": {"type": "dimensions", "unit": "mm"},
            "frost": {"type": "range", "unit": "°C"},
            "wifi": {"type": "boolean"},
            "color": {"type": "choice", "choices": {"černá": ["black"], "bílá": ["white"]}},
            "card": {},
        }
    }
)


class Shop:
    def __init__(self, url):
        self.url = url
        driver = url.replace("postgresql:", "postgresql+psycopg:").replace("mariadb:", "mysql+pymysql:")
        self.engine = sa.create_engine(driver, poolclass=sa.NullPool)
        self.dialect = self.engine.dialect.name

    def sql(self, *statements):
        with self.engine.begin() as connection:
            for statement in statements:
                result = connection.execute(sa.text(statement))
            return [tuple(row) for row in result] if result.returns_rows else None

    def push(self, columns, *rows, add=False, dry_run=False, **mapping):
        mapping = PushMapping(**{"table": "goods", "key": "sku", "columns": columns} | mapping)
        return push(self.url, mapping, CATALOG, rows, add=add, dry_run=dry_run)


@pytest.fixture
def table(database_url):
    return Shop(database_url)


def goods(table, columns, *rows):
    charset = "CHARACTER SET utf8mb4" if table.dialect == "mysql" else ""
    table.sql(f"CREATE TABLE goods (sku VARCHAR(20) PRIMARY KEY, {columns}) {charset}")
    table.sql("SELECT 1", *(f"INSERT INTO goods VALUES ({row})" for row in rows))


def grams(number, imported=None, pushed=None):
    settled = Attribute("Hmotnost", (f"{number} g".replace(".", ","),), numbers=(Decimal(number),), unit="g")
    return PushValue(settled, imported and Attribute(imported[0], imported[1:]), pushed)


def text(value):
    return PushValue(Attribute("x", (value,)))


def row(code, **values):
    return PushRow(code, f"Zboží {code}", values)


KG = {"weight": {"column": "w", "unit": "kg"}}
GRAMS = {"weight": {"column": "w", "unit": "g"}}


@pytest.mark.parametrize("kind", ["NUMERIC(8, 3)", "REAL", "FLOAT", "VARCHAR(20)"])
def test_a_filled_cell_changes_only_if_it_holds_what_was_imported_or_pushed(table, kind):
    old, same = ("'1,2'", "'1500 g'") if "CHAR" in kind else (1.2, 1.5)
    goods(table, f"w {kind}", "'A', NULL", *(f"'{code}', {old}" for code in "BCDEG"), f"'F', {same}")
    rows = [
        row("A", weight=grams("1500")),
        row("B", weight=grams("1500", imported=("Hmotnost (g)", "1200"))),
        row("C", weight=grams("1500", imported=("Hmotnost", "900 g"), pushed="1200 g")),
        row("D", weight=grams("1500", imported=("Hmotnost", "900 g"), pushed="1 kg")),
        row("E", weight=grams("1500")),
        row("F", weight=grams("1500")),
        row("G"),
        row("a", weight=grams("7")),
    ]
    before = table.sql("SELECT * FROM goods ORDER BY sku")
    planned = table.push(KG, *rows, dry_run=True)
    assert table.sql("SELECT * FROM goods ORDER BY sku") == before

    result = table.push(KG, *rows)
    assert result == planned
    olds = {"A": None, "B": "1,2 kg", "C": "1,2 kg"}
    assert result.changes == [Change(code, "weight", "w", was, "1,5 kg") for code, was in olds.items()]
    assert result.conflicts == [Conflict(code, "weight", "w", "1,2 kg", "1,5 kg") for code in "DE"]
    assert (result.unchanged, result.missing) == (1, ["a"])
    after = table.sql("SELECT * FROM goods ORDER BY sku")
    assert [float(str(cell).replace(",", ".")) for _, cell in after[:3]] == [1.5] * 3
    assert after[3:] == before[3:]
    assert table.push(KG, *rows).changes == []


def test_each_type_of_value_is_written_once_and_can_be_replaced_later(table):
    goods(table, "s VARCHAR(40), f TEXT, wi BOOLEAN, c VARCHAR(9), ca TEXT, r INTEGER, e BIGINT", "'A'" + ", NULL" * 7)
    columns = {"size": {"column": "s", "unit": "cm"}, "frost": "f", "wifi": "wi", "color": "c", "card": "ca"}
    columns |= {"runtime": {"column": "r", "unit": "min"}, "gtin": "e"}
    first = {"size": "43 x 4,5 x 28 cm", "frost": "-10 až -5 °C", "wifi": "ne", "color": "černá"}
    first |= {"card": "'; DROP TABLE goods; -- %s 🙂", "runtime": "100 min", "gtin": "4006381333931"}
    values = {key: text(value) for key, value in first.items()}
    pushed = {change.parameter: change.new for change in table.push(columns, row("A", **values)).changes}
    assert table.sql("SELECT * FROM goods") == [
        ("A", "43 × 4,5 × 28", "-10 až -5 °C", False, "černá", first["card"], 100, 4006381333931)
    ]
    assert table.push(columns, row("A", **values)).unchanged == 7

    second = {"size": "1 x 2 x 3 m", "frost": "0-5 °C", "wifi": "ano", "color": "bílá", "card": "SD"}
    second |= {"runtime": "2 h", "gtin": "96385074"}
    values = {key: PushValue(text(value).settled, pushed=pushed[key]) for key, value in second.items()}
    assert len(table.push(columns, row("A", **values)).changes) == 7


def test_a_value_that_would_be_cut_or_rounded_is_reported_and_left_out(table):
    goods(table, "w NUMERIC(4, 2), c VARCHAR(3), s INTEGER", "'A', NULL, NULL, NULL", "'B', NULL, NULL, NULL")
    rows = [row("A", weight=grams("1235"), card=text("SDXC"), size=text("2 x 2 cm")), row("B", weight=grams("100000"))]
    result = table.push(KG | {"card": "c", "size": {"column": "s", "unit": "mm"}}, *rows)
    assert [each.cause.split(";")[0] for each in result.misfits] == [
        "the column would round it",
        "the column holds 3 characters",
        "the column takes one number",
        "the number is out of the column's range",
    ]
    assert table.sql("SELECT w, c, s FROM goods") == [(None, None, None)] * 2

    rounding = {"weight": KG["weight"] | {"decimals": 2}}
    assert table.push(rounding, rows[0]).changes[0].new == "1,24 kg"
    assert table.push(rounding, rows[0]).unchanged == 1


def test_zero_is_a_value_unless_the_mapping_calls_it_empty(table):
    goods(table, "w NUMERIC(9, 2) NOT NULL", "'A', 0")
    assert table.push(GRAMS, row("A", weight=grams("5"))).conflicts[0].holds == "0 g"
    assert table.push({"weight": GRAMS["weight"] | {"empty": 0}}, row("A", weight=grams("5"))).changes[0].old is None


def test_text_columns_are_read_and_written_in_the_mappings_language(table):
    goods(table, "w TEXT", "'A', '1,250 g'", "'B', NULL")
    result = table.push({"weight": "w"}, row("A", weight=grams("1250")), row("B", weight=grams("1.125")), language="en")
    assert result.unchanged == 1
    assert table.sql("SELECT w FROM goods WHERE sku = 'B'") == [("1.125 g",)]


def test_rows_are_added_only_on_request(table):
    serial = {"sqlite": "INTEGER NOT NULL", "postgresql": "SERIAL", "mysql": "INTEGER AUTO_INCREMENT"}[table.dialect]
    table.sql(f"CREATE TABLE goods (id {serial} PRIMARY KEY, sku VARCHAR(9), title TEXT NOT NULL, w INTEGER DEFAULT 7)")
    rows = [row("A", weight=grams("5")), row("B")]
    assert table.push(GRAMS, *rows).missing == ["A", "B"]
    with pytest.raises(ShopcrawlError, match="no value for title"):
        table.push(GRAMS, *rows, add=True, dry_run=True)
    assert table.push(GRAMS, *rows, add=True, name="title").added == ["A", "B"]
    assert table.sql("SELECT sku, title, w FROM goods ORDER BY sku") == [("A", "Zboží A", 5), ("B", "Zboží B", 7)]


def test_a_failure_in_a_late_row_undoes_the_whole_push(table):
    goods(table, "w INTEGER CHECK (w < 600)")
    with pytest.raises(ShopcrawlError, match=r"(?i)constraint"):
        table.push(GRAMS, *(row(str(n), weight=grams(str(n))) for n in range(1, 601)), add=True)
    assert table.sql("SELECT COUNT(*) FROM goods") == [(0,)]


def test_odd_names_are_quoted_and_a_numeric_key_matches_only_its_own_spelling(table):
    name, column = 'order "x" `y`; --', "váha % (g): a.b"
    shape = sa.Table(
        name, sa.MetaData(), sa.Column("select", sa.Integer, unique=True), sa.Column(column, sa.Integer, key="w")
    )
    shape.create(table.engine)
    with table.engine.begin() as connection:
        connection.execute(shape.insert(), [{"select": 0}, {"select": 7}])
    rows = [row(code, weight=grams("5")) for code in ("7", "007", "A")]
    assert table.push({"weight": {"column": column, "unit": "g"}}, *rows, table=name, key="SELECT").missing == [
        "007",
        "A",
    ]
    with table.engine.connect() as connection:
        assert sorted(connection.execute(shape.select()).all()) == [(0, None), (7, 5)]


def test_a_name_pasted_with_separate_accents_finds_its_column(table):
    table.sql("CREATE TABLE goods (sku VARCHAR(9) PRIMARY KEY, váha INTEGER)", "INSERT INTO goods (sku) VALUES ('A')")

    table.push({"weight": {"column": "va\u0301ha", "unit": "g"}}, row("A", weight=grams("5")))

    assert table.sql("SELECT váha FROM goods") == [(5,)]


def test_a_table_that_cannot_be_pushed_to_safely_is_refused(table):
    table.sql(
        "CREATE TABLE loose (sku VARCHAR(9), w INTEGER)",
        "CREATE TABLE goods (id INTEGER PRIMARY KEY, sku VARCHAR(9), w INTEGER, day DATE)",
        "INSERT INTO goods (id, sku) VALUES (1, 'A'), (2, 'A')",
    )
    causes = [
        ("w", "loose", "not unique in 'loose'"),
        ("w", "goods", "two rows have 'A'"),
        ("w", "good", "no table 'good'; did you mean 'goods'"),
        ("x", "goods", "no column 'x'"),
        ("day", "goods", "of type DATE"),
    ]
    if table.dialect == "mysql":
        table.sql("CREATE TABLE old (sku VARCHAR(9) PRIMARY KEY, w INTEGER) ENGINE = MyISAM")
        table.sql("CREATE TABLE latin (sku VARCHAR(9) PRIMARY KEY, w TEXT CHARACTER SET latin1)")
        causes += [("w", "old", "MyISAM, which cannot undo"), ("w", "latin", "Incorrect string value")]
    for column, name, cause in causes:
        with pytest.raises(ShopcrawlError, match=cause):
            table.push({"card": column}, row("A", card=text("černá")), table=name, add=True)


def test_an_edit_that_commits_during_the_push_is_not_overwritten(table):
    goods(table, "w INTEGER", "'A', NULL")
    with table.engine.connect() as clerk:
        clerk.execute(sa.text("UPDATE goods SET w = 9"))
        results = []
        pushing = threading.Thread(target=lambda: results.append(table.push(GRAMS, row("A", weight=grams("5")))))
        pushing.start()
        pushing.join(0.5)
        assert pushing.is_alive()
        clerk.commit()
    pushing.join()
    assert results[0].conflicts == [Conflict("A", "weight", "w", "9 g", "5 g")]


@pytest.mark.parametrize("database_url", ["postgresql", "mariadb"], indirect=True)
def test_a_row_that_has_changed_since_the_push_began_does_not_fail_it(strict_database_url):
    table = Shop(strict_database_url)
    goods(table, "w INTEGER, stock INTEGER", "'A', NULL, 5", "'B', NULL, 5")

    def rows():
        table.sql("UPDATE goods SET stock = 4", "UPDATE goods SET w = 9 WHERE sku = 'B'")
        yield from (row(code, weight=grams("5")) for code in "AB")

    result = push(
        table.url, PushMapping(table="goods", key="sku", columns=GRAMS), CATALOG, rows(), add=False, dry_run=False
    )

    assert result.conflicts == [Conflict("B", "weight", "w", "9 g", "5 g")]
    assert table.sql("SELECT * FROM goods ORDER BY sku") == [("A", 5, 4), ("B", 9, 4)]


def test_enumerations_take_only_their_own_values(table):
    if table.dialect == "postgresql":
        table.sql("CREATE TYPE shade AS ENUM ('černá')")
    kinds = {"postgresql": "shade", "mysql": "ENUM('černá')", "sqlite": "VARCHAR(5)"}
    goods(table, f"c {kinds[table.dialect]}", "'A', NULL", "'B', NULL")
    result = table.push({"color": "c"}, row("A", color=text("černá")), row("B", color=text("stříbrná")))
    assert ([each.code for each in result.changes], [each.code for each in result.misfits]) == (["A"], ["B"])


def test_a_value_that_the_database_alters_undoes_the_push(tmp_path):
    table = Shop(f"sqlite:///{tmp_path / 'shop.db'}")
    goods(table, "c TEXT", "'A', NULL")
    table.sql("CREATE TRIGGER cut AFTER UPDATE ON goods BEGIN UPDATE goods SET c = substr(c, 1, 2); END")
    with pytest.raises(ShopcrawlError, match="stored 'SD' in 'c' of 'A', not 'SDXC'"):
        table.push({"card": "c"}, row("A", card=text("SDXC")))
    assert table.sql("SELECT c FROM goods") == [(None,)]
    assert sqlite3.connect(tmp_path / "shop.db").execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_missing_database_is_not_created_and_its_password_is_not_shown(table):
    url = sa.make_url(table.url)
    url = url.set(database=f"{url.database}x", password=None if table.dialect == "sqlite" else "tajneheslo")
    table.url = url.render_as_string(hide_password=False)
    with pytest.raises(ShopcrawlError, match=r"^database ") as error:
        table.push(GRAMS)
    assert "tajneheslo" not in str(error.value)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("  wieght: w", ":4: columns.wieght: the catalog has no such parameter; did you mean 'weight'"),
        ("  weight: {column: w, unit: cm}", ":4: columns.weight.unit: weight is in g"),
        ("  weight: w\n  card: W", ":5: columns.card: the column 'W' already holds weight"),
        ("  weight: sku", "already holds the key"),
        ("  price: cena", "never overwrites"),
        ("  weight: w\nversion: 2", ":5: version: .* needs an upgrade"),
    ],
)
def test_a_fault_in_the_mapping_names_its_line(tmp_path, lines, cause):
    path = tmp_path / "push.yaml"
    path.write_text(f"table: goods\nkey: sku\ncolumns:\n{lines}\n")
    with pytest.raises(ShopcrawlError, match=cause):
        load_mapping(path, CATALOG)
