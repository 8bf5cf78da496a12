"""Weighs what is said of one product's parameter: a person, then the manufacturer, then agreement of the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.shop.settling.agreement import agree, camps
from shopcrawl.shop.settling.attributes import Own
from shopcrawl.shop.settling.claims import refitted
from shopcrawl.store.shop.decisions import Decision
from shopcrawl.store.shop.fences import Fence
from shopcrawl.store.shop.settled import Claim, Doubt, Source


class Verdict(NamedTuple):
    claim: Claim | None
    origin: str = ""
    doubt: Doubt | None = None


@dataclass(slots=True)
class Case:
    parameter: Parameter
    claims: Sequence[Claim]
    sources: Mapping[Any, Source]
    """The product's pages, by id."""
    own: Own | None = None
    decision: Decision | None = None
    fence: Fence | None = None
    held: Sequence[Claim] = ()
    """They wait for review on their pages. They settle nothing, but a rival must not win by their silence."""

    def verdict(self) -> Verdict:
        heard = [claim for claim in self.claims if self._is_primary(claim)] or self.claims
        if self.decision and (decided := self._decided(self.decision.evidence, heard)):
            return decided
        groups = camps(heard, self.parameter)
        if len(groups) > 1:
            return self._kept(self._doubt("conflict", "The pages disagree.", groups))
        if not groups:
            return self._kept()
        best = groups[0][0]
        if self.own and agree(self.own.claim, best, self.parameter):
            return Verdict(self.own.claim, "shop")
        if self.own:
            note = (
                f"The shop's own value is unclear. {self.own.doubt}"
                if self.own.doubt
                else "The shop has another value."
            )
            return self._kept(self._doubt("replacement", note, groups))
        return self._new(groups[0])

    def _new(self, backers: list[Claim]) -> Verdict:
        """A value that the shop lacks, and on which the pages that count agree."""
        best, groups = backers[0], [backers]
        equals = (each for each in self.held if self._is_primary(each) or not self._is_primary(best))
        if rivals := [each for each in equals if not agree(each, best, self.parameter)]:
            note = "It differs from a value that is gone from its page, or in doubt there."
            return Verdict(None, doubt=self._doubt("conflict", note, groups + camps(rivals, self.parameter)))
        if self.fence and best.number is not None and not self.fence[0] <= best.number <= self.fence[1]:
            note = f"It is far {'below' if best.number < self.fence[0] else 'above'} those of similar products."
            doubt = self._doubt("outlier", note, groups)
            return Verdict(None, doubt=doubt._replace(number=Decimal(str(best.number)), unit=best.unit))
        if self._is_primary(best):
            return Verdict(best, "primary")
        return Verdict(
            best, "agreement" if len({self.sources[each.page_id].domain for each in backers}) > 1 else "single"
        )

    def evidence(self, chosen: Claim | None) -> dict[str, Any]:
        """What a decision remembers. `chosen` has a page if it was taken from one."""
        backers = [each for each in self.claims if chosen and chosen.page_id and agree(each, chosen, self.parameter)]
        return {
            "chosen": chosen and list(chosen),
            "pages": [each.page_id for each in backers],
            "seen": [[self._is_primary(each), *each] for each in self.claims],
            "own": self.own and list(self.own.claim),
        }

    def has_caught_up(self) -> bool:
        """Whether the shop has newly taken the decided value over, so that its former one would be news again."""
        evidence = self.decision.evidence if self.decision else {}
        if not self.own or not evidence.get("chosen") or evidence["own"] == list(self.own.claim):
            return False
        return self._is(self.own.claim, evidence["chosen"])

    def _decided(self, evidence: dict[str, Any], heard: Sequence[Claim]) -> Verdict | None:
        """None where the decision has lapsed: the shop has changed its own value, or the value's page is not its."""
        if self.own and not any(self._is(self.own.claim, evidence[key]) for key in ("own", "chosen")):
            return None
        chosen = None
        if evidence["chosen"]:
            if not (chosen := refitted(Claim(*evidence["chosen"]), self.parameter)):
                note = f"The catalog has changed, and the decided '{evidence['chosen'][0]}' no longer fits it."
                return self._kept(self._doubt("changed", note, camps(heard, self.parameter)))
            is_backed = not evidence["pages"] or any(agree(each, chosen, self.parameter) for each in self.claims)
            if not is_backed and self.sources.keys().isdisjoint(evidence["pages"]):
                return None
        news = [claim for claim in heard if not self._was_seen(claim, evidence)]
        doubt = None
        if news:
            doubt = self._doubt("changed", "A page says something new since the decision.", camps(news, self.parameter))
        elif chosen and not is_backed:
            options = [{"claim": list(chosen._replace(page_id=None)), "urls": []}]
            doubt = Doubt("changed", "No page gives the decided value any longer.", options)
        return Verdict(chosen, "person", doubt) if chosen else self._kept(doubt)

    def _was_seen(self, claim: Claim, evidence: dict[str, Any]) -> bool:
        seen = [fields for was_primary, *fields in evidence["seen"] if was_primary or not self._is_primary(claim)]
        return any(self._is(claim, fields) for fields in (evidence["chosen"], *seen))

    def _is(self, claim: Claim, remembered: list[Any] | None) -> bool:
        if not remembered:
            return False
        then = Claim(*remembered)
        if (then.text, then.label) == (claim.text, claim.label) and (then.unit != claim.unit or then[:6] == claim[:6]):
            return True
        return agree(claim, refitted(then, self.parameter) or then, self.parameter)

    def _kept(self, doubt: Doubt | None = None) -> Verdict:
        """The shop's own value, if it has one. Of an unclear one, only the text is given out."""
        if not self.own:
            return Verdict(None, doubt=doubt)
        own, is_clear = self.own.claim, not self.own.doubt
        is_clear = is_clear or any(agree(own, each, self.parameter) for each in self.claims)
        return Verdict(own if is_clear else Claim(own.text), "shop", doubt)

    def _doubt(self, kind: str, note: str, groups: list[list[Claim]]) -> Doubt:
        options = [
            {"claim": list(group[0]), "urls": [self.sources[each.page_id].url for each in group]} for group in groups
        ]
        return Doubt(kind, note, options)

    def _is_primary(self, claim: Claim) -> bool:
        return bool(self.sources[claim.page_id].is_primary)
