"""New rules for a redesigned site, learned from the values that its old pages gave."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.findings import ABSENT, TRUSTED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.labels.matching import known_as
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.rules import LearnError, Rule, RuleSpec, find_places
from shopcrawl.extraction.rules.absences import judged
from shopcrawl.extraction.rules.ranking import text_key, value_key
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.values import untaught_values
from shopcrawl.extraction.values import find_quantities
from shopcrawl.store import KnownValue
from shopcrawl.teaching.refine import Specs, best_finding

_MOST_TEACHERS = 4
_MOST_PLACES = 3
_MOST_NEW_RULES = 3


@dataclass(frozen=True)
class Sample:
    """A page as it is now, with the value that it had."""

    page: Page
    category: str | None
    parameter: Parameter
    known: Finding
    untaught: Finding | None = None
    """What the page gives today with no rule, for a parameter that has none."""


@dataclass(frozen=True)
class Agreement:
    agree: int
    """Pages on which the rules are sure of the known value."""
    differ: int
    """Pages on which they are sure of another."""
    pages: int

    @property
    def score(self) -> int:
        return self.agree - self.differ


@dataclass(frozen=True)
class Proposal:
    """A parameter's rules after repair (`specs`), and which of them are new (`added`)."""

    parameter: str
    before: Agreement
    after: Agreement
    specs: Specs
    added: Specs

    @property
    def verdict(self) -> str:
        if self.added:
            return "repaired"
        return "sound" if 2 * self.before.agree > self.before.pages else "teach it again"


def repairable(site: Site, known: Iterable[KnownValue]) -> list[KnownValue]:
    """The values that a rule gave, or a row's label. A feed has columns, and no rules."""
    keys = set(site.catalog.parameter_keys) - BUILT_IN.keys() if not site.file.feed else set()
    return [each for each in known if each.parameter in site.file.rules or (each.label and each.parameter in keys)]


def sample_urls(known: Sequence[KnownValue], most: int) -> list[str]:
    """Pages that cover each parameter in turn, those with missed values first."""
    by_parameter: dict[str, list[str]] = {}
    for value in sorted(known, key=lambda value: not value.missed):
        by_parameter.setdefault(value.parameter, []).append(value.url)
    in_turns = (url for turn in zip_longest(*by_parameter.values()) for url in turn if url)
    return list(dict.fromkeys(in_turns))[:most]


def propose(site: Site, known: Iterable[KnownValue], pages: dict[str, Page]) -> list[Proposal]:
    """For each parameter with rules, and for each one read by label that has stopped giving its known values."""
    samples: dict[str, list[Sample]] = {}
    for value in repairable(site, known):
        if value.url in pages and (sample := _sample(site, value, pages[value.url])):
            samples.setdefault(value.parameter, []).append(sample)
    proposals = (
        _proposal(site, key, samples[key]) for key in dict.fromkeys((*site.file.rules, *samples)) if key in samples
    )
    return [each for each in proposals if each.parameter in site.file.rules or each.verdict != "sound"]


def _sample(site: Site, value: KnownValue, page: Page) -> Sample | None:
    category = site.category_of(page)
    parameter = site.catalog.parameters(category).get(value.parameter)
    known = parameter and parameter.read(Finding(value.text, 1, rule=value.rule, label=value.label), page.language)
    # The database may still hold a value that a negative example has refused since.
    if not parameter or not known or judged(page, site.file.absent.get(value.parameter, ()), known).method == ABSENT:
        return None
    found = {} if value.parameter in site.file.rules else page.once(_untaught, site, category)
    return Sample(page, category, parameter, known, next(iter(found.get(value.parameter, ())), None))


def _untaught(page: Page, site: Site, category: str | None) -> dict[str, list[Finding]]:
    return untaught_values(site, page, category)


