"""A small PDF writer for tests. Places are in points from the top left of an A4 page; every letter is 0.6 em wide."""

from dataclasses import dataclass

ENCODING = "cp1250"
_LETTERS = {code: bytes([code]).decode(ENCODING, "ignore") for code in range(128, 256)}
_NAMES = " ".join(f"{code} /uni{ord(letter):04X}" for code, letter in _LETTERS.items() if letter)
_WIDTHS = f"/FirstChar 0/LastChar 255/Widths[{'600 ' * 256}]"
ROW = 16


def text(x, y, words, size=8, bold=False, centred=False):
    x -= 0.3 * size * len(words) * centred
    return f"BT /F{int(bold)} {size} Tf {x} {842 - y} Td <{words.encode(ENCODING).hex()}> Tj ET\n"


def line(x0, y0, x1, y1):
    return f"{x0} {842 - y0} m {x1} {842 - y1} l S\n"


def title(words):
    return text(40, 50, words, 18, bold=True)


@dataclass
class Wide:
    """A cell merged over several columns."""

    words: str
    columns: int


def table(rows, edges, top=100, ruled=False, centred=False):
    """`edges` are the columns' borders. `centred` is for all but the first column."""
    drawn = line(edges[0], top, edges[-1], top) * ruled
    for number, row in enumerate(rows):
        y, column = top + ROW * number, 0
        for cell in row:
            cell = cell if isinstance(cell, Wide) else Wide(cell, 1)
            left, right = edges[column], edges[column + cell.columns]
            in_middle = centred and column > 0
            drawn += text((left + right) / 2 if in_middle else left + 3, y + 11, cell.words, centred=in_middle)
            drawn += (line(left, y, left, y + ROW) + line(right, y, right, y + ROW)) * ruled
            column += cell.columns
        drawn += line(edges[0], y + ROW, edges[-1], y + ROW) * ruled
    return drawn


def pdf(*pages, trailer=""):
    """Each page is what `text`, `line` and `table` give, joined."""
    fonts = [
        f"<</Type/Font/Subtype/Type1/BaseFont/{name}{_WIDTHS}/Encoding<</Differences[{_NAMES}]>>>>"
        for name in ("Courier", "Courier-Bold")
    ]
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>", *fonts]
    for page in pages:
        resources = "/MediaBox[0 0 595 842]/Resources<</Font<</F0 3 0 R/F1 4 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {len(objects) + 1}\n{index}{end}".encode()
