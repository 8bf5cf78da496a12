"""Every screen, 390 pixels wide and in Czech."""

from tests.studio.addresses import screen_addresses

FAULTS = """(mustFit) => {
  const width = document.documentElement.clientWidth;
  const scrolls = (element) => getComputedStyle(element).overflowX !== "visible";
  const frame = (each) => each && (scrolls(each) || each.matches(".card") ? each : frame(each.parentElement));
  const right = (element) => element.getBoundingClientRect().right;
  const faults = document.documentElement.scrollWidth > width ? ["the page is too wide"] : [];
  for (const element of document.querySelectorAll("main :is(a, button, input, select, textarea, table, h1, h2)")) {
    const around = frame(element.parentElement);
    if (!element.checkVisibility() || !around || (scrolls(around) && !(mustFit && element.matches("table")))) continue;
    if (right(element) > right(around) + 1) faults.push(element.outerHTML.slice(0, 80));
  }
  return faults;
}"""
IS_UNCOVERED = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
WITHOUT_SIDEWAYS_SCROLLING = ("/users", "/events")


def test_no_screen_overflows_and_no_source_hides_its_question(sample_studio, browse):
    (sample_studio.root / "data/delivery.yaml").write_text("deliveries: {heureka: heureka}")
    sample_studio.key("operator")
    client, page = sample_studio.client(), browse(sample_studio, viewport={"width": 390, "height": 800})
    faults = {}
    for path, address in screen_addresses(sample_studio).items():
        if "/static/studio.css" in client.get(address).text:
            page.goto(address)
            faults[path] = page.evaluate(FAULTS, path in WITHOUT_SIDEWAYS_SCROLLING)
            if path in ("/review", "/events/review"):
                assert page.locator("#queue [aria-current]").evaluate(IS_UNCOVERED), path

    assert len(faults) > 30
    assert {path: found for path, found in faults.items() if found} == {}
