import threading

import lxml.html
import pytest

from shopcrawl.store.studio.edits import last_edits
from shopcrawl.studio.sites import crawler, overview
from tests.operating import product, wait_until
from tests.studio.forms import Form, text_of

SITE = "/sites/127.0.0.1"
FILE = "rules/127.0.0.1.yaml"
RULES = "rules:\n  weight: {label: Netto}  # checked by hand\n"


@pytest.fixture
def gate(shop):
    """The shop's last page answers only once this is set, so a crawl lasts as long as a test needs."""
    opened = threading.Event()
    stock(shop, "Hmotnost")
    shop.pages["/p5"] = lambda page=shop.pages["/p5"]: opened.wait(120) and page
    yield opened
    opened.set()


@pytest.fixture
def redesigned(operator, shop):
    stock(shop, "Netto")
    operator.site(shop, RULES)
    operator.crawl()
    stock(shop, "Čistá_tíha")
    operator.crawl()


def stock(shop, label):
    rows = ({label: f"{n + 1},5 kg", "Šířka": f"{n + 20} mm", "Barva": "bílá"} for n in range(6))
    cart = "<p class=price>Cena: 990 Kč</p><button>Přidat do košíku</button>"
    shop.stock({f"/p{n}": product(f"Konvice {n}", cart, **row) for n, row in enumerate(rows)})


def wait_for_the_end(client):
    wait_until(lambda: client.get(f"{SITE}/progress").json() is None, 120)


def edits(studio, subject="127.0.0.1"):
    return [(each.made_by, each.action, each.detail) for each in last_edits(studio.store.database, subject)]


@pytest.mark.parametrize("language", ["cs", "en"])
def test_every_page_of_the_sample_sites_opens(sample_studio, language):
    client, domains = sample_studio.client(language=language), sample_studio.workspace.domains()
    assert all(f"/sites/{domain}" in client.get("/sites").text for domain in domains)
    for path in (f"/sites/{domain}{page}" for domain in domains for page in ("", "/settings", "/file", "/repair")):
        assert client.get(path).status_code == 200, path


def test_a_site_is_added_once(studio, shop):
    client = studio.client()
    assert "There are no sites yet" in client.get("/sites").text
    assert "The site is added" in client.submit("/sites", url=shop.url).text
    assert "already here" in client.submit("/sites", url=f"{shop.url}/more").text
    assert studio.workspace.site("127.0.0.1").file.start_urls == (f"{shop.url}/", f"{shop.url}/more")
    assert edits(studio)[-1] == ("vedouci", "site_added", f"{shop.url}/")


@pytest.mark.parametrize(("fields", "source"), [({}, None), ({"source": "primary"}, "primary")])
def test_a_site_is_added_as_the_manufacturers(studio, shop, fields, source):
    studio.client().submit("/sites", url=shop.url, **fields)

    assert studio.workspace.site("127.0.0.1").file.source == source


@pytest.mark.parametrize(
    "fields",
    [{"url": ""}, {"url": "ftp://shop.example/"}, {"url": "https://shop.example/", "domain": "../other.example"}],
)
def test_a_bad_address_adds_no_site(studio, fields):
    page = studio.client().submit("/sites", **fields)
    assert (page.status_code, list((studio.root / "rules").iterdir())) == (400, [])
    assert f'name="url" value="{fields["url"]}"' in page.text


def test_the_list_has_pages(studio, monkeypatch):
    monkeypatch.setattr(overview, "SITES_A_PAGE", 2)
    for name in "abc":
        studio.workspace.add_site(f"https://{name}.example/")
    first, second = (text_of(studio.client().get(f"/sites?page={page}")) for page in (1, 2))
    assert ["b.example" in first, "c.example" in first, "Next crawl c.example" in second] == [True, False, True]


def test_adding_a_site_and_watching_its_crawl_in_the_browser(studio, operator, shop, gate, browse):
    page = browse(studio)
    page.goto("/sites")
    page.keyboard.type(f"{shop.url}\n")
    page.get_by_text("Web je přidaný").wait_for()
    operator.site(shop, "")
    page.get_by_role("button", name="Spustit stahování").click()
    page.locator("#crawl").get_by_text("5 produktů").wait_for(timeout=120_000)
    assert 0 < page.locator("#crawl progress").evaluate("bar => bar.value") < 1
    gate.set()
    page.locator(".runs .badge.good").wait_for(timeout=120_000)
    assert page.locator(".chart [role=img]").count() == 1
    assert "6 / 6" in page.locator(".fill tr", has_text="Hmotnost").inner_text()
    assert len(operator.numbers()) == 6


