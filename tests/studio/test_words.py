import re
from datetime import datetime
from decimal import Decimal
from functools import cache
from string import Formatter

import pytest

from shopcrawl.base import translation
from shopcrawl.studio.screens import FOLDER
from shopcrawl.studio.words import Words

catalogs = cache(translation.catalogs)
SECTIONS = sorted({key.partition(".")[0] for language in ("cs", "en") for key in translation.screen_keys(language)})


def shape(language, screen):
    """Each key, with whether it has plural forms and the names that it fills in."""
    found = {}
    for entry in (entry for catalog in catalogs(language, "screens") for entry in catalog if entry.id):
        key, forms = (entry.id[0], entry.string) if entry.pluralizable else (entry.id, [entry.string])
        assert all(forms) and len(forms) in (1, {"cs": 3, "en": 2}[language]), key
        fields = Formatter().parse("".join(forms))
        found[key] = entry.pluralizable, {name.partition(".")[0] for _, name, _, _ in fields if name}
    return {key: each for key, each in found.items() if key.startswith(f"{screen}.")}


@pytest.mark.parametrize("screen", SECTIONS)
def test_both_languages_have_the_same_keys(screen):
    assert shape("cs", screen) == shape("en", screen)


def test_every_key_that_is_asked_for_exists():
    known = {key for screen in SECTIONS for key in shape("cs", screen)}
    sources = "".join(path.read_text("utf-8") for kind in ("py", "html") for path in FOLDER.rglob(f"*.{kind}"))
    asked = set(re.findall(r"""\b(?:t|RefusalError)\(\s*["'](\w+\.[\w.]*\w)["']\s*[,)]""", sources))
    assert len(asked) > 20
    assert asked <= known


def test_plurals_numbers_and_times():
    czech, english = Words("cs"), Words("en")
    forms = [czech("account.sign_out_elsewhere", n=n).split()[-1] for n in (1, 3, 5, 0)]
    assert forms == ["prohlížeč", "prohlížeče", "prohlížečů", "prohlížečů"]
    assert english("account.sign_out_elsewhere", n=3).endswith("browsers")
    assert (czech.number(Decimal("12500.50")), english.number(12500)) == ("12\xa0500,5", "12,500")
    assert czech.moment(datetime(2026, 3, 5, 9, 7).astimezone()) == "5. 3. 2026 9:07"


@pytest.mark.parametrize(("offered", "shown"), [("", "cs"), ("de", "cs"), ("sk,en;q=0.8", "cs"), ("de, en-GB", "en")])
def test_the_browsers_language_is_used_until_one_is_chosen(studio, offered, shown):
    client = studio.client(None, offered)
    assert f'<html lang="{shown}"' in client.get("/login").text
    for chosen in ("en", "cs"):
        assert f'<html lang="{chosen}"' in client.get(f"/language/{chosen}?next=/login").text
