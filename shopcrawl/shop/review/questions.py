"""Gathers what waits into one question for one cause."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.review.items import Item, gone_error, listed, queries
from shopcrawl.shop.review.question import Form, Question
from shopcrawl.shop.review.standing import AGAINST, by_site
from shopcrawl.store.causes import ANY_SITE, RIVALS
from shopcrawl.store.models import values
from shopcrawl.store.shop import questions as grouping
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.questions import Group
from shopcrawl.store.shop.settled import NEVER_SETTLED
from shopcrawl.store.shop.tables import doubts
from shopcrawl.store.shop.waiting import Scope, doubted_page_values, doubted_values

MOST_FORMS = 10
"""How many a question shows. The rest are asked about once these are answered."""
_SHOWN_GROUPS = 3
_PARTS = {"match": 1, "push": 2, "page": 3}


def open_questions(connection: sa.Connection, catalog: Catalog, scope: Scope) -> list[Question]:
    """Those that most of the shop's values wait on come first. They have no examples yet: see `with_examples`.

    Of the scope, the site and the parameter count. Naming a price or the like brings up the questions about it.
    """
    groups = _groups(connection, catalog, offers=scope.parameter in NEVER_SETTLED)
    found = [each for each in _gathered(groups) if _is_within(each, scope)]
    gains = grouping.values_behind_matches(connection, catalog)
    for letter in "mc":
        for item in listed(connection, catalog, letter, queries(scope)[letter]):
            waiting = gains.get(item.scope.product_id or 0, 0) if item.kind == "match" else 1
            found.append(Question(item.kind, parameter=item.scope.parameter, shop_values=waiting, item=item))
    return sorted(found, key=lambda each: (-each.shop_values, _PARTS.get(each.kind, 0), -each.count))


def is_question_id(given: str) -> bool:
    return given.strip().lower().startswith("q")


def question_by_id(connection: sa.Connection, catalog: Catalog, given: str) -> Question:
    wanted = [each for each in _gathered(_groups(connection, catalog, offers=True)) if each.id == given.strip().lower()]
    if not (found := with_examples(connection, catalog, wanted)):
        raise gone_error(given)
    return found[0]


def left_of(connection: sa.Connection, catalog: Catalog, questions: Sequence[Question]) -> list[int]:
    """How many values wait now for the cause of each."""
    counts = {each.about: each.count for each in _gathered(_groups(connection, catalog, offers=True))}
    return [counts.get(each.about, 0) for each in questions]


def _groups(connection: sa.Connection, catalog: Catalog, *, offers: bool) -> list[Group]:
    asked = grouping.asked_values(connection, catalog, offers=offers)
    return sorted(
        [*grouping.product_groups(connection), *grouping.page_groups(connection, asked)],
        key=lambda x: (x.first, x.parameter or "", x),
    )


def _gathered(groups: list[Group]) -> Iterator[Question]:
    causes: dict[tuple[str, str, str | None, str], dict[str, Form]] = defaultdict(dict)
    for group in groups:
        is_spelling = group.cause.startswith(ANY_SITE)
        parameter = None if group.cause.startswith(RIVALS) else group.parameter
        forms = causes[group.kind, "" if is_spelling else group.sites, parameter, group.cause]
        forms.setdefault(group.form, Form(group.form, "" if is_spelling else group.takeable)).groups.append(group)
    for about, forms in causes.items():
        ranked = sorted(forms.values(), key=lambda each: (not each.takeable, -each.count, each.key))
        waiting = sum(group.shop_values for form in ranked for group in form.groups)
        question = Question(*about, ranked[:MOST_FORMS], sum(each.count for each in ranked), waiting)
        if question.cause.startswith(RIVALS):
            question.rivals = sorted({group.parameter or "" for form in question.forms for group in form.groups})
            question.parameter = question.rivals[0]
        yield question


def _is_within(question: Question, scope: Scope) -> bool:
    sites = {
        site
        for form in question.forms
        for each in form.groups
        for site in each.sites.replace(AGAINST, ", ").split(", ")
    }
    return scope.parameter in (None, question.parameter, *question.rivals) and scope.domain in (None, *sites)


def with_examples(connection: sa.Connection, catalog: Catalog, questions: Sequence[Question]) -> list[Question]:
    """Each form gets its first and its last value. A question whose values have just been decided is left out."""
    groups = [group for question in questions for form in question.forms for group in form.groups[:_SHOWN_GROUPS]]
    items: dict[tuple[bool, int | None, str | None], Item] = {}
    for some in chunks({end for each in groups if each.kind == "page" for end in (each.first, each.last)}):
        found = listed(connection, catalog, "p", doubted_page_values(Scope()).where(values.c.page_id.in_(some)))
        items |= {(True, item.scope.page_id, item.scope.parameter): item for item in found}
    for some in chunks({end for each in groups if each.kind != "page" for end in (each.first, each.last)}):
        found = listed(connection, catalog, "v", doubted_values(Scope()).where(doubts.c.product_id.in_(some)))
        items |= {(False, item.scope.product_id, item.scope.parameter): item for item in found}
    for question in (each for each in questions if each.forms):
        for form in question.forms:
            ends = ((end, each.parameter) for each in form.groups[:_SHOWN_GROUPS] for end in (each.first, each.last))
            keys = [(question.kind == "page", *each) for each in dict.fromkeys(ends)]
            form.examples = (
                [items[key] for key in keys if key in items] if question.parameter else _gone(connection, catalog, form)
            )
        if question.count == 1 and question.examples and not question.spelling:
            question.item = question.examples[0]
        if question.kind == "conflict":
            for form in question.forms:
                form.examples = [item for item, _ in by_site(connection, form.examples)]
    return [each for each in questions if each.item or each.examples]


def _gone(connection: sa.Connection, catalog: Catalog, form: Form) -> list[Item]:
    [group] = form.groups
    query = doubted_page_values(Scope()).where(
        values.c.page_id.in_((group.first, group.last)), values.c.form == form.key
    )
    # A product's own parameters say more than its price does, so the last of them is the example.
    items = sorted(listed(connection, catalog, "p", query), key=lambda each: each.scope.parameter not in NEVER_SETTLED)
    return list({each.scope.page_id: each for each in items}.values())
