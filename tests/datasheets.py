"""A small datasheet as a PDF, for the tests of crawls and screens."""

BROKEN = b"%PDF-1.4\n1 0 obj\n<< /Type /Cat"
_FONT = (
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica "
    "/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [248 /rcaron] >> >>"
)


def served(body, **headers):
    """As `Shop.pages` takes it."""
    return 200, {"Content-Type": "application/pdf"} | headers, body


def datasheet(name, **rows):
    """The name on the first page, and the rows on the second."""
    rows |= {"Napájení": "230 V", "Příkon": "40 W", "Záruka": "2 roky"}
    table = [
        (x, 700 - 20 * number, 11, text)
        for number, row in enumerate(rows.items())
        for x, text in zip((60, 260), row, strict=True)
    ]
    cover = [(60, 760, 22, name), (60, 720, 11, "Spolehlivá volba pro domácnost i na cesty, jak ji znáte.")]
    return _pdf([cover, [(60, 740, 15, "Technické údaje"), *table]])


def _pdf(pages):
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>", _FONT]
    for texts in pages:
        stream = "\n".join(
            f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1250').hex()}> Tj ET" for x, y, size, text in texts
        )
        resources = "/MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    body, places = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        places += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n{places}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF".encode()
    )
