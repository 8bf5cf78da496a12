"""Adds one example to a parameter's rules without changing what they find on the pages taught before."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import ANSWERED, TRUSTED, Finding, Status
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.labels import label_stem
from shopcrawl.extraction.products.labels.index import index_of
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.rules import LearnError, Place, Rule, RuleSpec, find_places
from shopcrawl.extraction.rules.learn import contenders, spec_for
from shopcrawl.extraction.rules.places import NAMED
from shopcrawl.extraction.rules.ranking import text_key, value_key
from shopcrawl.extraction.rules.spec import Cut
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.values import rule_findings, untaught_values
from shopcrawl.extraction.values import ValueType
from shopcrawl.teaching.lesson import Lesson, as_printed, pointed_place

Specs = tuple[RuleSpec, ...]
Chooser = Callable[[list[Place]], Place | None]
"""Picks among equally likely places; None leaves it to later examples."""
_MOST_REMEMBERED = 5


class ContradictionError(LearnError):
    """The example cannot be kept together with earlier ones."""


def best_finding(site: Site, page: Page, key: str) -> Finding | None:
    findings = rule_findings(site, page, site.category_of(page), key)
    return findings[0] if findings and findings[0].relevance >= ANSWERED else None


def refine(site: Site, lesson: Lesson, earlier: Sequence[Page], choose: Chooser) -> Specs:
    """The parameter's rules after the lesson."""
    key, page = lesson.parameter, lesson.page
    parameter, category = definition(site, lesson), _category(site, lesson)
    lesson = as_printed(lesson, parameter)
    specs = tuple(_settled(spec, parameter, lesson) for spec in site.file.rules.get(key, ()))
    pointed = pointed_place(lesson, parameter)
    if label := lesson.label or (pointed and pointed.spec.label):
        # Another label on this one page was a mistake, even if its row happens to print the same.
        named = label_stem(label)
        specs = tuple(each for each in specs if each.taught_on != (page.url,) or label_stem(each.label or "") == named)
    if pointed and pointed.spec.side:
        # So was another side, which may be as long here.
        specs = tuple(each for each in specs if each.taught_on != (page.url,) or each.side == pointed.spec.side)
    own = [spec for spec in specs if spec.category == category]
    known = next((spec for spec in own if _finds(spec, parameter, lesson, TRUSTED)), None)
    now = best_finding(site.with_rules({key: specs}), page, key)
    if known and _is(now, lesson.value, TRUSTED):
        return _swapped(
            specs, known, _remembering(known, page.url) if len(known.taught_on) < _MOST_REMEMBERED else known
        )

    places = _places(lesson, parameter, pointed)
    rivals = [pointed] if pointed else contenders(places)
    if len(rivals) == 1 and not (lesson.label or pointed) and parameter.type is ValueType.BOOLEAN:
        _refuse_borrowed_row(site, lesson, rivals[0].spec.label or "")
    chosen = choose(rivals) if len(rivals) > 1 else rivals[0]
    new = spec_for(places, chosen or places[0], unsure=chosen is None)
    lesson = replace(lesson, value=new.example or lesson.value)
    new = new.model_copy(
        update={"category": category, "taught_on": (page.url,), "overrides": _corrects(site, lesson, new)}
    )
    earlier_values = [
        (other, found) for other in earlier if other.url != page.url and (found := best_finding(site, other, key))
    ]
    sound = [
        option for option in _options(specs, own, new, parameter, lesson) if _keeps(site, key, option, earlier_values)
    ]
    answers = [(option, best_finding(site.with_rules({key: option}), page, key)) for option in sound]
    for relevance in (TRUSTED, ANSWERED):
        if option := next((option for option, found in answers if _is(found, lesson.value, relevance)), None):
            return option
    raise ContradictionError(
        message(
            "learn.contradiction",
            "no rules find '{value}' here and keep the earlier examples of {parameter};"
            " narrow this one with --category, or start again with --replace",
            value=lesson.value,
            parameter=key,
        )
    )


def definition(site: Site, lesson: Lesson) -> Parameter:
    """The parameter as it is on the lesson's page, where a rule must apply."""
    catalog, category = site.catalog, site.category_of(lesson.page)
    where = (
        message("learn.in_category", "the category '{category}'", category=category)
        if category
        else message("learn.in_no_category", "no category")
    )
    advice = message("learn.map_category", "map it under 'categories' in rules/{domain}.yaml", domain=site.domain)
    if lesson.category not in catalog.categories[category].lineage:
        raise LearnError(
            message(
                "learn.rule_elsewhere",
                "this page is in {where}, so a rule for '{category}' would not run on it; {advice}",
                where=where,
                category=lesson.category,
                advice=advice,
            )
        )
    if lesson.parameter not in catalog.parameters(category):
        home = next(iter(catalog.definitions(lesson.parameter)))
        raise LearnError(
            message(
                "learn.parameter_elsewhere",
                "'{parameter}' belongs to the category '{category}', and this page is in {where}; {advice}",
                parameter=lesson.parameter,
                category=home,
                where=where,
                advice=advice,
            )
        )
    return catalog.parameters(category)[lesson.parameter]


def _places(lesson: Lesson, parameter: Parameter, pointed: Place | None) -> list[Place]:
    """The place that was pointed at comes first. Only a row that names the parameter may stand in for it."""
    if pointed and lesson.picture:
        return [pointed]
    try:
        places = find_places(lesson.page, lesson.value, lesson.label, parameter)
    except LearnError:
        if not pointed:
            raise
        places = []
    if pointed:
        return [pointed, *(place for place in places if str(place.spec) != str(pointed.spec))]
    if lesson.span and places[0].worth < NAMED:
        raise LearnError(
            message("learn.no_rule_here", "no rule can single out '{value}' at this place", value=lesson.value)
        )
    return places


