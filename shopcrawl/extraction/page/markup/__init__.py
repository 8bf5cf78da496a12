"""Structured data that a page embeds: JSON-LD, microdata, RDFa Lite and meta tags."""

from shopcrawl.extraction.page.markup.markup import Markup
from shopcrawl.extraction.page.markup.things import Thing, each, element_of, text_of, things_in

__all__ = ["Markup", "Thing", "each", "element_of", "text_of", "things_in"]
