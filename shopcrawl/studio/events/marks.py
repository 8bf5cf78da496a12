"""Where a page tells of an event. Its stored text is put together from several places, and a list repeats words."""

from collections.abc import Iterator

from shopcrawl.page import Page
from shopcrawl.rules.occurrences import occurrences
from shopcrawl.studio.embedding import Span

_MOST_WORDS = 120
_SCREENFUL = 600


def event_marks(page: Page, text: str) -> list[Span]:
    """One place for each run of the text's words, all as near to the rarest run as they can be."""
    runs = [places for piece in text.removesuffix("…").split(" | ") for places in _runs(page, piece)]
    if not runs:
        return []

    def around(anchor: Span) -> list[Span]:
        return [min(places, key=lambda span: _gap(span, anchor)) for places in runs]

    rarest = min(runs, key=len)
    anchor = min(rarest, key=lambda each: sum(_gap(span, each) for span in around(each)))
    # The frame scrolls to the first mark, which must not be a heading far above the event's row.
    return _joined([span for span in around(anchor) if span[1] >= anchor[0] - _SCREENFUL])


def _runs(page: Page, piece: str) -> Iterator[list[Span]]:
    """Cuts the piece into the longest runs that the page prints, and gives the places of each."""
    words = piece.split()[:_MOST_WORDS]
    while words:
        size, places = _longest_run(page, words)
        if places and any(map(str.isalnum, "".join(words[:size]))):
            yield places
        words = words[size:]


def _longest_run(page: Page, words: list[str]) -> tuple[int, list[Span]]:
    if places := occurrences(page.visible, " ".join(words)):
        return len(words), places
    size = 0
    while longer := occurrences(page.visible, " ".join(words[: size + 1])):
        size, places = size + 1, longer
    return max(size, 1), places


def _gap(one: Span, other: Span) -> int:
    return max(one[0] - other[1], other[0] - one[1], 0)


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined
