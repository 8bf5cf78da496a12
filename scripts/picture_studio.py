"""Takes the pictures of docs/zaciname.md, by leading the sample shop through the studio's guide in Czech.

python -m scripts.picture_studio [CHROMIUM]
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect, sync_playwright

from shopcrawl.workspace import Workspace

CHECKOUT = Path(__file__).parent.parent
SITES = {"elektro.example": "", "foto.example": "", "zorvex.example": "source: primary"}
WIDTH, PATIENCE = 1130, 180_000


def picture(page: Page, name: str, last: str) -> None:
    """From the top of the screen to the end of the element `last`."""
    box = page.locator(last).first.bounding_box()
    assert box
    height = box["y"] + box["height"] + 10
    path = CHECKOUT / "docs" / f"zaciname-{name}.png"
    page.screenshot(path=path, full_page=True, clip={"x": 0, "y": 0, "width": WIDTH, "height": height})


def walk(page: Page) -> None:
    def press(name: str) -> None:
        page.locator("main :is(a, button)", has_text=re.compile(rf"^\s*{name}")).first.click()

    page.get_by_label("Jméno").fill("správce")
    page.get_by_label("Heslo").fill("jen pro obrázky")
    press("Uložit a vstoupit")
    page.get_by_label("Soubor").set_input_files(CHECKOUT / "data" / "sample-products.csv")
    press("Importovat")
    press(r"Pokračovat\s*$")
    for _ in SITES:
        press("Spustit stahování")
    expect(page.get_by_text("Nalezených produktů")).to_have_count(len(SITES), timeout=PATIENCE)
    page.get_by_text("Produktů s nalezenou stránkou").wait_for()
    picture(page, "zdroje", "#new")
    press(r"Pokračovat\s*$")
    picture(page, "katalog", "#advice:has(table)")
    press("Přidat všechny doporučené")
    press("Odpovědět")
    page.get_by_role("link", name="Zorvex Mini 10").first.click()
    page.wait_for_load_state("networkidle")
    picture(page, "otazky", "main")
    press("Pokračovat v průvodci")
    press("Nechat na později")
    page.get_by_label("Shoptet (CSV)").check()
    picture(page, "feed", "details.card")
    press("Vytvořit feed")
    press("Přejít na přehled")
    picture(page, "prehled", "main details[open] >> text=chybí >> nth=0")
    page.goto(f"{page.url}products/product?code=F-103")
    page.locator("tr", has_text="Hmotnost").get_by_text("Změnit").first.click()
    picture(page, "produkt", "tr:has(details[open])")


def main(chromium: str = "/usr/bin/chromium") -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        root = Path(folder)
        Workspace(root).create()
        for site, more in SITES.items():
            shutil.copytree(CHECKOUT / "data" / "sites" / site, root / site)
            (root / "rules" / f"{site}.yaml").write_text(f"start_urls: [https://{site}/]\nmirror: {site}\n{more}")
        command = [str(Path(sys.executable).with_name("shopcrawl")), "studio", "--port", "0"]
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as studio:
            try:
                link = next(line for line in studio.stdout or () if line.startswith("http://127.0.0.1"))
                browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-lcd-text"])
                page = browser.new_page(locale="cs-CZ", viewport={"width": WIDTH, "height": 620})
                page.set_default_timeout(PATIENCE)
                page.goto(link.strip())
                walk(page)
            finally:
                studio.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
