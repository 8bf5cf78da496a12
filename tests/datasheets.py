"""A small datasheet as a PDF, for the tests of crawls and screens."""

from tests.pdfs import pdf, table, text, title

BROKEN = b"%PDF-1.4\n1 0 obj\n<< /Type /Cat"


def served(body, **headers):
    """As `Shop.pages` takes it."""
    return 200, {"Content-Type": "application/pdf"} | headers, body


def datasheet(name, **rows):
    """The name on the first page, and the rows on the second."""
    rows |= {"Napájení": "230 V", "Příkon": "40 W", "Záruka": "2 roky"}
    cover = title(name) + text(40, 90, "Spolehlivá volba pro domácnost i na cesty, jak ji znáte.")
    return pdf(cover, text(40, 80, "Technické údaje", 12, bold=True) + table(rows.items(), [40, 200, 400], ruled=True))