def _refuse_borrowed_row(site: Site, lesson: Lesson, label: str) -> None:
    """Every page has a yes somewhere, so finding one does not show that the page has this parameter."""
    parameters = site.catalog.parameters(site.category_of(lesson.page))
    owners = index_of(parameters).named(spelling_of(label).key)
    if owners and lesson.parameter not in owners:
        raise LearnError(
            message(
                "learn.other_parameters_row",
                "'{value}' stands only beside '{label}', which is the label of {owner};"
                ' if that row is meant, add --label {parameter}="{label}"',
                value=lesson.value,
                label=label,
                owner=owners[0],
                parameter=lesson.parameter,
            )
        )


def _category(site: Site, lesson: Lesson) -> str | None:
    """The new rule's category. By default that of the page's present rules, which would hide a rule higher up."""
    used = site.rules_for(site.category_of(lesson.page)).get(lesson.parameter)
    return lesson.category or (used[0][0].category if used else None)


def _corrects(site: Site, lesson: Lesson, new: RuleSpec) -> bool:
    """Whether the first rule of a parameter contradicts what the page gives with no rule."""
    untaught = untaught_values(site, lesson.page, site.category_of(lesson.page)).get(lesson.parameter)
    if not untaught or untaught[0].relevance < TRUSTED or site.file.rules.get(lesson.parameter):
        return False
    return value_key(untaught[0]) != value_key(Rule(new, definition(site, lesson)).apply(lesson.page)[0])


def _options(specs: Specs, own: list[RuleSpec], new: RuleSpec, parameter: Parameter, lesson: Lesson) -> Iterator[Specs]:
    """The ways to work the new rule into the old ones, from the smallest change to the largest."""
    url = lesson.page.url
    wrong = [spec for spec in own if _answers(spec, parameter, lesson) and not _finds(spec, parameter, lesson, 0)]
    # A rule that only this page taught was a mistake, which this example corrects.
    specs = tuple(spec for spec in specs if spec not in wrong or spec.taught_on != (url,))
    for old in own:
        if old in specs and _way(old) == _way(new):
            yield _swapped(specs, old, _merged(old, new))
    for old in wrong:
        if old in specs and old.taught_on and not _answers(old, parameter, lesson, TRUSTED):
            yield _swapped(specs, old, new.model_copy(update={"taught_on": _union(old.taught_on, new.taught_on)}))
    yield (*specs, new)
    yield (*specs, new.model_copy(update={"overrides": True}))


def _way(spec: RuleSpec) -> tuple[object, ...]:
    """Equal for two rules that reach the same text, and so can be merged."""
    reach = text_key(spec.label or ""), spec.path, spec.section, spec.element, spec.column
    return *reach, spec.cut, spec.unit, spec.side


def _merged(old: RuleSpec, new: RuleSpec) -> RuleSpec:
    keys = ("before", "after", "of", "sides", "near", "avoid", "known", "despite", "taught_on")
    merged = {key: _union(getattr(old, key), getattr(new, key)) for key in keys}
    if new.cut is Cut.WORDS and new.example and new.example != old.example:
        merged["known"] = _union(merged["known"], (new.example,))
    return old.model_copy(update=merged)


def _settled(spec: RuleSpec, parameter: Parameter, lesson: Lesson) -> RuleSpec:
    """A rule that was unsure between places keeps those that print this example too."""
    if not spec.unsure:
        return spec
    shared = {"example": spec.example, "taught_on": spec.taught_on, "category": spec.category}
    ways = [way.model_copy(update=shared | {"also": (), "unsure": False}) for way in (spec, *spec.also)]
    right = [way for way in ways if _finds(way, parameter, lesson, ANSWERED)]
    if not right or not any(_answers(way, parameter, lesson) for way in ways if way not in right):
        return spec
    also = tuple(way.model_copy(update={"example": None, "taught_on": (), "category": None}) for way in right[1:])
    return right[0].model_copy(update={"also": also, "unsure": any(way.label for way in also)})


def _keeps(site: Site, key: str, specs: Specs, earlier_values: list[tuple[Page, Finding]]) -> bool:
    changed = site.with_rules({key: specs})
    return all(
        _is(best_finding(changed, page, key), found.text, TRUSTED if found.status is Status.ACCEPTED else ANSWERED)
        for page, found in earlier_values
    )


def _answers(spec: RuleSpec, parameter: Parameter, lesson: Lesson, relevance: float = ANSWERED) -> bool:
    return any(found.relevance >= relevance for found in Rule(spec, parameter).apply(lesson.page))


def _finds(spec: RuleSpec, parameter: Parameter, lesson: Lesson, relevance: float) -> bool:
    return _is(next(iter(Rule(spec, parameter).apply(lesson.page)), None), lesson.value, relevance)


def _is(finding: Finding | None, text: str, relevance: float) -> bool:
    return finding is not None and finding.relevance >= relevance and text_key(finding.text) == text_key(text)


def _remembering(spec: RuleSpec, url: str) -> RuleSpec:
    return spec.model_copy(update={"taught_on": _union(spec.taught_on, (url,))})


def _swapped(specs: Specs, old: RuleSpec, new: RuleSpec) -> Specs:
    return tuple(new if spec is old else spec for spec in specs)


def _union(one: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*one, *other)))
