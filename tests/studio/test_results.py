"""A reload asks again for the page that a form has ended on. That must be a GET, and repeat nothing."""

import pytest


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/account/tokens", {"label": "e-shop"}),
        ("/users", {"name": "sklad", "role": "operator"}),
        ("/users/reset", {"name": "obsluha"}),
    ],
)
def test_a_secret_is_shown_once_and_only_to_the_browser_that_asked(studio, path, fields):
    studio.key("operator")
    client, other = studio.client(), studio.client()

    sent = client.post(path, data=fields, follow_redirects=False)

    assert sent.status_code == 303
    pages = [each.get(sent.headers["location"]) for each in (other, client, client)]
    assert ['id="secret"' in page.text for page in pages] == [False, True, False]
    assert pages[1].headers["cache-control"] == "no-store"


def test_a_reload_repeats_no_import_and_no_export(studio):
    client = studio.client()
    imported = client.submit("/products/import", files={"file": ("a.csv", "Kód;Název;VO cena\nA;Stan;777\n".encode())})
    exported = client.submit("/products/export", format="shoptet")

    for page in (imported, exported):
        assert (page.request.method, page.url.path, "VO cena" in page.text) == ("GET", "/products/files", True)
