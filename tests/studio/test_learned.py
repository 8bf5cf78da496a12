from tests.shop.goods import CATALOG, ean
from tests.studio.test_trust import crawl


def test_a_lesson_is_shown_refused_allowed_and_pinned(studio):
    (studio.root / "data/catalog.yaml").write_text(CATALOG, "utf-8")
    client, weights = studio.client(language="cs"), range(100, 1300, 100)
    assert "Zatím není nic naučeno" in client.get("/products/learned").text
    sheet = "\n".join(["Kód;EAN;Hmotnost", *(f"P{n};{ean(n)};{each} g" for n, each in enumerate(weights))])
    client.submit("/products/import", files={"file": ("zbozi.csv", sheet.encode())})
    crawl(studio, "a.example", "Schwerkraft", weights)

    text = client.get("/products/learned").text
    assert all(each in text for each in ("Schwerkraft → Hmotnost", "celá hodnota", "Shoda u 12 z 12", "závisejí: 12"))
    lesson = text.partition('name="lesson" value="')[2].partition('"')[0]
    for action, shown in (("refuse", "závisejí: 0"), ("allow", "závisejí: 12"), ("pin", "připnuto v souboru")):
        client.submit("/products/learned", lesson=lesson, action=action)
        assert shown in client.get("/products/learned").text
