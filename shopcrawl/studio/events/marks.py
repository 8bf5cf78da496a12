"""Where a page tells of an event. Its stored text is put together from several places, and a list repeats words."""

from collections.abc import Iterator
from itertools import accumulate, pairwise, starmap

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.rules.occurrences import occurrences
from shopcrawl.studio.embedding import Span

_MOST_WORDS = 120
_SCREENFUL = 600


def event_marks(page: Page, text: str, name: str) -> list[Span]:
    """Where the page prints an event's text, which may be pieced together from several places.

    The piece that the page prints least often is found first, and the others as near to it as they can be.
    """
    runs = [places for piece in text.removesuffix("…").split(" | ") for places in _runs(page, piece)]
    if not runs:
        return []

    rarest = min(range(len(runs)), key=lambda index: (len(runs[index]), runs[index][0][0] - runs[index][0][1]))

    def around(anchor: Span) -> list[Span]:
        before = list(accumulate(reversed(runs[:rarest]), _previous, initial=anchor))
        return [*reversed(before[1:]), *accumulate(runs[rarest + 1 :], _next, initial=anchor)]

    spans = min(map(around, runs[rarest]), key=lambda spans: sum(starmap(_gap, pairwise(spans))))
    # The frame scrolls to the first mark, which must not be a heading far above the event's row.
    is_far_above = len(spans) > 1 and spans[1][0] - spans[0][1] > _SCREENFUL
    return _joined(spans[1:] if is_far_above and text.startswith(f"{name} | ") else spans)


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


def _next(known: Span, places: list[Span]) -> Span:
    """The place of a neighbouring piece. It follows the text's order, as the row above is often nearer."""
    return min(places, key=lambda span: (span[0] < known[1], _gap(span, known)))


def _previous(known: Span, places: list[Span]) -> Span:
    return min(places, key=lambda span: (span[1] > known[0], _gap(span, known)))


def _gap(one: Span, other: Span) -> int:
    return max(one[0] - other[1], other[0] - one[1], 0)


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined
