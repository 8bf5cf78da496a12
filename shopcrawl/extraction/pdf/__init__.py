"""Turns a PDF into plain HTML, so that it is read as any page is."""

from shopcrawl.extraction.pdf.conversion import is_pdf, pdf_to_html
from shopcrawl.extraction.pdf.problems import MAX_BYTES, MAX_PAGES, MAX_SECONDS

__all__ = ["MAX_BYTES", "MAX_PAGES", "MAX_SECONDS", "is_pdf", "pdf_to_html"]
