"""Whether a download is a page that may be read and stored."""

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.messages import message
from shopcrawl.extraction.page.limits import check_limits
from shopcrawl.extraction.page.page import Page
from shopcrawl.extraction.page.text import PageError

_LONGEST_CHALLENGE = 600


class ChallengeError(ShopcrawlError):
    pass


def check_page(page: Page) -> None:
    """Raises for an unreadable PDF, a page past the limits, and a test for robots sent in place of the page."""
    if page.problem:
        raise PageError(page.problem)
    check_limits(page.html)
    if len(page.visible.text) < _LONGEST_CHALLENGE:
        text = fold(f"{page.title} {page.visible.text}")
        if any(phrase in text for phrase in folded_words("blocks", "challenge")):
            raise ChallengeError(message("page.challenge", "a test for robots in place of the page"))
