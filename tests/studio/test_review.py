import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from shopcrawl.shop.review.desk import Desk
from shopcrawl.store.shop.tables import decisions
from shopcrawl.studio.fetching import Fetcher
from tests.operating import product
from tests.shop.goods import CATALOG

SCRIPT = "<img src=x onerror=alert(1)>"


def waiting(studio, **asked):
    return list(Desk(studio.store, studio.workspace).waiting(**asked))


def with_alternative(studio):
    return next(each for each in waiting(studio, kind="page") if len(each.options) > 1 and "outdoor" in each.url)


def made(studio):
    """The decisions taken in the studio."""
    query = sa.select(decisions.c.action, decisions.c.text, decisions.c.decided_by).order_by(decisions.c.id)
    with studio.store.database.reading() as connection:
        return [tuple(row) for row in connection.execute(query.where(decisions.c.decided_by != "demo"))]


def listed(client, **asked):
    reply = client.get("/review", params={"each": 1} | asked)
    assert reply.status_code == 200
    return re.findall(r'data-item="([^"]+)"', reply.text)


def notice(reply):
    return html.unescape(re.search(r'<p class="notice[^>]*>([^<]*)', reply.text)[1])


def press(page, *keys, then):
    page.wait_for_load_state()
    for key in keys:
        page.keyboard.press(key)
    page.locator("main > .notice", has_text=then).wait_for()


def wait_for_mark(page, text):
    page.frame_locator("iframe").locator("#shopcrawl-value", has_text=text).wait_for()


@pytest.fixture
def stock(operator, shop):
    """Crawls tents with these weights. `1.250 kg` is doubtful on a Czech page."""

    def crawl(*weights, extra=""):
        tents = (product(f"Stan {n}", extra, Hmotnost=weight) for n, weight in enumerate(weights))
        shop.stock({f"/{n}": page for n, page in enumerate(tents)})
        operator.site(shop)
        operator.crawl()

    return crawl


@pytest.fixture
def conflict(studio, shop, stock):
    """One product of the shop, on two pages that disagree."""
    stock("1,2 kg", "900 g")
    rows = f"Kód;Název;Source URLs\nS1;Stan;{shop.url}/0 {shop.url}/1\n"
    studio.client().submit("/products/import", files={"file": ("zbozi.csv", rows.encode())})
    [item] = waiting(studio, kind="conflict")
    return item


def test_the_queue_is_that_of_the_command_line_and_can_be_narrowed(sample_studio):
    client, items = sample_studio.client("operator"), waiting(sample_studio)
    assert {"replacement", "match", "page"} <= {item.kind for item in items}
    assert listed(client) == [item.id for item in items]
    assert listed(client, kind="match") == [item.id for item in items if item.kind == "match"]
    assert listed(client, parameter="weight") == [item.id for item in items if item.scope.parameter == "weight"]
    assert listed(client, domain="outdoor.example") == [item.id for item in items if "outdoor" in (item.url or "")]
    assert listed(client, product="F-102", kind="value") == [items[0].id]
    assert client.get("/review?product=none").status_code == 404


def test_every_items_source_has_its_value_marked(sample_studio):
    client = sample_studio.client("operator")
    links = re.findall(r'target="source" href="([^"#]+)', client.get("/review?each=1").text)
    printed = [option.text for item in waiting(sample_studio) for option in item.options for _ in option.sources or [1]]
    marks = [re.findall(r"<shopcrawl-mark[^>]*>([^<]*)", client.get(html.unescape(link)).text) for link in links]
    # A picture's address is no text of its page.
    texts = ["" if each.startswith("https://") else "".join(each.split()) for each in printed]
    assert ["".join("".join(each).split()) for each in marks] == texts


def test_pages_of_the_queue_hold_each_item_once(studio, stock):
    client = studio.client()
    assert "Nothing waits for review" in client.get("/review").text
    stock(*(f"1.{201 + n} kg" for n in range(60)))
    assert listed(client) + listed(client, page=2) == [item.id for item in waiting(studio)]
    client.submit("/review/decide-all", action="rejected", items=listed(client, page=2))
    assert len(listed(client, page=2)) == len(waiting(studio)) == 50


def test_a_refused_correction_stays_in_its_field_and_text_stays_text(studio, stock):
    stock("1.250 kg")
    client, [item] = studio.client(), waiting(studio)
    reply = client.submit("/review/decide", action="corrected", item=item.id, text=SCRIPT)
    assert "is no clear value" in notice(reply)
    assert SCRIPT not in reply.text
    assert f'name="text" value="{html.escape(SCRIPT)}"' in reply.text
    assert "first" in notice(client.submit("/review/decide", action="corrected", item=item.id, text=" "))
    assert "no option 7" in notice(client.submit("/review/decide", action="accepted", item=item.id, option=7))
    assert made(studio) == []


