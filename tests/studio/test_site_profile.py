from shopcrawl.extraction.profile.learning import learn_profile
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.store.profiles import save_profile
from tests.template_shop import CONTACT, page


def teach(studio):
    site = studio.workspace.site(studio.workspace.add_site("https://mlynky.example/"))
    extra = CONTACT.replace("ze dvora", "&lt;b&gt;vzadu")
    pages = (site.page(page(n, rows={"Objem": "1,5 l"}, extra=extra), f"https://mlynky.example/{n}") for n in range(6))
    signs = [read_page(site, each).evidence.signs for each in pages]
    save_profile(studio.store.database, site.domain, learn_profile(signs))


def test_the_sites_screen_shows_the_profile_with_its_evidence(studio):
    teach(studio)

    shown = studio.client("operator").get("/sites/mlynky.example", headers={"Accept-Language": "cs"}).text

    assert "Jisté stránky mají hodnotu na stejném místě." in shown
    assert "page:" not in shown
    assert "„Vchod: &lt;b&gt;vzadu“" in shown
    assert "V čísle 1,250 je znak desetinný." in shown