def _proposal(site: Site, key: str, samples: list[Sample]) -> Proposal:
    """Adds, one at a time, the rule with which the most pages agree."""
    old = specs = site.file.rules.get(key, ())
    before = after = _agreement(site, key, old, samples)
    for _ in range(_MOST_NEW_RULES):
        current = site.with_rules({key: specs})
        failing = [sample for sample in samples if _gives_known_value(current, key, sample) is not True]
        news = (new for new in _candidates(current, key, failing) if old or _may_be_its_row(site, new, samples))
        options = [(*_still_useful(specs, samples), new) for new in news]
        scored = [(_agreement(site, key, option, samples), option) for option in options]
        agreement, option = max(scored, key=lambda pair: pair[0].score, default=(after, specs))
        # One page agrees with any rule that was learned from it.
        if agreement.score - after.score < min(2, len(samples)) or agreement.differ > agreement.agree / 3:
            break
        after, specs = agreement, option
    return Proposal(key, before, after, specs, tuple(spec for spec in specs if spec not in old))


def _may_be_its_row(site: Site, spec: RuleSpec, samples: list[Sample]) -> bool:
    """Many rows say "yes" on every page, and a width may equal a height: agreement alone does not tell the row."""
    sample, label = samples[0], spec.label or ""
    parameters = site.catalog.parameters(sample.category)
    if any(parameters[key] is not sample.parameter for key in known_as(Row(label, "", ()), parameters)):
        return False
    is_alike = any(spelling_of(label).stems & spelling_of(each.known.label or "").stems for each in samples)
    return is_alike or len({value_key(each.known) for each in samples}) > 1


def _still_useful(specs: Specs, samples: list[Sample]) -> Specs:
    """Without the rules that once gave these pages' values and now give none. Rules for other layouts stay."""

    def is_dead(spec: RuleSpec) -> bool:
        own = [sample for sample in samples if sample.known.rule == str(spec)]
        found = ((sample, Rule(spec, sample.parameter).apply(sample.page)) for sample in own)
        return bool(own) and not any(
            each and each[0].relevance >= TRUSTED and _same(each[0], sample) for sample, each in found
        )

    return tuple(spec for spec in specs if not is_dead(spec))


def _candidates(site: Site, key: str, failing: list[Sample]) -> Iterator[RuleSpec]:
    learned = (specs for sample in failing if (specs := _learned(site, key, sample)))
    distinct = {str(spec): spec for _, specs in zip(range(_MOST_TEACHERS), learned, strict=False) for spec in specs}
    for spec in distinct.values():
        yield spec
        yield spec.model_copy(update={"overrides": True})


def _learned(site: Site, key: str, sample: Sample) -> list[RuleSpec]:
    used = site.rules_for(sample.category).get(key)
    taught = {"category": used[0][0].category if used else None, "taught_on": (sample.page.url,)}
    for text in _prints(sample):
        try:
            places = find_places(sample.page, text, None, sample.parameter)
        except LearnError:
            continue
        return [place.spec.model_copy(update=taught) for place in places[:_MOST_PLACES]]
    return []


def _prints(sample: Sample) -> Iterator[str]:
    """The known text, then the same amount as the new page may print it: 1200 g for 1,2 kg."""
    yield sample.known.text
    page = sample.page
    for line in page.visible.text.split("\n") if sample.known.numbers else ():
        for quantity in find_quantities(line, page.language):
            text = line[quantity.start : quantity.end]
            if (found := sample.parameter.read(replace(sample.known, text=text, label=None), page.language)) and _same(
                found, sample
            ):
                yield text


def _agreement(site: Site, key: str, specs: Specs, samples: list[Sample]) -> Agreement:
    changed = site.with_rules({key: specs})
    results = [_gives_known_value(changed, key, sample) for sample in samples]
    return Agreement(results.count(True), results.count(False), len(samples))


def _gives_known_value(site: Site, key: str, sample: Sample) -> bool | None:
    """Whether the rules give the known value; None where they are sure of nothing."""
    found = best_finding(site, sample.page, key) or sample.untaught
    return _same(found, sample) if found and found.relevance >= TRUSTED else None


def _same(found: Finding, sample: Sample) -> bool:
    return value_key(found) == value_key(sample.known) or text_key(found.text) == text_key(sample.known.text)