def test_of_two_people_at_once_one_decides_and_the_other_is_told(studio, conflict):
    clients = [studio.client("operator"), studio.client("manager")]
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', clients[0].get("/review").text))
    del form["csrf"]
    with ThreadPoolExecutor() as pool:
        replies = pool.map(
            lambda n: clients[n].submit("/review/decide", action="accepted", option=n + 1, **form), (0, 1)
        )
        told = sorted(map(notice, replies))
    [(_, text, name)] = made(studio)
    assert told[0].startswith("Accepted")
    assert told[1] == f"Your choice was not saved. {name} has decided this item meanwhile: accepted {text}."


def test_bulk_leaves_a_conflict_and_saves_all_or_nothing(studio, conflict):
    client = studio.client()
    assert "1 item is left" in notice(client.submit("/review/decide-all", action="accepted", items=[conflict.id]))
    for fields in (
        {"action": "rejected", "items": [conflict.id, "v1-000000"]},
        {"action": "rejected", "items": [conflict.id], "text": "1 kg"},
        {"action": "corrected", "items": [conflict.id], "text": "těžký"},
    ):
        assert "Nothing was saved" in notice(client.submit("/review/decide-all", **fields))
    assert made(studio) == []


def test_items_of_two_parameters_are_not_corrected_together(sample_studio):
    ids = [waiting(sample_studio, parameter=key)[0].id for key in ("weight", "memory_card")]
    reply = sample_studio.client(language="cs").submit("/review/decide-all", action="corrected", items=ids, text="1 kg")
    assert notice(reply) == "Nic se neuložilo. Najednou lze opravit jen hodnoty jednoho parametru."
    assert made(sample_studio) == []


def test_notes_and_refusals_are_in_czech(sample_studio):
    client, items = sample_studio.client("operator", "cs"), waiting(sample_studio)
    shown = html.unescape(client.get("/review").text)
    assert [item.note for item in items if item.note and item.note in shown] == []
    [item, *_] = waiting(sample_studio, parameter="weight")
    assert notice(client.submit("/review/decide", action="corrected", item=item.id, text="těžký")) == (
        "„těžký“ není jednoznačná hodnota tohoto parametru. Nejde přečíst jako číslo v jednotce g."
    )


def test_a_picked_alternative_teaches_the_rule(sample_studio):
    item = with_alternative(sample_studio)
    rules = sample_studio.root / "rules" / "outdoor.example.yaml"
    before = rules.read_text("utf-8")
    reply = sample_studio.client("operator", "cs").submit("/review/decide", action="accepted", item=item.id, option=2)
    assert "Pravidlo webu outdoor.example se to naučilo. Na ostatních" in notice(reply)
    assert rules.read_text("utf-8") != before
    assert made(sample_studio) == [("accepted", item.options[1].value, "obsluha")]


def test_a_page_named_in_a_rule_is_downloaded_through_the_address_check(sample_studio, monkeypatch):
    item = with_alternative(sample_studio)
    inner, asked, fetch = "https://uvnitr.outdoor.example/", [], Fetcher.page
    rules = sample_studio.root / "rules" / "outdoor.example.yaml"
    rules.write_text(re.sub("taught_on: .*", f"taught_on: {inner}", rules.read_text("utf-8")), "utf-8")
    monkeypatch.setattr(Fetcher, "page", lambda self, url: asked.append(url) or fetch(self, url))
    sample_studio.client("operator").submit("/review/decide", action="accepted", item=item.id, option=2)
    assert asked == [inner]


def test_accepting_correcting_and_rejecting_by_key_outlives_a_crawl(studio, operator, stock, browse):
    weights = ("1.250 kg", "2.250 kg", "3.250 kg")
    stock(*weights)
    order = {item.url[-2:]: item.options[0] for item in waiting(studio)}
    (first, one), (second, two), (_, three) = order.items()
    page = browse(studio, "operator")
    page.goto("/review?each=1")
    wait_for_mark(page, one.text)
    page.keyboard.press("j")
    wait_for_mark(page, two.text)
    press(page, "a", then="Přijato")
    wait_for_mark(page, three.text)
    page.frame_locator("iframe").locator("h1").click()
    press(page, "r", then="Zamítnuto")
    press(page, "c", *"7 gram", "Enter", then="Opraveno")
    assert page.get_by_text("Nic nečeká na kontrolu").is_visible()

    stock(*weights, extra="<p>Novinka")
    assert operator.numbers(status="confirmed") == {first: 7, second: float(two.claim.number)}
    assert (operator.numbers(status="review"), operator.numbers()) == ({}, {})
    assert [(action, name) for action, _, name in made(studio)] == [
        (action, "obsluha") for action in ("accepted", "rejected", "corrected")
    ]


