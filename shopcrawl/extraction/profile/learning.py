"""Learns a site's profile from the signs of its pages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from shopcrawl.extraction.profile.furniture import NEARLY_ALL, repeated_values
from shopcrawl.extraction.profile.numbers import DECIMAL, GROUPING, NOT_DECIMAL, SPACE
from shopcrawl.extraction.profile.profile import Claim, Layout, Profile, Verdict
from shopcrawl.extraction.profile.signs import Signs, are_alike
from shopcrawl.extraction.profile.vouching import FEWEST, vouched

_FEWEST_REPEATS = 5
_STRAYS = 0.05


def learn_profile(pages: Iterable[Signs]) -> Profile:
    """`pages` come with the most recently changed first."""
    groups: list[dict[str, Signs]] = []
    for page in pages:
        group = next((each for each in groups if are_alike(next(iter(each.values())).skeleton, page.skeleton)), None)
        if group is None:
            groups.append(group := {})
        group.setdefault(page.product, page)
    large = sorted((list(each.values()) for each in groups if len(each) >= FEWEST), key=len, reverse=True)
    return Profile(tuple(map(_layout, large)))


def _layout(pages: Sequence[Signs]) -> Layout:
    verdicts = []
    for key in sorted({key for page in pages for key in page.fields}):
        seen = [page.fields[key] for page in pages if key in page.fields]
        repeated = list(repeated_values(key, seen, len(pages)))
        verdicts += [*repeated, *vouched(key, seen, repeated, len(pages))]
    parts = Counter(part for page in pages for part in page.skeleton)
    skeleton = frozenset(part for part, count in parts.items() if 2 * count >= len(pages))
    return Layout(skeleton, len(pages), (*verdicts, *_blocks(pages), *_marks(pages)))


def _blocks(pages: Sequence[Signs]) -> Iterator[Verdict]:
    for (key, opening), count in Counter(each for page in pages for each in page.blocks.items()).items():
        if count >= max(_FEWEST_REPEATS, NEARLY_ALL * len(pages)):
            yield Verdict(Claim.BLOCK, "", count, len(pages), value=key, text=opening)


def _marks(pages: Sequence[Signs]) -> Iterator[Verdict]:
    counts = Counter(habit for page in pages for habit in page.habits)
    for mark, other in (".,", ",."):
        decimal, grouping, rival = counts[mark + DECIMAL], counts[mark + GROUPING], counts[other + DECIMAL]
        roles = {
            DECIMAL: (decimal, grouping + rival),
            GROUPING: (grouping, decimal),
            # Where spaces group the thousands, the other mark has no role at all.
            NOT_DECIMAL: (rival, decimal + counts[SPACE + GROUPING]),
        }
        for role, (shown, against) in roles.items():
            if shown >= FEWEST and against <= _STRAYS * shown:
                yield Verdict(Claim.MARK, "", shown, shown + against, mark, role)
                break
