"""Changes of the catalog raise no alert, and hide none."""

import pytest

from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.operating import product
from tests.runs import Crawl

POWER = "{parameters: {power: {name: Příkon, type: number, unit: W}}}"
BEFORE = f"parameters: {{color: {{name: Barva}}}}\ncategories: {{kettles: {POWER}, pots: }}"
CHANGES = {
    "widened": f"parameters: {{color: {{name: Barva}}}}\ncategories: {{kettles: {POWER}, pots: {POWER}}}",
    "retyped": BEFORE.replace("name: Barva", "name: Barva, type: number"),
    "renamed away": BEFORE.replace("color: {name: Barva}", "color: {name: Nátěr}, shade: {name: Barva}"),
}


def crawl(staff, catalog, power_label="Příkon"):
    """Six kettles and four pots. Returns the parameters that have an alert."""
    staff.write("data/catalog.yaml", catalog)
    staff.site("one.example", "categories: [{category: kettles, url: /k}, {category: pots, url: /p}]")
    pages = {f"k{n}": product(f"Konvice {n}", Barva="bílá", **{power_label: f"{900 + n} W"}) for n in range(6)}
    pages |= {f"p{n}": product(f"Hrnec {n}", Barva="černá", Objem="2 l") for n in range(4)}
    workspace = Workspace(staff.root)
    site = workspace.site("one.example")
    with Store(workspace.database_url) as store, Crawl(store, site, workspace) as run:
        store.sync_catalog(site.catalog)
        run.summary.complete = True
        run.save(read_page(site, site.page(html, f"https://one.example/{path}")) for path, html in pages.items())
        run.finish()
    return [alert.split(": ")[1] for alert in run.summary.alerts]


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_of_the_catalog_raises_no_alert_and_a_later_loss_does(staff, change):
    assert crawl(staff, BEFORE) == []
    assert crawl(staff, CHANGES[change]) == []
    assert crawl(staff, CHANGES[change]) == []
    assert crawl(staff, CHANGES[change], "Žravost") == ["power"]


def test_a_loss_at_the_same_time_is_reported_until_it_is_over(staff_anywhere):
    crawl(staff_anywhere, BEFORE)
    assert crawl(staff_anywhere, CHANGES["widened"], "Žravost") == ["power"]
    assert crawl(staff_anywhere, CHANGES["widened"], "Žravost") == ["power"]
    assert crawl(staff_anywhere, CHANGES["widened"]) == []
