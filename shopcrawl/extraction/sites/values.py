"""A page's values: from the site's rules, and with no rule from its offer and its specification rows."""

from dataclasses import replace

from shopcrawl.extraction.findings import ANSWERED, DOUBTFUL, GUESSED, TRUSTED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.profile.numbers import taught_with_habits
from shopcrawl.extraction.rules import RuleSpec, notes, rank
from shopcrawl.extraction.rules.ranking import MOST_KEPT, value_key
from shopcrawl.extraction.sites.profiled import profiled
from shopcrawl.extraction.sites.site import Site

Values = dict[str, list[Finding]]


def gather_values(page: Page, site: Site, category: str | None) -> Values:
    values = untaught_values(site, page, category)
    for key, rules in site.rules_for(category).items():
        taught = taught_with_habits(rule_findings(site, page, category, key), values.get(key, ()))
        # That a rule for HTML pages finds nothing in a PDF casts no doubt on what is found without it.
        specs = [spec for spec, _ in rules if reaches(taught, ANSWERED) or site.is_meant_for(spec, page)]
        values[key] = _merged(specs, taught, values.get(key, []))
    return {key: values[key] for key in site.catalog.parameters(category) if values.get(key)}


def untaught_values(site: Site, page: Page, category: str | None) -> Values:
    read = page.once(profiled, site, category)
    return read.offer | read.row_values(page, site.catalog.parameters(category))


def rule_findings(site: Site, page: Page, category: str | None, key: str) -> list[Finding]:
    """What all the rules of one parameter find, ranked together. Only a label means the same in HTML and in a PDF."""
    rules = site.rules_for(category).get(key, ())
    found = [(spec, rule.apply(page)) for spec, rule in rules if spec.label or site.is_meant_for(spec, page)]
    winner = next((spec for spec, each in reversed(found) if spec.overrides and reaches(each, ANSWERED)), None)
    return rank(
        finding if winner in (None, spec) else finding.at_most(GUESSED, notes.OVERRIDDEN)
        for spec, findings in found
        for finding in findings
    )


def reaches(findings: list[Finding], relevance: float) -> bool:
    return bool(findings) and findings[0].relevance >= relevance


def _merged(specs: list[RuleSpec], taught: list[Finding], untaught: list[Finding]) -> list[Finding]:
    """Merges what the rules find with what is found with no rule. A rule that reaches ANSWERED comes first."""
    if reaches(taught, ANSWERED) and taught[0].note == notes.ROW_MISSING and reaches(untaught, TRUSTED):
        taught = []  # A row under another label is better than a sentence.
    if reaches(taught, ANSWERED):
        best = taught[0]
        # A label rule and a matched row read the same cell, so only an unlabelled value gains from agreement.
        if not any(spec.label for spec in specs) and reaches(untaught, TRUSTED) and _same(best, untaught[0]):
            best = replace(best, relevance=max(best.relevance, TRUSTED))
        first, rest = [best, *taught[1:]], [each.at_most(GUESSED, notes.FINDS_OTHER) for each in untaught]
    elif any(spec.overrides or not spec.taught_on for spec in specs):
        # Such a rule may be there precisely because what is found without it is wrong.
        first, rest = [each.at_most(DOUBTFUL, notes.FINDS_NOTHING) for each in untaught], taught
    else:
        first, rest = untaught, taught
    others = [each for each in rest if not any(_same(each, kept) for kept in first)]
    return (first + others)[:MOST_KEPT]


def _same(one: Finding, other: Finding) -> bool:
    return value_key(one) == value_key(other)
