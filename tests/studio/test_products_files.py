"""Encodings, private columns and removals, as a Czech manager meets them."""

from tests.studio.test_products import listed, plain, upload


def test_an_upload_says_its_encoding_and_warns_in_czech(studio):
    client = studio.client("manager", "cs")
    sheet = "SKU;Name;EAN;Hmotnost\nA;5 µm;123;#N/A\n".encode("cp1250")
    assert "Soubor je nejspíš v kódování" in plain(upload(client, sheet))

    done = plain(client.submit("/products/import", files={"file": ("a.csv", sheet)}, encoding="Windows-1250"))

    assert "načetl v kódování Windows-1250" in done
    assert "řádek 2: nenačteno: buňka „Hmotnost“ obsahuje chybu vzorce #N/A" in done
    assert listed(client) == ["5 µm"]
    assert "zbozi.csv, řádek 1: neplatné XML: soubor končí předčasně" in plain(upload(client, "<SHOP>"))


def test_columns_and_products_are_managed_in_a_browser(studio, browse):
    client = studio.client("manager", "cs")
    done = plain(upload(client, "Kód;Název;VO cena;Dárek\nA;Stan;777;kolíky\nB;Spacák;555;vak\n"))
    assert "do feedů nepůjdou: VO cena, Dárek" in done
    for path in ("/products/columns", "/products/remove"):
        assert studio.client("operator").submit(path, action="publish", name="VO cena", codes="A").status_code == 403

    page = browse(studio, "manager")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/products/files")
    page.get_by_role("link", name="Rozhodnout o sloupcích").click()
    page.get_by_label("Dárek").check()
    page.get_by_role("button", name="Označené zveřejnit").click()
    page.get_by_text("Zveřejněno: Dárek").wait_for()
    assert "soukromý a ve feedu není, dokud ho nezveřejníte: VO cena" in plain(
        client.submit("/products/export", format="shoptet")
    )
    page.get_by_role("row", name="VO cena").get_by_role("button", name="Odstranit").click()
    page.get_by_text("Odstraněno: VO cena").wait_for()
    page.goto("/products/product?code=B")
    page.get_by_role("button", name="Odstranit produkt").click()
    page.get_by_text("Odstraněn 1 produkt.").wait_for()

    assert "o 1 hodnotu méně než minulý (1 místo 2)" in plain(client.submit("/products/export", format="shoptet"))
    feed = client.get("/products/export/shoptet.xml").text
    assert [text in feed for text in ("kolíky", "777", "Spacák")] == [True, False, False]
