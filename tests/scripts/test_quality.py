"""`python -m scripts.quality`, on corpora so small that each figure can be worked out by hand."""

import json

import pytest

from scripts.quality import products
from scripts.quality.__main__ import TASKS, main
from scripts.quality.redesign import redesigned
from scripts.training.corpus import is_set_aside
from shopcrawl import Page
from tests.operating import CHECKOUT, product


@pytest.fixture
def corpus(tmp_path):
    def write(name, *cases):
        (tmp_path / name).mkdir()
        (tmp_path / name / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))

    return write


@pytest.fixture
def run(tmp_path, capsys):
    def figures(*tasks):
        files = sorted(tmp_path.rglob("*"))
        main([str(tmp_path), *tasks])
        assert sorted(tmp_path.rglob("*")) == files
        return capsys.readouterr()

    return figures


def quantity(text, expect):
    return {"text": text, "lang": "cs", "label": None, "unit": "g", "expect": expect}


def page(site, number=1, **rest):
    return {"id": f"{site}-{number}", "site": site, "url": f"https://{site}/{number}", "kind": "product", **rest}


def test_it_prints_tables_and_names_the_missing_corpora(corpus, run):
    corpus("quantities", quantity("1,5 kg", "1500"), quantity("2 kg", "3"), quantity("–", "5"), quantity("–", None))

    out, err = run()

    assert out.splitlines() == [
        "### Checks on development pages",
        "",
        "| Task | Measured on | F1 | Arrives | Right | Other tools |",
        "| --- | --- | --- | --- | --- | --- |",
        "| Numbers with units | Short texts: 4 | 0.400 | | | Pint reads 30% † |",
    ]
    assert "Skipped shop: the folder has no corpus monitors." in err
    assert err.count("Skipped") == len(TASKS) - 1


@pytest.mark.parametrize(("tasks", "said"), [([], "nothing could be measured"), (["prices"], "no such task: prices")])
def test_it_fails_with_nothing_to_measure(run, capsys, tasks, said):
    with pytest.raises(SystemExit, match="2"):
        run(*tasks)
    assert said in capsys.readouterr().err


def test_a_rule_is_judged_on_the_other_pages(corpus, run):
    def kettle(number, printed, labelled):
        field = labelled and {"label": "Objem", "value": labelled, "layout": "table"}
        html = product(f"Konvice {number}", Barva="bílá", Objem=printed)
        return page("konvice.example", number, html=html, fields={"volume": field})

    # Two rules, each right on the other example, and wrong on the page whose label says that it has no volume.
    corpus("specs", kettle(1, "1,7 l", "1,7 l"), kettle(2, "1,2 l", "1,2 l"), kettle(3, "0,5 l", None))

    out = run("rules").out

    assert "| A rule from one example | Specifications: 3 pages of 1 sites | 0.667 | 100% | 50.0% |" in out
    assert "| A rule after a simulated redesign | Specifications: 3 pages of 1 sites | 0.667 |" in out


def test_a_redesign_changes_the_markup_and_keeps_the_rows():
    after = redesigned(
        Page(product("Konvice", '<p class="note">Nová', Barva="bílá", Objem="1 l"), "https://a.example/")
    )

    assert not after.root.xpath("//table | //*[@class='note']")
    assert " ".join(after.visible.text.split()).endswith("Konvice Objem 1 l Barva bílá Nová")


def test_a_site_is_unseen_only_if_no_development_corpus_has_it(corpus, tmp_path):
    names = [f"shop{number}" for number in range(30)]
    unseen, read, *_ = filter(is_set_aside, names)
    tuned = next(name for name in names if not is_set_aside(name))
    corpus("shops", page(unseen), page(read), page(tuned))
    for name in products.DEVELOPED_ON:
        corpus(name, *([page(f"www.{read}.cz")] if name == "variants" else []))

    assert [each.site for each in products.unseen_pages(tmp_path)] == [unseen]


@pytest.mark.slow
def test_a_whole_shop_is_crawled_in_a_workspace_of_its_own(corpus, run, tmp_path, monkeypatch):
    def monitor(number, name, printed):
        rows = [["Reaktionszeit", printed], ["Helligkeit", "300 cd/m²"], ["Lautsprecher", "Nein"]]
        pages = [{"shop": 0, "title": name, "price": 199.0, "rows": rows}]
        own = {"id": f"M{number}", "name": f"Monitor {name}", "ean": None, "sold": True, "filled": False}
        return own | {"truth": {"odezva": [[4.0]], "reproduktory": ["no"]}, "pages": pages}

    catalog = {"id": "catalog", "parameters": {"odezva": {"name": "Odezva", "type": "number", "unit": "ms"}}}
    catalog["parameters"]["reproduktory"] = {"name": "Reproduktory", "type": "boolean"}
    names = "Zorvex ZX2740Q", "Clonika CL3215U", "Jasnar JS2490F"
    corpus("monitors", catalog, *map(monitor, (3, 6, 7), names, ("4 ms", "5 ms", "4 ms")))
    monkeypatch.setenv("SHOPCRAWL_DATABASE_URL", f"sqlite:///{tmp_path}/real.db")

    out = run("shop").out

    assert "| Pages linked to the shop's product | Monitors: 2 products | | 100% | 100.0% | |" in out
    assert "| A shop's missing values | Monitors: 2 products, 4 parameters | | 50% | 50.0% | |" in out
    assert "| Monitors: 3 products, 2 parameters | | 83% | 83.3% | |" in out


def test_the_manual_names_every_task():
    manual = (CHECKOUT / "docs" / "quality.md").read_text("utf-8")

    assert [name for name in TASKS if f"`{name}`" not in manual] == []
