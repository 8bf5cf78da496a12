"""All that a page says about itself to machines."""

from shopcrawl.extraction.page.markup.json_ld import read_json_ld
from shopcrawl.extraction.page.markup.microdata import Microdata, Parsed
from shopcrawl.extraction.page.markup.things import Thing
from shopcrawl.extraction.page.text import squeeze


class Markup:
    """A page's embedded things and meta tags. Get it with `page.once(Markup)`."""

    def __init__(self, page: Parsed) -> None:
        microdata = Microdata(page)
        self._things = [*read_json_ld(page.references["script"]), *microdata.things]
        self.loose = microdata.loose
        """The microdata properties that stand outside every thing."""
        self.meta: dict[str, str] = {}
        """The first content of each meta tag, by its name or property in lower case."""
        for tag in page.references["meta"]:
            name, content = tag.get("property") or tag.get("name"), tag.get("content")
            if name and content and not content.isspace():
                self.meta.setdefault(name.strip().lower(), squeeze(content))

    def things(self, *types: str) -> list[Thing]:
        """The things of these types, or all: JSON-LD first, and each before those nested in it."""
        wanted = {name.lower() for name in types}
        return [thing for thing in self._things if not wanted or wanted.intersection(map(str.lower, thing["@type"]))]