def test_bulk_decisions_by_key(studio, operator, stock, browse):
    stock(*(f"{n}.250 kg" for n in range(1, 7)))
    paths = [item.url[-2:] for item in waiting(studio)]
    page = browse(studio, "operator")
    page.goto("/review?each=1")
    press(page, "x", "x", "R", then="Zamítnuto: 2 položky")
    press(page, "x", "x", "C", *"5 g", "Enter", then="Opraveno: 2 položky")
    press(page, "*", "A", then="Přijato: 2 položky")
    assert operator.numbers(status="confirmed") == dict.fromkeys(paths[2:4], 5) | {
        path: 1250 + 1000 * int(path[1]) for path in paths[4:]
    }
    assert [name for *_, name in made(studio)] == ["obsluha"] * 6


def test_a_digit_picks_a_conflicts_option_and_shows_its_page(studio, conflict, browse):
    page = browse(studio, "operator")
    page.goto("/review")
    wait_for_mark(page, conflict.options[0].text)
    page.keyboard.press("2")
    wait_for_mark(page, conflict.options[1].text)
    press(page, "a", then="Přijato")
    page.goto("/products/product?code=S1")
    assert page.locator("#value-weight td > strong").inner_text() == conflict.options[1].value
    assert "obsluha" in page.locator("#value-weight .history").text_content()


def test_a_match_is_decided_without_scripts(sample_studio, browse):
    last = waiting(sample_studio, kind="match")[-1]
    page = browse(sample_studio, "operator", java_script_enabled=False)
    page.goto("/review?kind=match")
    page.locator("#queue li a").last.click()
    wait_for_mark(page, last.options[0].text)
    page.get_by_role("button", name="Přijmout", exact=True).click()
    page.locator("main > .notice", has_text="Přijato").wait_for()
    assert made(sample_studio) == [("accepted", last.code, "obsluha")]


def test_one_key_answers_a_question_for_the_ticked_forms_and_it_is_taken_back(studio, operator, stock, browse):
    stock("1.250 kg", "2.250 kg", "3.250 g")
    [question] = operator.json("review")
    assert listed(studio.client(), each=0) == [question["id"]]
    page = browse(studio, "operator")
    page.goto("/review")
    wait_for_mark(page, question["options"][0]["text"])
    page.get_by_label("1 hodnota").click()
    page.locator("h2").first.click()
    press(page, "a", then="Přijato: 2 hodnoty. 1 hodnoty se odpověď netýká")
    assert operator.numbers(status="confirmed") == {"/0": 1250, "/1": 2250}

    page.get_by_role("link", name="Rozhodnutí", exact=True).last.click()
    page.get_by_role("button", name="Vzít zpět").click()
    page.locator("main > .notice", has_text="vzato zpět").wait_for()
    assert len(operator.numbers(status="review")) == 3


def test_only_a_manager_adds_a_choice_and_its_name_stays_text(studio, operator, shop):
    (studio.root / "data" / "catalog.yaml").write_text(CATALOG, "utf-8")
    shop.stock({"/0": product("Stan", Hmotnost="1 kg", Barva="kohlig")})
    operator.site(shop)
    operator.crawl()
    [question] = listed(studio.client(), each=0)
    reply = {"action": "corrected", "question": question, "text": "<b>uhel", "is_new": 1}
    assert studio.client("operator").submit("/review/answer", **reply).status_code == 403
    assert notice(studio.client().submit("/review/answer", **reply)) == "Corrected: 1 value."
    assert "not saved" in notice(studio.client().submit("/review/answer", **reply))
    assert "&lt;b&gt;uhel" in studio.client().get("/decisions").text
    assert [each["value"] for each in operator.json("values", "--parameter", "color")] == ["<b>uhel"]


def test_a_question_about_an_ambiguous_label_says_what_accepting_means(studio, operator, shop):
    catalog = "parameters:\n  spin: {name: Otáčky odstřeďování, type: number, unit: rpm}\n"
    studio.workspace.root.joinpath("data/catalog.yaml").write_text(catalog, "utf-8")
    shop.stock({f"/mix%C3%A9r-{n}": product(f"Zorvex {n}", Otáčky=f"{n}00 ot./min", Barva="bílá") for n in (7, 8)})
    operator.site(shop, "products: [/mix]\n")
    operator.crawl()

    page = studio.client().get("/review").text

    assert "Accept only if the label means Otáčky odstřeďování here" in page
    assert ">mixér-7</a>" in page
