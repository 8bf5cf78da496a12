"""The model-written, model-labelled pages in pages/. Run this module to score them.

Each opens with a comment: its address, then "when | name | city | venue | price" for each of its events.
"""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from shopcrawl import Page, find_events
from shopcrawl.extraction.findings import TRUSTED

TODAY = date(2027, 3, 10)
PAGES = sorted(Path(__file__).with_name("pages").glob("*.html"))


@dataclass
class Score:
    right: list = field(default_factory=list)
    """With the right days, name and city. Each other field is right or blank."""
    wrong: list = field(default_factory=list)
    missed: list = field(default_factory=list)

    @property
    def wrongly_accepted(self):
        return [line(event) for event in self.wrong if event.relevance >= TRUSTED]


def line(event):
    when = f"{event.start}{f'..{event.end}' if event.end else ''}{f' {event.time:%H:%M}' if event.time else ''}"
    price = "" if event.price is None else f"{float(event.price):g}"
    return " | ".join((when, event.name, event.city or "", event.venue or "", price))


def score(path):
    head, _, html = path.read_text("utf-8").removeprefix("<!-- ").partition("-->")
    url, *answers = head.strip().splitlines()
    result = Score(missed=answers)
    for event in find_events(Page(html, url), today=TODAY):
        answer = next((each for each in result.missed if _fits(line(event), each)), None)
        (result.right if answer else result.wrong).append(event)
        if answer:
            result.missed.remove(answer)
    return result


def _fits(found, answer):
    ours, theirs = ([part.strip() for part in each.split("|")] for each in (found, answer))
    when = ours[0] in (theirs[0], theirs[0].partition(" ")[0])
    rest = all(one in ("", other) for one, other in zip(ours[3:], theirs[3:], strict=True))
    return when and ours[1:3] == theirs[1:3] and rest


if __name__ == "__main__":
    scores = {path.stem: score(path) for path in PAGES}
    for name, each in scores.items():
        for event in each.wrong:
            print(f"{name}: wrong at {event.relevance}: {line(event)}")
        for answer in each.missed:
            print(f"{name}: missed: {answer}")
    for key in ("right", "wrong", "missed", "wrongly_accepted"):
        print(key, sum(len(getattr(each, key)) for each in scores.values()))
    print("rightly_accepted", sum(event.relevance >= TRUSTED for each in scores.values() for event in each.right))
