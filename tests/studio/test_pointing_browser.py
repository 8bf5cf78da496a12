"""Clicks on a word, a side and a picture, in Chromium."""

from tests.operating import product
from tests.studio.teach_screen import CATEGORIES, SITE, Screen, expect

BODY = """<p>Cena: 990 Kč</p><button>Do košíku</button>
<div class=photo><img src="/s.png" srcset="/s.png 100w, /l.png 900w" width=80 height=80></div>
<p id=text>Tělo měří 101 × 59 × 24 mm a s obalem váží 200 g nanejvýš.</p>"""
EDGE_OF = """(element, text) => {
  const range = element.ownerDocument.createRange(), node = element.firstChild;
  const end = node.data.indexOf(text) + text.length;
  range.setStart(node, end - 1);
  range.setEnd(node, end);
  const letter = range.getBoundingClientRect(), box = element.getBoundingClientRect();
  return { x: letter.right - box.left - 1, y: letter.top - box.top + 5 };
}"""


def test_a_side_a_weight_and_a_picture_are_clicked(studio, browse, operator, shop):
    shop.stock({"/foto/a": product("Zorvex", BODY)})
    operator.site(shop, CATEGORIES)
    screen = Screen(browse(studio, language="en"), f"{shop.url}/foto/a")
    text = screen.frame.locator("#text")

    for key, clicked, shown in (("width", "59", "59 mm"), ("weight", "200 g", "200 g")):
        screen.page.click(f"#field-{key}")
        text.click(position=text.evaluate(EDGE_OF, clicked))
        screen.shows(key, shown)
    screen.page.click("#field-image")
    screen.frame.locator(".photo img").click()
    expect(screen.page.locator("#teach")).to_have_attribute("aria-busy", "false")
    screen.page.keyboard.press("Control+s")
    expect(screen.page.locator("#toasts")).to_contain_text("saved")

    assert all(part in operator.read(SITE) for part in ("side: 2", "known: s obalem", "/l.png"))
