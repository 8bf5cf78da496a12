"""Shows an untrusted page inside the studio, and maps places in it to our own tree.

A GET route answers with `embedded(request, page, domain, marks)`, and a template shows it:

    span = locate(page, Printed(value.text, value.label))     # None for a value that is only in markup
    return embedded(request, page, site.domain, [span] if span else [])

    <iframe sandbox="allow-same-origin" src="/that/route#shopcrawl-value">    <!-- scrolls to the first mark -->

The page's stylesheets, pictures and fonts come through `files.public`, so the server fetches them from the web, except
for a site with a `mirror:` and under `--no-remote-files`. `plain=True` leaves the page's styles out, and so shows the
tabs that its scripts would have opened.
"""

from shopcrawl.studio.embedding.files import public
from shopcrawl.studio.embedding.frame import embedded
from shopcrawl.studio.embedding.inert import FIRST_MARK, inert_html
from shopcrawl.studio.embedding.places import Point, Printed, Span, locate, offset_of, points_of

__all__ = [
    "FIRST_MARK",
    "Point",
    "Printed",
    "Span",
    "embedded",
    "inert_html",
    "locate",
    "offset_of",
    "points_of",
    "public",
]
