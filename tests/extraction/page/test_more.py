import pytest

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import links

LIST = "https://shop.example/konvice/?barva=1"


@pytest.mark.parametrize(
    "button",
    [
        '<button class="load-more" data-href="/x?n=2">+</button>',
        '<div data-url="/x?n=2"><span>Zobrazit <b>dalších</b> 24</span></div>',
        '<a href="#" class="js-showMore" data-ajax-url="../x?n=2"></a>',
        '<ul data-next=" https://shop.example/x?n=2 "><li>Konvice</ul>',
        '<section data-next-page-url="/x?n=2"></section>',
        '<button hx-get="/x?n=2">Mehr laden</button>',
        """<input type="button" value="Pokaż więcej" onclick="location.href='/x?n=2'">""",
    ],
)
def test_a_button_that_says_more_is_followed(button):
    assert "https://shop.example/x?n=2" in links(Page(button, LIST))


@pytest.mark.parametrize("href", ["?barva=1&strana=2", "?offset=24&barva=1", "/konvice/page/2/?barva=1"])
def test_so_is_any_that_leads_to_a_further_page_of_the_list(href):
    assert len(links(Page(f'<button data-href="{href}">↓</button>', LIST))) == 1


@pytest.mark.parametrize(
    "button",
    [
        '<button data-url="?barva=1&page=2&koupit=5">Koupit</button>',
        '<button class="device-service" data-href="/smazat/5">Smazat</button>',
        '<button data-next="2" data-url="/x?page={page}">Další</button>',
        '<button data-href="javascript:more()" onclick="load(\'more\')">Další</button>',
    ],
)
def test_no_other_is(button):
    assert links(Page(button, LIST)) == []
