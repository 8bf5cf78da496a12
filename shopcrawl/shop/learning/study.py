"""Learns one parameter on all sites at once, from rows and known values alone.

1. A label that was matched by its name, but contradicts the known values, stops being a witness.
2. Each site's labels are tested against the values that were found without learning.
3. They are tested again, with what step 2 has read on other sites. A lesson that needed this site is left out, and
   what is learned here is a witness for nothing. So no value confirms itself.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.lessons import Lesson
from shopcrawl.extraction.lessons.reading import Meaning, Reader, plain, reader_of
from shopcrawl.shop.learning.choosing import Candidate, Chooser
from shopcrawl.shop.learning.columns import Column, Example, trials_of
from shopcrawl.shop.learning.evidence import Known, Proof, refutation
from shopcrawl.shop.learning.proving import Prover

SHOP = "(shop)"
"""As a source: the shop's own values, and those that people have decided."""
EARLIER = "(earlier)"
"""As a source: what the same page gave before its label went."""


class Found(NamedTuple):
    """An item's value as it is found without learning."""

    meaning: Meaning
    label: str | None
    """None unless the name of a label has given it."""
    is_sure: bool = True


@dataclass
class Facts:
    """What is known of one parameter."""

    own: dict[int, Meaning] = field(default_factory=dict)
    """By product."""
    described: dict[int, Meaning] = field(default_factory=dict)
    """By product, what the shop's name or description says. It counts as one source."""
    found: dict[Example, Found] = field(default_factory=dict)
    earlier: dict[Example, Meaning] = field(default_factory=dict)
    barred: Collection[tuple[str, str]] = ()
    """The sites and plain labels that people have refused or pinned."""
    standing: dict[str, list[Proof]] = field(default_factory=dict)
    """By site, what has been learned so far."""


class Site(NamedTuple):
    examples: Sequence[Example]
    columns: Sequence[Column]

    @property
    def language(self) -> str | None:
        return Counter(each.language for each in self.examples).most_common(1)[0][0]


class _Witness(NamedTuple):
    domain: str
    meaning: Meaning
    needs: tuple[str, ...] = ()


