"""One parsed page: its tree, its visible text and its addresses."""

from shopcrawl.extraction.page.page import Page
from shopcrawl.extraction.page.text import Node, PageError, VisibleText

__all__ = ["Node", "Page", "PageError", "VisibleText"]
