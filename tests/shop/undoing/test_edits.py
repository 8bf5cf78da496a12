"""Edits of the catalog and of site files, and sources that were added."""

from contextlib import contextmanager

import pytest

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.documents import edit_yaml
from shopcrawl.base.files.entries import mapping_at
from shopcrawl.base.files.recording import Recording, recorded
from shopcrawl.crawl.adding import add_source
from shopcrawl.extraction.page import Page
from shopcrawl.shop.undoing.files import note_changes
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.shop.goods import EAN, page
from tests.shop.learning.test_learned import crawl, right, sell
from tests.shop.undoing.state import decide, latest, refusal, state, undo

CATALOG, SITE = "data/catalog.yaml", "rules/one.example.yaml"


@contextmanager
def acting(staff, by="tester"):
    with recorded(Recording(lambda: staff.root)), Store(Workspace(staff.root).database_url) as store:
        yield store
        note_changes(store.database, by)


def put(staff, name, section, key, value, by="tester"):
    with acting(staff, by), edit_yaml(staff.root / name, lambda _: None) as document:
        mapping_at(document, section)[key] = value
    return latest(staff)


@pytest.fixture
def tent(staff):
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"one.example/a": page(Hmotnost="128 g", Prutů="3", Balení="200 g")})
    return staff


def test_later_edits_stay_and_what_depends_on_one_keeps_it(tent):
    staff, before = tent, state(tent)
    poles = put(staff, CATALOG, "parameters", "poles", {"name": "Prutů", "type": "number"})
    pegs = put(staff, CATALOG, "parameters", "pegs", {"name": "Kolíků"})
    renamed = put(staff, CATALOG, "parameters", "pegs", {"name": "Kolíky"}, by="kolega")
    rule = put(staff, SITE, "rules", "poles", {"label": "Prutů"})
    staff.run("reextract", "one.example")
    assert staff.settled("poles") == {"A": (3, "single")}

    assert "kolega has decided on the same thing" in refusal(staff, pegs)
    assert "one.example.yaml would be faulty" in refusal(staff, poles)
    undo(staff, rule)
    undo(staff, poles)
    assert ("poles" in staff.read(CATALOG), "Kolíky" in staff.read(CATALOG)) == (False, True)
    undo(staff, renamed)
    undo(staff, pegs)

    assert state(staff)[0] == before[0]


def test_a_rule_takes_its_values_with_it_and_asks_nothing(tent):
    staff, before = tent, state(tent)
    made = put(staff, SITE, "rules", "weight", {"label": "Balení"})
    staff.run("reextract", "one.example")
    assert staff.settled() == {"A": (200, "single")}

    undo(staff, made)

    assert state(staff) == before


def test_values_that_are_older_than_an_edit_outlive_it_under_a_renamed_label(staff):
    sell(staff, known=0)
    crawl(staff, Hmotnost=right)
    made = put(staff, "rules/a.example.yaml", "rules", "weight", {"label": "Balení"})
    crawl(staff, Schwerkraft=right)
    repair = put(staff, "rules/a.example.yaml", "rules", "weight", {"label": "Schwerkraft"})
    staff.run("reextract", "a.example")
    before = staff.settled()

    undo(staff, repair)
    undo(staff, made)

    assert len(before) == 12
    assert staff.settled() == before


def test_a_commands_edit_is_undone_unless_its_earlier_version_is_lost(tent):
    staff, before = tent, state(tent)
    staff.run("add-site", "https://two.example/")
    undo(staff, latest(staff))
    assert state(staff) == before

    staff.run("add-site", "https://one.example/more")
    for path in staff.root.glob("data/versions/*"):
        path.write_text("spoiled")
    assert "has not been kept" in refusal(staff, latest(staff))


def test_an_added_source_goes_with_its_page_and_its_site(staff_anywhere):
    def add(url, html, **options):
        with acting(staff) as store:
            add_source(store, Workspace(staff.root), "A", url, "tester", lambda _: Page(html, url), **options)
        return latest(staff)

    staff = staff_anywhere
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"one.example/other": page("Jiný", None)})
    before, html = state(staff), page(Hmotnost="128 g", price=990, extra="<button>Do košíku</button>")
    with pytest.raises(InputError, match="only a manager"):
        add("https://new.example/a", html, may_add_site=False)
    with pytest.raises(InputError, match="no product's page"):
        add("https://new.example/about", "<h1>O nás</h1>")
    assert state(staff) == before

    for url in ("https://one.example/a", "https://new.example/a"):
        made = add(url, html)
        assert staff.settled() == {"A": (128, "single")}
        later = decide(staff, "--page", url, "--parameter", "weight", "--reject", by="kolega")
        assert "kolega has decided on this source" in refusal(staff, made)
        undo(staff, later)
        undo(staff, made)
        assert state(staff) == before
