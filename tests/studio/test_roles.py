from fastapi.routing import iter_route_contexts

from shopcrawl.studio.account.credentials import first_link

OPERATORS_OWN = {"/sites/{domain}/crawl", "/sites/{domain}/stop", "/sites/{domain}/repair"}
FORMS = ["/users", "/sites/{domain}/settings", "/sites/{domain}/file", "/catalog/parameter", "/catalog/category"]


def files(studio):
    return {path: path.read_bytes() for path in studio.root.rglob("*.yaml")}


def test_only_a_manager_changes_sites_the_catalog_and_users(studio, operator, shop):
    """By every route that there is, so that a new one is closed to operators unless it is named above."""
    operator.site(shop)
    client, before = studio.client("operator"), files(studio)
    posted = {each.path for each in iter_route_contexts(studio.app.routes) if "POST" in (each.methods or ())}
    closed = {path for path in posted if path.startswith(("/sites", "/catalog", "/users"))} - OPERATORS_OWN
    assert {"/sites", "/catalog/suggestions", *FORMS} <= closed
    answers = [client.submit(path.format(domain="127.0.0.1"), url=f"{shop.url}/a", name="Nový") for path in closed]
    answers += [client.get(path.format(domain="127.0.0.1")) for path in FORMS]
    for answer in answers:
        assert (answer.status_code, "Only a manager" in answer.text) == (403, True), answer.url
    assert files(studio) == before


def test_an_api_token_opens_no_screen(studio, shop):
    client, token = studio.client(None), {"Authorization": f"Bearer {studio.token('manager')}"}
    assert client.post("/sites", data={"url": shop.url}, headers=token).status_code == 401
    assert studio.workspace.domains() == []


def test_from_the_first_link_to_an_operator_who_is_refused(studio, operator, shop, browse):
    operator.site(shop)
    manager = browse(studio, None, "en")
    manager.goto(first_link(studio.store))
    manager.locator("[name=name]").fill("vedouci")
    manager.locator("[name=password]").fill("a long password")
    manager.keyboard.press("Enter")
    manager.get_by_role("link", name="Users").click()
    manager.locator("input[name=name]:visible").fill("obsluha")
    manager.get_by_role("button", name="Add the user").click()

    page = browse(studio, None, "en")
    page.goto(manager.locator("#secret").input_value())
    page.locator("[name=password]").fill("another password")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Catalog").click()
    page.get_by_text("Hmotnost").wait_for()
    assert page.get_by_role("link", name="New parameter").count() == 0
    assert page.get_by_role("link", name="Users").count() == 0
    assert page.goto("/sites/127.0.0.1/settings").status == 403
    assert page.get_by_role("alert").inner_text() == "Only a manager can do this."


def test_a_form_that_was_opened_as_a_manager_is_refused_to_an_operator(studio, browse):
    page, before = browse(studio, "manager", "en"), files(studio)
    page.goto("/catalog/parameter")
    page.locator("[name=name]").fill("Výška")
    other = studio.client("operator")
    studio.client().submit("/users/role", name="obsluha", role="manager")
    other.submit("/users/role", name="vedouci", role="operator")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Only a manager can do this.").wait_for()
    assert files(studio) == before
