"""Turns the scored candidates for one field into findings. Scoring is a step of its own, so evidence can be added."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from shopcrawl.base.messages import Message
from shopcrawl.extraction.findings import TRUSTED, Finding
from shopcrawl.extraction.trained.model import Features, shares, trained

_LEAST_SHARE = 0.03
_MOST_FINDINGS = 4
_SUREST = 0.99


@dataclass(frozen=True)
class Candidate:
    finding: Finding
    """Its relevance is the most that it may get. Its note is the cause of a doubt, and is dropped once it is sure."""
    features: Features
    place: str = ""
    """Its source and where it stands in the site's template; equal on a site's pages. See `page.places`."""
    score: float = 0.0
    """The log of its odds against "none"."""


@dataclass(frozen=True)
class Pool:
    """The candidates that give one value, the likeliest first, and the sum of their shares."""

    candidates: Sequence[Candidate]
    share: float

    @property
    def best(self) -> Candidate:
        return self.candidates[0]


Doubt = Callable[[Pool, Sequence[Pool]], Message]
"""Why a value is not sure, given all the values, the likeliest first."""


def scored(model: str, candidates: Sequence[Candidate]) -> list[Candidate]:
    return [replace(each, score=trained(model).score(each.features)) for each in candidates]


def pooled(candidates: Sequence[Candidate]) -> list[Pool]:
    """The values, the likeliest first."""
    members: dict[Hashable, list[Candidate]] = defaultdict(list)
    totals: dict[Hashable, float] = defaultdict(float)
    ranked = sorted(candidates, key=lambda each: -each.score)
    for each, share in zip(ranked, shares([each.score for each in ranked]), strict=True):
        members[each.finding.content].append(each)
        totals[each.finding.content] += share
    return sorted((Pool(members[value], totals[value]) for value in members), key=lambda pool: -pool.share)


def choose(candidates: Sequence[Candidate], doubt: Doubt) -> list[Finding]:
    """The likeliest value, then its alternatives. Each that is not sure has its candidate's note, or else `doubt`'s."""
    pools = pooled(candidates)
    findings: list[Finding] = []
    for pool in pools[:_MOST_FINDINGS]:
        if pool.share < _LEAST_SHARE:
            break
        finding = pool.best.finding
        # Rounded down, so that a share just under a threshold stays under it.
        share = int(pool.share * 1000) / 1000
        relevance = min(share, finding.relevance, findings[-1].relevance if findings else _SUREST)
        note = None if relevance >= TRUSTED else finding.note or doubt(pool, pools)
        findings.append(replace(finding, relevance=relevance, note=note))
    return findings
