"""Weighs what is said of one product's parameter: a person, the manufacturer, suppliers' feeds, then other sites."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.sites.feed import is_feed
from shopcrawl.shop.settling.agreement import agree, are_one_code, camps
from shopcrawl.shop.settling.attributes import Own
from shopcrawl.shop.settling.claims import refitted
from shopcrawl.shop.settling.prose import Described
from shopcrawl.shop.settling.trust import OWN, PERSON, Trust
from shopcrawl.shop.settling.voting import joined_by, voters
from shopcrawl.store.shop.ballots import Camps, Dissent, Pair
from shopcrawl.store.shop.claims import BackedClaim, Claim, Evidence, SeenClaim
from shopcrawl.store.shop.fences import Fence
from shopcrawl.store.shop.settled import Source, ValueQuestion

_RANKS = {"single": 0, "feed": 1, "primary": 2}
_PAGES_DISAGREE = message("settling.pages_disagree", "The pages disagree.")
_OWN_DIFFERS = message("settling.own_differs", "The shop has another value.")
_HELD_DIFFERS = message(
    "settling.held_differs", "It differs from a value that is gone from its page, or in doubt there."
)
_FAR_BELOW = message("settling.far_below", "It is far below those of similar products.")
_FAR_ABOVE = message("settling.far_above", "It is far above those of similar products.")
_NEWS = message("settling.new_since_decision", "A page says something new since the decision.")
_DECIDED_GONE = message("settling.decided_gone", "No page gives the decided value any longer.")


def origin_of(source: Source) -> str:
    """That of a value which only this source gives."""
    return "primary" if source.is_primary else "feed" if is_feed(source.domain) else "single"


class Settlement(NamedTuple):
    """The value that holds, and the question for a person. There may be either, both or neither."""

    claim: Claim | None
    origin: str = ""
    question: ValueQuestion | None = None
    dissent: Dissent | None = None


@dataclass(slots=True)
class Case:
    """Everything that bears on one parameter of one product."""

    parameter: Parameter
    claims: Sequence[Claim]
    """What the pages say for sure."""
    sources: Mapping[Any, Source]
    """The product's pages, by id."""
    own: Own | None = None
    decided: Evidence | None = None
    """That of the latest decision on this value."""
    fence: Fence | None = None
    held: Sequence[Claim] = ()
    """Claims that wait for review on their pages. They settle nothing, but keep a different value from winning."""
    trust: Trust = field(default_factory=Trust)
    key: str = ""
    """The parameter's."""
    copied: Collection[Pair] = ()
    """The sites whose pages about this product are one data sheet."""
    described: Described | None = None
    """What the shop's own name or description says."""
    prose: Sequence[Claim] = ()
    """What the pages' names and descriptions say."""
    _groups: list[list[Claim]] = field(init=False)
    """The claims that agree with each other."""

    def __post_init__(self) -> None:
        self._groups = camps(self.claims, self.parameter)

    def settle(self) -> Settlement:
        top = max(map(self._rank, self.claims), default=0)
        heard = [claim for claim in self.claims if self._rank(claim) == top]
        if self.decided and (settlement := self._by_decision(self.decided, heard)):
            return settlement
        groups = self._groups if len(heard) == len(self.claims) else camps(heard, self.parameter)
        if len(groups) > 1:
            return self._weighed(groups)
        if groups:
            return self._undisputed(groups)
        return self._kept() if self.own or self.held else self._by_prose()

    def votes(self) -> Camps:
        """Who agrees with whom, the shop and a person included; nothing where only one of them speaks."""
        groups = self._groups
        votes = voters(groups, self.sources, self.parameter)
        if self.decided and self.decided.chosen and (chosen := refitted(self.decided.chosen, self.parameter)):
            votes = joined_by(PERSON, chosen, groups, votes, self.parameter)
        elif self.own and not self.own.doubt:
            votes = joined_by(OWN, self.own.claim, groups, votes, self.parameter)
        return tuple(sorted(filter(None, votes))) if len({each for camp in votes for each in camp}) > 1 else ()

    def _weighed(self, groups: list[list[Claim]]) -> Settlement:
        """Where the pages disagree, a clear winner holds as if it were alone. A tie is a question."""
        votes = voters(groups, self.sources, self.parameter)
        if self.own and not self.own.doubt:
            votes = joined_by(OWN, self.own.claim, groups, votes, self.parameter)
        chances = self.trust.chances(self.key, votes, self.copied)
        ranked = sorted(zip(chances, groups, strict=False), key=lambda each: -each[0])
        chance, (best, *rest) = ranked[0][0], [group for _, group in ranked]
        if chance < TRUSTED and self.key == "mpn" and are_one_code(groups):
            return self._kept()
        if chance < TRUSTED:
            return self._kept(self._question("conflict", _PAGES_DISAGREE, [best, *rest]))
        settlement = self._undisputed([best])
        if question := settlement.question:
            return settlement._replace(question=question._replace(options=question.options + self._backed(rest)))
        origin = "shop" if self.own else "weighed"
        return Settlement(settlement.claim, origin, dissent=Dissent(chance, self._backed(rest)))

    def _by_prose(self) -> Settlement:
        """Names and descriptions fill a gap, the shop's own first. Where they leave a doubt, nobody is asked."""
        if self.described:
            return Settlement(None) if self._is_outlier(self.described.claim) else Settlement(*self.described)
        groups = camps(self.prose, self.parameter)
        return self._new(groups[0])._replace(question=None) if len(groups) == 1 else Settlement(None)

    def _is_outlier(self, claim: Claim) -> bool:
        return bool(self.fence and claim.number is not None and not self.fence[0] <= claim.number <= self.fence[1])

    def _undisputed(self, groups: list[list[Claim]]) -> Settlement:
        if not self.own:
            return self._new(groups[0])
        if agree(self.own.claim, groups[0][0], self.parameter):
            return Settlement(self.own.claim, "shop")
        note = _OWN_DIFFERS
        if self.own.doubt:
            note = message("settling.own_unclear", "The shop's own value is unclear. {doubt}", doubt=self.own.doubt)
        return self._kept(self._question("replacement", note, groups))

    def _new(self, backers: list[Claim]) -> Settlement:
        """Settles a value that the shop lacks and the pages agree on, unless it is an outlier or a held one differs."""
        best, groups = backers[0], [backers]
        equals = (each for each in self.held if self._rank(each) >= self._rank(best))
        if rivals := [each for each in equals if not agree(each, best, self.parameter)]:
            return self._kept(self._question("conflict", _HELD_DIFFERS, groups + camps(rivals, self.parameter)))
        if self.fence and best.number is not None and self._is_outlier(best):
            question = self._question("outlier", _FAR_BELOW if best.number < self.fence[0] else _FAR_ABOVE, groups)
            return self._kept(question._replace(number=Decimal(str(best.number)), unit=best.unit))
        origin, sites = origin_of(self.sources[best.page_id]), {self.sources[each.page_id].domain for each in backers}
        return Settlement(best, "agreement" if origin == "single" and len(sites) > 1 else origin)

    def evidence(self, chosen: Claim | None) -> Evidence:
        """What a decision taken now remembers. `chosen` has a `page_id` unless it was typed."""
        backers = [each for each in self.claims if chosen and chosen.page_id and agree(each, chosen, self.parameter)]
        seen = [SeenClaim(each, self._is_primary(each)) for each in self.claims]
        pages = [each.page_id for each in backers if each.page_id]
        return Evidence(chosen, pages, seen, self.own.claim if self.own else None)

    def has_caught_up(self) -> bool:
        """Whether an import has just brought the decided value, so that a return to the old one would be a change."""
        if not self.own or not self.decided or self.decided.own == self.own.claim:
            return False
        return self._is_same(self.own.claim, self.decided.chosen)

    def _by_decision(self, evidence: Evidence, heard: Sequence[Claim]) -> Settlement | None:
        """None if the decision has lapsed: the shop has imported another value, or the chosen pages are unmatched."""
        if self.own and not any(self._is_same(self.own.claim, each) for each in (evidence.own, evidence.chosen)):
            return None
        chosen = None
        if evidence.chosen:
            if not (chosen := refitted(evidence.chosen, self.parameter)):
                note = message(
                    "settling.decided_misfit",
                    "The catalog has changed, and the decided '{text}' no longer fits it.",
                    text=evidence.chosen.text,
                )
                return self._kept(self._question("changed", note, camps(heard, self.parameter)))
            is_backed = not evidence.pages or any(agree(each, chosen, self.parameter) for each in self.claims)
            if not is_backed and self.sources.keys().isdisjoint(evidence.pages):
                return None
        question = None
        if news := [claim for claim in heard if not self._was_seen(claim, evidence)]:
            question = self._question("changed", _NEWS, camps(news, self.parameter))
        elif chosen and not is_backed:
            question = ValueQuestion("changed", _DECIDED_GONE, [BackedClaim(chosen._replace(page_id=None), [])])
        return Settlement(chosen, "person", question) if chosen else self._kept(question)

    def _was_seen(self, claim: Claim, evidence: Evidence) -> bool:
        """The manufacturer's claim is new even if the person saw the same value at another shop."""
        seen = [each.claim for each in evidence.seen if each.is_primary or not self._is_primary(claim)]
        return any(self._is_same(claim, each) for each in (evidence.chosen, *seen))

    def _is_same(self, claim: Claim, then: Claim | None) -> bool:
        """Whether a claim says what a remembered one did, even if the catalog's unit has changed since."""
        if not then:
            return False
        is_printed_alike = (then.text, then.label) == (claim.text, claim.label)
        if is_printed_alike and (then.unit != claim.unit or then.meaning == claim.meaning):
            return True
        return agree(claim, refitted(then, self.parameter) or then, self.parameter)

    def _kept(self, question: ValueQuestion | None = None) -> Settlement:
        """Keeps the shop's own value, if it has one. Of an unclear one that no page confirms, only the text is kept."""
        if not self.own:
            return Settlement(None, question=question)
        own, is_clear = self.own.claim, not self.own.doubt
        is_clear = is_clear or any(agree(own, each, self.parameter) for each in self.claims)
        return Settlement(own if is_clear else Claim(own.text), "shop", question)

    def _question(self, kind: str, note: Message, groups: list[list[Claim]]) -> ValueQuestion:
        return ValueQuestion(kind, note, self._backed(groups))

    def _backed(self, groups: list[list[Claim]]) -> list[BackedClaim]:
        return [BackedClaim(group[0], [self.sources[each.page_id].url for each in group]) for group in groups]

    def _rank(self, claim: Claim) -> int:
        return _RANKS[origin_of(self.sources[claim.page_id])]

    def _is_primary(self, claim: Claim) -> bool:
        return bool(self.sources[claim.page_id].is_primary)