class Study:
    def __init__(self, parameter: Parameter, sites: Mapping[str, Site], facts: Facts) -> None:
        self._parameter, self._sites, self._facts = parameter, sites, facts
        self._said = {key: _Witness(key.domain, each.meaning) for key, each in facts.found.items() if each.is_sure}
        self._of_product = defaultdict(list)
        for example in (each for site in sites.values() for each in site.examples):
            self._of_product[example.product].append(example)

    def lessons(self) -> dict[str, list[Proof]]:
        """By site, the best first."""
        refuted = {domain: dict(self._refuted(domain)) for domain in self._sites}
        for example, found in self._facts.found.items():
            if found.label and plain(found.label) in refuted[example.domain]:
                self._said.pop(example, None)
        known = {domain: self._known(domain) for domain in self._sites}
        chosen = {domain: self._chosen(domain, known[domain]) for domain in self._sites}
        for domain, (taken, _) in chosen.items():
            self._hear(domain, taken)
        for domain in self._sites:
            if (wider := self._known(domain)) != known[domain]:
                again = self._chosen(domain, wider)
                chosen[domain] = again if any(again) else chosen[domain]
        proofs = {domain: self._proofs(domain, *chosen[domain], refuted[domain]) for domain in self._sites}
        proofs = {domain: [self._with_older_evidence(domain, each) for each in own] for domain, own in proofs.items()}
        return {domain: [*own, *self._kept(domain, own, known[domain])] for domain, own in proofs.items()}

    def _with_older_evidence(self, domain: str, proof: Proof) -> Proof:
        """A renamed label does not come to rest on the rule that repairs it, since that rule may be undone."""
        if set(proof.evidence.sources) == {domain}:
            for old in self._facts.standing.get(domain, ()):
                if EARLIER in old.evidence.sources and old.lesson.but(category=None) == proof.lesson.but(category=None):
                    return replace(proof, evidence=old.evidence)
        return proof

    def _kept(self, domain: str, proofs: list[Proof], known: Mapping[Example, Known]) -> Iterator[Proof]:
        """Lessons that cannot be proven again: the label has gone, or its values have replaced their own witnesses."""
        columns = {plain(each.label): each for each in self._sites[domain].columns if not each.section}
        for old in self._facts.standing.get(domain, ()):
            label = plain(old.lesson.label)
            if any(plain(each.lesson.label) == label for each in proofs):
                continue
            if label not in columns:
                yield old
            elif EARLIER in old.evidence.sources and old.lesson.take != "nothing":
                trials = trials_of(self._reader(domain), old.lesson, columns[label].cells(known))
                yield from () if refutation(trials) else (old,)

    def _reader(self, domain: str) -> Reader:
        return reader_of(self._parameter, self._sites[domain].language)

    def _known(self, domain: str) -> dict[Example, Known]:
        """A product that the site shows at several addresses counts once."""
        found = {each.product: (each, self._known_of(each)) for each in self._sites[domain].examples}
        return {example: known for example, known in found.values() if known}

    def _known_of(self, example: Example) -> Known | None:
        if own := self._facts.own.get(example.product):
            return Known((own,), frozenset({SHOP}), is_firm=True)
        others = (self._said.get(each) for each in self._of_product[example.product])
        said = {
            each.domain: each.meaning for each in others if each and example.domain not in (each.domain, *each.needs)
        }
        if described := self._facts.described.get(example.product):
            said[SHOP] = described
        if earlier := self._facts.earlier.get(example):
            said[EARLIER] = earlier
        elif (found := self._facts.found.get(example)) and found.is_sure and not found.label and not said:
            said[example.domain] = found.meaning  # Its title, or a rule that a person has taught.
        votes = {meaning: sum(map(meaning.is_like, said.values())) for meaning in said.values()}
        if not (most := max(votes.values(), default=0)):
            return None
        meanings = tuple(each for each in votes if votes[each] == most)
        return Known(meanings, frozenset(key for key, each in said.items() if each in meanings), most > 1)

    def _refuted(self, domain: str) -> Iterator[tuple[str, Proof]]:
        known, named = self._known(domain), defaultdict[str, dict[Example, Meaning]](dict)
        for example in known:
            if (found := self._facts.found.get(example)) and found.label:
                named[found.label][example] = found.meaning
        for label, meanings in named.items():
            trials = {each.page: (meaning, known[each]) for each, meaning in meanings.items()}
            if (domain, plain(label)) not in self._facts.barred and (against := refutation(list(trials.values()))):
                yield plain(label), Proof(Lesson(label=label, take="nothing"), against)

    def _chosen(self, domain: str, known: Mapping[Example, Known]) -> tuple[list[Candidate], list[Candidate]]:
        site, reader = self._sites[domain], self._reader(domain)
        columns = [each for each in site.columns if (domain, plain(each.label)) not in self._facts.barred]
        proofs = Prover(self._parameter, reader, known).proofs(columns) if known else {}
        return Chooser(reader, known).chosen(proofs)

    def _hear(self, domain: str, taken: Sequence[Candidate]) -> None:
        """Makes witnesses of what the lessons read."""
        for candidate in reversed(taken):
            needs = candidate.proof.evidence.needs
            for example, meaning in candidate.readings.items():
                old = self._said.get(example)
                if not (old and old.meaning.is_like(meaning) and not old.needs):
                    self._said[example] = _Witness(domain, meaning, needs)

    def _proofs(
        self, domain: str, taken: list[Candidate], beaten: list[Candidate], refuted: dict[str, Proof]
    ) -> list[Proof]:
        named = {plain(each.label) for key, each in self._facts.found.items() if key.domain == domain and each.label}
        lost = {plain(each.proof.lesson.label): each.proof for each in beaten if taken}
        wrong = {
            label: Proof(Lesson(label=proof.lesson.label, take="nothing"), proof.evidence)
            for label, proof in lost.items()
            if label in named
        } | refuted
        proofs: dict[str, Proof] = {}
        read: dict[Example, Meaning] = {}
        for candidate in sorted(taken, key=lambda each: each.proof.lesson.fallback):
            proof, readings = candidate.proof, candidate.readings
            if (label := plain(proof.lesson.label)) in named or _adds_to(read, candidate):
                proofs.setdefault(label, replace(proof, lesson=proof.lesson.but(overrules=label in wrong)))
                read = readings | read
        return [*proofs.values(), *(proof for label, proof in wrong.items() if label not in proofs)]


def _adds_to(read: Mapping[Example, Meaning], candidate: Candidate) -> bool:
    """A lesson that only repeats the better ones would lengthen the list for nothing."""
    if not candidate.readings.keys() <= read.keys():
        return True
    differs = any(not each.is_like(read[key]) for key, each in candidate.readings.items())
    return differs and not candidate.proof.lesson.fallback
