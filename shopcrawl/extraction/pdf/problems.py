"""The limits on a PDF, and why one cannot be read."""

from shopcrawl.base.messages import message

MAX_BYTES = 30 * 2**20
MAX_PAGES = 60
MAX_SECONDS = 30
MAX_MEMORY = 2**30
MAX_CHARS = 500_000

PROBLEMS = {
    "too_large": message("pdf.too_large", "the PDF is larger than {size} MB", size=MAX_BYTES // 2**20),
    "too_many_pages": message("pdf.too_many_pages", "the PDF has more than {most} pages", most=MAX_PAGES),
    "too_much_text": message("pdf.too_much_text", "the PDF has more than {most} characters", most=MAX_CHARS),
    "too_slow": message("pdf.too_slow", "the PDF was not read within {seconds} seconds", seconds=MAX_SECONDS),
    "encrypted": message("pdf.encrypted", "the PDF is encrypted and needs a password"),
    "scanned": message("pdf.scanned", "the PDF has no text to read: it is a scan or a picture"),
    "garbled": message("pdf.garbled", "the PDF's fonts do not say which letters they print"),
    "broken": message("pdf.broken", "the PDF is damaged or cut off"),
    "crashed": message("pdf.crashed", "the PDF's reader failed or ran out of memory"),
}


class UnreadableError(Exception):
    """Its argument is a key of PROBLEMS."""