def test_a_crawl_is_stopped_and_none_starts_twice_or_past_the_limit(studio, operator, shop, gate, monkeypatch):
    monkeypatch.setattr(crawler, "MOST_CRAWLS", 1)
    operator.site(shop)
    studio.workspace.add_site(shop.url.replace("127.0.0.1", "localhost"))
    client = studio.client("operator")
    client.submit(f"{SITE}/crawl")
    assert "already being crawled" in text_of(client.submit(f"{SITE}/crawl"))
    assert "at most 1 sites" in text_of(client.submit("/sites/localhost/crawl"))
    assert "Stop the crawl first" in text_of(studio.client().submit(f"{SITE}/remove"))
    wait_until(lambda: shop.hits["/p5"], 120)
    assert "stopping" in text_of(client.submit(f"{SITE}/stop"))
    gate.set()
    wait_for_the_end(client)
    assert client.get(SITE).text.count('class="badge bad"') == 0
    assert operator.numbers()


def test_a_crawl_from_the_command_line_shows_and_is_stopped(studio, operator, shop, gate):
    operator.site(shop)
    client = studio.client()
    with operator.start_crawl() as process:
        wait_until(lambda: shop.hits["/p5"], 120)
        assert "127.0.0.1 crawling" in text_of(client.get("/sites"))
        for _ in range(2):
            assert "stopping" in text_of(client.submit(f"{SITE}/stop"))
        gate.set()
        process.communicate()
    assert "stopped" in text_of(client.get(SITE))


def test_a_failed_crawl_raises_an_alert(studio, operator, shop):
    operator.site(shop)
    client = studio.client()
    client.submit(f"{SITE}/crawl")
    wait_for_the_end(client)
    assert "Crawl failed The stored values stay" in text_of(client.get(SITE))


def test_a_broken_rule_leads_to_its_page_and_to_the_repair(redesigned, studio, operator, shop, browse):
    page = browse(studio, "operator", "en")
    page.goto(SITE)
    alert = page.locator(".alerts article", has_text="Fewer values: Hmotnost")
    link = alert.get_by_role("link", name="Open the page").get_attribute("href")
    assert link.startswith("/teach?url=http%3A%2F%2F127.0.0.1") and link.endswith("&parameter=weight")
    page.get_by_label("Parameter").select_option("weight")
    page.wait_for_url("**parameter=weight*")
    before, after = page.locator(".chart title").all_text_contents()
    assert "6 accepted" in before and "0 accepted" in after

    old = studio.workspace.site("127.0.0.1").file
    alert.get_by_role("link", name="Propose a repair").click()
    page.get_by_role("button", name="Apply the chosen repairs").click()
    page.get_by_text("The rules are repaired").wait_for()
    new = studio.workspace.site("127.0.0.1").file
    assert [spec.label for spec in new.rules["weight"]] == ["Čistá tíha"]
    assert new.model_dump(exclude={"rules"}) == old.model_dump(exclude={"rules"})
    assert edits(studio) == [("obsluha", "repair", "weight")]
    operator.crawl()
    page.reload()
    assert (page.locator(".alerts").count(), len(operator.numbers())) == (0, 6)


def test_a_stale_repair_is_not_written_and_a_manager_accepts_the_change(redesigned, studio, operator, shop):
    client = studio.client()
    assert "Nalezeno u 0 z 6 produktů, dříve u 100 %" in text_of(studio.client(language="cs").get(SITE))
    form = Form(client, f"{SITE}/repair")
    operator.site(shop, RULES.replace("Netto", "Brutto"))
    text = operator.read(FILE)
    assert "nothing was saved" in text_of(form.send())
    assert operator.read(FILE) == text
    page = text_of(client.submit(f"{SITE}/accept", parameter="weight"))
    assert "1 alert is closed" in page and "Fewer values" not in page
    assert edits(studio)[0][:2] == ("vedouci", "accepted")
    assert "ubylo hodnot: Hmotnost" in studio.client(language="cs").get(SITE).text


