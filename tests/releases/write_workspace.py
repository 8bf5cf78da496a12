"""Keeps a small workspace as a release wrote it, with what that release showed of it.

Run it with the release's own environment: `RELEASE/.venv/bin/python tests/releases/write_workspace.py COMMIT`.
It uses only the commands and the studio, so that one script serves every release.
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import httpx2

PROGRAMS = Path(sys.executable).parent
USER, PASSWORD = "správa", "příliš žluťoučký kůň"
CATALOG = """\
version: 1
parameters:
  weight: {name: Hmotnost, type: number, unit: g}
  size: {name: Rozměry, type: dimensions, unit: mm}
  color: {name: Barva, type: choice, choices: {černá: [black], bílá: [white]}}
"""
PRODUCTS = """\
Kód;Název;EAN;Hmotnost;Záruka
F-1;Zorvex Mini 10;8590000001173;;2 roky
F-2;Zorvex Mini 20;8590000002170;;2 roky
F-3;Zorvex Cesta 30;8590000003177;900 g;3 roky
F-4;Clonika Vlna W2;;;
F-5;Clonika Vlna W7;;;
"""
PUSH = "version: 1\ntable: goods\nkey: sku\ncolumns:\n  weight: {column: grams, unit: g}\n"
QUESTIONS = [
    "values --of pages",
    "values --of shop",
    "values --of offers",
    "review",
    "history F-1",
    "history F-2",
    "history https://foto.example/1.html",
    "events",
    "events --status rejected",
    "runs",
]
VIEWS = ["parameter_values", "shopcrawl_settled_values", "shopcrawl_events"]


def run(root, program, *arguments):
    done = subprocess.run([PROGRAMS / program, *arguments], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def ask(root, question):
    return json.loads(run(root, "shopcrawl", *question.split(), "--json"))


def product(name, ean=None, price=990, **rows):
    table = "".join(f"<tr><th>{label}<td>{text}" for label, text in (rows | ({"EAN": ean} if ean else {})).items())
    return f"<title>{name}</title><h1>{name}</h1><p class=price>{price} Kč<button>Do košíku</button><table>{table}"


def concert(name, day, place):
    return f"<title>{name}</title><h1>{name}</h1><p>Kdy: {day}. 4. 2027 19:00<p>{place}<p>Vstupné: 200 Kč"


def crawl(root, domain, pages, rest=""):
    folder = root / "pages" / domain
    folder.mkdir(parents=True, exist_ok=True)
    files = {f"{number}.html": html for number, html in enumerate(pages, 1)}
    files["index.html"] = "".join(f'<a href="/{name}">odkaz</a>' for name in files)
    for name, html in files.items():
        (folder / name).write_text(f'<html lang="cs"><meta charset="utf-8">{html}', "utf-8")
    site = f"version: 1\nstart_urls: [https://{domain}/]\nmirror: pages/{domain}\n{rest}"
    (root / "rules" / f"{domain}.yaml").write_text(site, "utf-8")
    run(root, "scrapy", "crawl", domain)


def crawl_shops(root):
    rules = "rules:\n  weight: {label: Hmotnost}\n"
    others = [
        product("Zorvex Mini 20", "8590000002170", Hmotnost="200 g", Barva="černá"),
        product("Zorvex Cesta 30", "8590000003177", Hmotnost="312 g", Rozměry="10 × 6 × 3 cm"),
        product("Clonika Vlna W2", Hmotnost="150 g / 180 g"),
        product("Clonika Vlna W7", Hmotnost="170 g / 190 g"),
    ]
    for weight, price in (("120 g", 990), ("125 g", 890)):
        first = product("Zorvex Mini 10", "8590000001173", price, Hmotnost=weight, Barva="černá")
        crawl(root, "foto.example", [first, *others], rules)
    rival = [
        product("Zorvex Mini 10", "8590000001173", Hmotnost="125 g", Barva="bílá"),
        product("Zorvex Mini 20", "8590000002170", Hmotnost="260 g", Barva="černá"),
    ]
    crawl(root, "elektro.example", rival, rules)


def decide(root):
    for question, answer in (
        ("--kind conflict --product F-2", "--pick 2"),
        ("--kind match --product F-4", "--accept"),
        ("--kind page --page https://foto.example/4.html --parameter weight", "--correct 150g"),
    ):
        item = ask(root, f"review {question}")[0]
        run(root, "shopcrawl", "review", item["id"], *answer.split(), "--by", USER)
    for name, flag in (("Koncert Duha", "--confirm"), ("Koncert Mlha", "--reject"), ("Koncert Rosa", "--confirm")):
        [event] = [each for each in ask(root, "events") if each["name"] == name]
        run(root, "shopcrawl", "events", flag, event["id"], "--by", USER)


def push(root):
    (root / "data" / "push.yaml").write_text(PUSH, "utf-8")
    with closing(sqlite3.connect(root / "eshop.db")) as shop:
        shop.execute("CREATE TABLE goods (sku TEXT PRIMARY KEY, grams REAL)")
        shop.executescript("INSERT INTO goods VALUES ('F-1', NULL)")
    run(root, "shopcrawl", "push", "sqlite:///eshop.db")


def make_token(root):
    """Sets up the first manager as a person does, and returns an API token of theirs."""
    command = [PROGRAMS / "shopcrawl", "studio", "--port", "0"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as studio:
        try:
            link = next(line.strip() for line in studio.stdout if line.startswith("http://127.0.0.1"))
            address = "/".join(link.split("/")[:3])
            with httpx2.Client(base_url=address, trust_env=False, follow_redirects=True, timeout=60) as browser:
                browser.post(link, data={"csrf": csrf(browser, link), "name": USER, "password": PASSWORD})
                page = browser.post("/account/tokens", data={"csrf": csrf(browser, "/account"), "label": "eshop"})
        finally:
            studio.terminate()
    return re.search(r'(?<![\w-])(?<!content=")(?<!"csrf" value=")[\w-]{43}(?![\w-])', page.text)[0]


def csrf(browser, address):
    return re.search(r'name="csrf" value="(\w+)"', browser.get(address).text)[1]


def keep(root, folder, shown):
    """The databases as SQL, which git can store and compare."""
    shutil.copytree(root / "rules", folder / "rules", ignore=shutil.ignore_patterns("*.lock"))
    shutil.copytree(root / "pages", folder / "pages")
    shutil.copytree(root / "data", folder / "data", ignore=shutil.ignore_patterns("*.db*", "*.lock"))
    for name in ("eshop", "data/shopcrawl"):
        with closing(sqlite3.connect(root / f"{name}.db")) as database:
            (folder / f"{name}.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
    with closing(sqlite3.connect(root / "data" / "shopcrawl.db")) as database:
        shown["views"] = {view: database.execute(f"SELECT * FROM {view}").fetchall() for view in VIEWS}
    (folder / "shown.json").write_text(json.dumps(shown, ensure_ascii=False, indent=1) + "\n", "utf-8")


def write(root, folder):
    run(root, "shopcrawl", "init", ".")
    (root / "data" / "catalog.yaml").write_text(CATALOG, "utf-8")
    (root / "products.csv").write_text(PRODUCTS, "utf-8")
    run(root, "shopcrawl", "import", "products.csv")
    crawl_shops(root)
    brno, unsure = "Kde: Klub Kotel, Brno", "Pořádá spolek z města Zlín"
    events = [("Duha", 14, brno), ("Mlha", 15, brno), ("Rosa", 16, unsure), ("Vlna", 17, unsure), ("Sníh", 18, brno)]
    crawl(root, "klub.example", [concert(f"Koncert {name}", day, place) for name, day, place in events])
    decide(root)
    push(root)
    account = {"name": USER, "password": PASSWORD, "token": make_token(root)}
    keep(root, folder, {"account": account, "commands": {question: ask(root, question) for question in QUESTIONS}})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch), Path(__file__).with_name(sys.argv[1]))
