import pytest

from shopcrawl import Page, classify, extract_products
from shopcrawl.extraction.page import PageError
from shopcrawl.extraction.page.checks import check_page
from shopcrawl.extraction.pdf import MAX_BYTES, MAX_PAGES, is_pdf, pdf_to_html
from tests.pdfs import line, pdf, table, text, title

URL = "https://maker.example/sheet.pdf"
ROWS = [("Příkon", "1200 W"), ("Hmotnost", "1,2 kg"), ("Barva", "<b>černá</b>")]
SHEET = pdf(title("Konvice KT 200"), table(ROWS, (40, 200, 400)))
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"


def test_a_pdf_is_a_page_and_so_is_its_snapshot():
    page = Page(Page(SHEET, URL).html, URL)
    assert page.is_pdf and page.problem is None
    assert not page.visible.tagged("b")
    assert [page.pdf_page(page.visible.text.index(word)) for word in ("Konvice", "Hmotnost")] == [1, 2]
    [product] = extract_products(page)
    assert (product.name, product.specs) == ("Konvice KT 200", tuple(ROWS))


def test_a_pdf_is_told_by_its_content():
    assert is_pdf(b"Warning: headers already sent\n" + SHEET)
    assert not Page(b"<p>Every file starts with %PDF-1.4</p>", URL).is_pdf


@pytest.mark.parametrize(
    ("code", "make"),
    [
        ("pdf.scanned", lambda: pdf(line(0, 0, 100, 100))),
        ("pdf.broken", lambda: SHEET[:300]),
        ("pdf.encrypted", lambda: pdf(title("Konvice KT 200"), trailer=LOCK)),
        ("pdf.too_many_pages", lambda: pdf(*[text(40, 40, "Strana")] * (MAX_PAGES + 1))),
        ("pdf.too_large", lambda: SHEET + bytes(MAX_BYTES)),
    ],
)
def test_an_unreadable_file_names_its_cause_and_gives_nothing(code, make):
    page = Page(make(), URL)
    assert page.problem.code == Page(page.html, URL).problem.code == code
    assert (classify(page), extract_products(page)) == ("other", [])
    with pytest.raises(PageError, match="PDF"):
        check_page(page)


def test_a_reader_that_is_out_of_time_is_stopped():
    assert Page(pdf_to_html(SHEET, seconds=0), URL).problem.code == "pdf.too_slow"
