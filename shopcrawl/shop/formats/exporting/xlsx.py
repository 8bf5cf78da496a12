"""The table as an Excel workbook. Every cell is a text, so no EAN is rounded and no formula runs.

The sheet is written directly, since openpyxl builds an object for each of millions of cells.
"""

import re
from itertools import chain
from typing import BinaryIO
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.output import Job
from shopcrawl.shop.formats.exporting.sheet import sheet_rows
from shopcrawl.shop.formats.notices import grouped
from shopcrawl.shop.formats.texts import escaped

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARS = 32_767
_CUT = message("export.cut", "cut to the {limit} characters that a cell holds", limit=grouped(MAX_CELL_CHARS))
# Excel reads _x0041_ as A.
_CHARACTER_CODE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_RELATIONS = f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_TEXT_STYLE = '<xf numFmtId="49" fontId="{}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>'
_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
    f'<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>'
    f'<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/></Types>',
    "_rels/.rels": f'{_RELATIONS}<Relationship Id="rId1" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/>'
    "</Relationships>",
    "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATION}"><bookViews><workbookView/></bookViews>'
    '<sheets><sheet name="Products" sheetId="1" r:id="rId1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": f"{_RELATIONS}"
    f'<Relationship Id="rId1" Type="{_RELATION}/worksheet" Target="worksheets/sheet1.xml"/>'
    f'<Relationship Id="rId2" Type="{_RELATION}/styles" Target="styles.xml"/></Relationships>',
    "xl/styles.xml": f'<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    f"{_TEXT_STYLE.format(0)}{_TEXT_STYLE.format(1)}</cellXfs>"
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
}
_SHEET_START = (
    f'{_DECLARATION}<worksheet {_MAIN}><dimension ref="A1:{{}}"/><sheetViews><sheetView workbookViewId="0">'
    '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/></sheetView></sheetViews>'
    '<cols><col min="1" max="{}" width="18" style="1" customWidth="1"/></cols><sheetData>'
)


def write_xlsx(file: BinaryIO, job: Job) -> None:
    from openpyxl.utils import get_column_letter

    rows = sheet_rows(job)
    header = next(rows)
    if len(header) > MAX_COLUMNS:
        raise InputError(
            message(
                "export.too_many_columns", "a sheet holds {limit} columns; export as jsonl", limit=grouped(MAX_COLUMNS)
            )
        )
    letters = [get_column_letter(number) for number in range(1, len(header) + 1)]
    # The sheet states its size first; without that, readers scan it twice.
    with job.spool() as spool, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        places = []
        for number, row in enumerate(chain([header], rows), 1):
            if number > MAX_ROWS:
                raise InputError(
                    message(
                        "export.too_many_rows",
                        "a sheet holds {limit} rows; export as csv or jsonl",
                        limit=grouped(MAX_ROWS),
                    )
                )
            places.append(spool.put(_row(number, letters, row, job)))
        for name, content in _PARTS.items():
            archive.writestr(name, _DECLARATION + content)
        with archive.open("xl/worksheets/sheet1.xml", "w", force_zip64=places[-1][0] > ZIP64_LIMIT // 2) as sheet:
            sheet.write(_SHEET_START.format(f"{letters[-1]}{len(places)}", len(header)).encode())
            sheet.writelines(map(spool.get, places))
            sheet.write(b"</sheetData></worksheet>")


def _row(number: int, letters: list[str], texts: list[str], job: Job) -> bytes:
    cells, style = [], 2 if number == 1 else 1
    for letter, text in zip(letters, texts, strict=True):
        if not text:
            continue
        if len(text) > MAX_CELL_CHARS:
            job.notes.add(_CUT, f"{letter}{number}")
            text = text[:MAX_CELL_CHARS]
        content = escaped(_CHARACTER_CODE.sub("_x005F_", text) if "_x" in text else text)
        cells.append(f'<c r="{letter}{number}" s="{style}" t="inlineStr"><is><t>{content}</t></is></c>')
    return f'<row r="{number}">{"".join(cells)}</row>'.encode()