def test_settings_keep_the_comments_and_what_others_have_saved(studio, operator, shop):
    operator.site(shop, RULES)
    client = studio.client()
    first, second, third = (Form(client, f"{SITE}/settings") for _ in range(3))
    first.send(schedule="own", cron="0 4 * * MON", start_urls=f"{shop.url}/\n{shop.url}/a")
    second.send(source="primary", language="sk", start_urls=f"{shop.url}/\n{shop.url}/b")
    assert third.send(schedule="30 2 * * *").status_code == 409
    file = studio.workspace.site("127.0.0.1").file
    assert (file.schedule.cron, file.source, file.language, len(file.start_urls)) == ("0 4 * * MON", "primary", "sk", 3)
    assert operator.read(FILE).endswith(RULES)
    Form(client, f"{SITE}/settings").send(source=None, schedule="")
    assert edits(studio)[0] == ("vedouci", "settings", "schedule, source")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"start_urls": ""}, "not a web address"),
        ({"start_urls": "https://other.example/"}, "is not on 127.0.0.1"),
        ({"schedule": "own", "cron": "nightly"}, "no valid schedule"),
        ({"language": "xx"}, "is not one of"),
    ],
)
def test_bad_settings_are_refused(studio, operator, shop, fields, message):
    operator.site(shop)
    text, page = operator.read(FILE), Form(studio.client(), f"{SITE}/settings").send(**fields)
    assert (page.status_code, operator.read(FILE)) == (400, text)
    assert message in text_of(page)


def test_the_file_is_merged_with_rules_taught_meanwhile(studio, operator, shop):
    operator.site(shop, RULES)
    client = studio.client()
    first, second = (Form(client, f"{SITE}/file") for _ in range(2))
    operator.site(shop, RULES + "  width: {label: Šíře}\n")
    first.send(text=first.fields["text"].replace("delay: 0", "delay: 2"))
    saved = operator.read(FILE)
    assert "delay: 2" in saved and "Šíře" in saved
    page = second.send(text=second.fields["text"].replace("delay: 0", "delay: 3"))
    assert (page.status_code, operator.read(FILE)) == (409, saved)
    assert "+pace: {delay: 3}" in text_of(page)


def test_a_faulty_file_is_not_saved_and_one_on_disk_can_be_mended(studio, operator, shop):
    operator.site(shop, "folow: [x]\n")
    client, text = studio.client(), operator.read(FILE)
    assert "Mend the file" in text_of(client.get(SITE))
    assert client.submit(f"{SITE}/crawl").status_code == 400
    form = Form(client, f"{SITE}/settings")
    page = form.send(text=text.replace("folow", "# </textarea>\nfollw"))
    assert (page.status_code, operator.read(FILE)) == (400, text)
    assert lxml.html.fromstring(page.text).find(".//textarea").get("data-line") == "4"
    assert "faulty file" not in text_of(form.send(text=text.replace("folow", "follow")))


def test_a_removed_site_keeps_its_rules(studio, operator, shop):
    operator.site(shop, RULES)
    client, text = studio.client(), operator.read(FILE)
    assert "There are no sites yet" in text_of(client.submit(f"{SITE}/remove"))
    assert [path.read_text("utf-8") for path in (studio.root / "rules").glob("*.removed-*")] == [text]
    assert client.get(SITE).status_code == 404


def test_an_outage_is_told_in_czech_and_can_be_called_a_real_change(studio, operator, shop):
    stock(shop, "Hmotnost")
    operator.site(shop)
    operator.crawl()
    shop.pages |= {f"/p{n}": (200, {"Content-Type": "application/json"}, "{}") for n in range(6)}
    operator.crawl(status=1)

    shown = studio.client(language="cs").get(SITE).text
    assert all(text in shown for text in ("web má zřejmě výpadek", "není to stránka HTML", "Web se opravdu změnil"))
    assert "The site has really changed" not in studio.client().submit(f"{SITE}/accept").text
    operator.crawl()
    assert operator.numbers() == {}
