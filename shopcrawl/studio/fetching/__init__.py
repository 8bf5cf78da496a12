"""Downloads what a user asks for. Unlike a crawl's, the address may be any, so each connection is checked.

    page = Fetcher(workspace).page(url)     # then read_page(workspace.site_of(page.url), page)

It blocks, obeys robots.txt, the site's pace and the proxy variables, and honours a site file's `mirror:` and `render:`.
Only http and https are fetched, and a private or loopback address, after a redirect too, only if its host and port are
those of a start URL. A failure is a `FetchError`; it is a `RefusedError` if the studio itself would not ask.
"""

from shopcrawl.studio.fetching.fetcher import Fetcher
from shopcrawl.studio.fetching.guard import FetchError, RefusedError

__all__ = ["FetchError", "Fetcher", "RefusedError"]
