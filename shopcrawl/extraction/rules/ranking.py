"""Orders findings, and lowers the best where another value is about as likely."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import plural
from shopcrawl.extraction.findings import ANSWERED, DOUBTFUL, GUESSED, Finding

MOST_KEPT = 5
_MARGIN = 0.045


def rank(findings: Iterable[Finding]) -> list[Finding]:
    """Each value once, best first."""
    best: dict[Hashable, Finding] = {}
    for finding in sorted(findings, key=lambda each: -each.relevance):
        best.setdefault(value_key(finding), finding)
    ranked = list(best.values())
    rivals = [each for each in ranked if each.relevance >= max(ranked[0].relevance - _MARGIN, ANSWERED)]
    if len(rivals) > 1:
        ceiling = DOUBTFUL if len(rivals) == 2 else GUESSED
        note = plural("rule.several_fit", "{n} value fits", "{n} different values fit", n=len(rivals))
        ranked = [each.at_most(ceiling, note) for each in ranked]
    return [replace(each, relevance=round(each.relevance, 3)) for each in ranked[:MOST_KEPT]]


def value_key(finding: Finding) -> Hashable:
    """Equal for two prints of one value."""
    return finding.value or tuple(float(number) for number in finding.numbers) or text_key(finding.text)


def text_key(text: str) -> str:
    return "".join(fold(text).split()).strip(":,;.")
