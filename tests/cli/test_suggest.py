DOMAIN = "spotrebice.example"


def test_a_shop_with_no_rules_gives_values_and_more_after_suggestions_are_applied(operator):
    operator.use_samples()
    assert f"scrapy crawl {DOMAIN}" in operator.shopcrawl("suggest", DOMAIN, status=1).stderr
    operator.crawl(domain=DOMAIN)
    weights = operator.numbers("weight")
    assert (len(weights), weights["/varnela-termo-17/"], len(operator.numbers("dimensions"))) == (20, 1180, 20)

    found = {each["label"]: each for each in operator.json("suggest", DOMAIN)}

    assert [found["Příkon"][name] for name in ("pages", "action", "key", "unit")] == [10, "parameter", "power", "W"]
    assert not {"Hmotnost", "Vnější rozměry", "EAN", "Paměťová karta", "Výdejní místo", "Můžeme doručit do"} & set(
        found
    )
    assert "hepa_filtr (boolean)" in operator.shopcrawl("suggest", DOMAIN).stdout

    operator.shopcrawl("suggest", DOMAIN, "--apply", "vnejsi rozmery", "--apply", "Hlučnost=noise")

    assert "Vnější rozměry" in operator.read("data/catalog.yaml")
    assert operator.numbers("noise")["/vichrona-ticha-600/"] == 66
    assert "# Parameters at the root" in operator.read("data/catalog.yaml")
