"""Decides which categories are worth studying again, studies them, and stores what is learned."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from shopcrawl.extraction.catalog import BUILT_IN, Catalog, Parameter
from shopcrawl.extraction.lessons.reading import plain
from shopcrawl.shop.learning.columns import Example
from shopcrawl.shop.learning.evidence import Evidence, Proof
from shopcrawl.shop.learning.facts import Sample, sites_of
from shopcrawl.shop.learning.study import Facts, Study
from shopcrawl.store.database import Database
from shopcrawl.store.learning.lessons import State, StoredLesson, load_lessons, mark_due, replace_lessons
from shopcrawl.store.learning.samples import load_marks, save_marks, update_sample
from shopcrawl.store.shop.bulk import Row, seldom_collecting
from shopcrawl.store.snapshots import digest

Marks = dict[str, Any]
_NEWS = 0.05
"""A site is studied again once this share of its sample has changed."""


@seldom_collecting()
def learn(database: Database, catalog: Catalog, *, decided: bool = False) -> None:
    """`decided` says that a person has refused, allowed or pinned a lesson."""
    with database.writing() as connection:
        if not update_sample(connection) and not decided:
            return
    with database.reading() as connection:
        sample, marks, stored = Sample(connection, catalog), load_marks(connection), load_lessons(connection)
    by_category = defaultdict(list)
    for item in sample.items:
        for key in catalog.categories.get(item.category, catalog.categories[None]).lineage:
            by_category[key].append(item)
    for category in {*by_category, *marks}:
        parameters, items = _defined_in(catalog, category), by_category[category]
        own = [each for each in stored if each.lesson.category == category]
        decisions = [each for each in stored if each.state != State.LEARNED and each.parameter in parameters]
        now, before = _marks(sample, items, parameters, decisions), marks.get(category, {})
        if not (keys := _due(now, before)):
            continue
        due = {key: parameters[key] for key in keys if key in parameters}
        with database.reading() as connection:
            examples, facts = sample.gather(connection, items, category, due)
        learned = list(_studied(catalog, category, list(examples), facts, own, decisions))
        redefined = {key for key in keys if now["parameters"].get(key) != before.get("parameters", {}).get(key)}
        # What was not studied must not pass for seen.
        _store(
            database,
            category,
            keys,
            learned,
            redefined,
            now if due.keys() == parameters.keys() else before | {"parameters": now["parameters"]},
        )


def _defined_in(catalog: Catalog, category: str | None) -> dict[str, Parameter]:
    own = catalog.categories[category].own if category in catalog.categories else {}
    return {key: each for key, each in own.items() if key not in BUILT_IN}


def _marks(
    sample: Sample, items: Sequence[Row], parameters: Mapping[str, Parameter], decisions: Sequence[StoredLesson]
) -> Marks:
    sites: dict[str, dict[str, str]] = defaultdict(dict)
    for each in items if parameters else ():
        told = each.digest, each.basis, each.category, len(sample.decisions[each.product_id])
        sites[each.domain][f"{each.product_id} {each.page_id}"] = _mark(told)
    return {
        "parameters": {
            key: _mark((each, [one.id for one in decisions if one.parameter == key]))
            for key, each in parameters.items()
        },
        "shop": {
            str(key): _mark(sample.products[key].attributes)
            for key in {each.product_id for each in items if parameters}
        },
        "sites": sites,
    }


def _mark(thing: object) -> str:
    return digest(repr(thing))[:8]


def _due(now: Marks, before: Marks) -> list[str]:
    """The parameters whose evidence or definition has changed, and those that have left the catalog."""
    defined, sites, shop = (before.get(name, {}) for name in ("parameters", "sites", "shop"))
    has_news = any(shop.get(key, mark) != mark for key, mark in now["shop"].items())
    for domain in {*sites, *now["sites"]}:
        old, new = sites.get(domain, {}), now["sites"].get(domain, {})
        has_news |= sum(old.get(key) != new.get(key) for key in {*old, *new}) >= max(1, _NEWS * len(new))
    return sorted(
        key for key in {*defined, *now["parameters"]} if has_news or defined.get(key) != now["parameters"].get(key)
    )


def _studied(
    catalog: Catalog,
    category: str | None,
    examples: Sequence[Example],
    facts: Mapping[str, Facts],
    stored: Sequence[StoredLesson],
    decisions: Sequence[StoredLesson],
) -> Iterator[StoredLesson]:
    everywhere = sites_of(examples)
    for key, known in facts.items():
        # A subcategory that defines the parameter anew is studied by itself.
        apart = tuple(
            each.key
            for each in catalog.categories.values()
            if each.key
            and category in each.lineage
            and each.parameters[key] is not catalog.categories[category].own[key]
        )
        sites = sites_of([each for each in examples if each.category not in apart]) if apart else everywhere
        own = (
            each
            for each in decisions
            if each.parameter == key and each.lesson.category in catalog.categories[category].lineage
        )
        known.barred = {(each.domain, plain(each.lesson.label)) for each in own}
        for each in (
            each for each in stored if each.parameter == key and each.state == State.LEARNED and each.evidence
        ):
            known.standing.setdefault(each.domain, []).append(Proof(each.lesson, Evidence(**each.evidence or {})))
        for domain, proofs in Study(catalog.parameters(category)[key], sites, known).lessons().items():
            for place, proof in enumerate(proofs):
                lesson = proof.lesson.but(category=category, not_in=tuple(sorted({*proof.lesson.not_in, *apart})))
                yield StoredLesson(domain, key, lesson, place, evidence=asdict(proof.evidence))


def _store(
    database: Database,
    category: str | None,
    keys: list[str],
    learned: list[StoredLesson],
    redefined: set[str],
    marks: Marks,
) -> None:
    with database.writing() as connection:
        # Loaded again: a person may have refused one during the study.
        stored = [each for each in load_lessons(connection) if each.parameter in keys]
        decided = {each.id for each in stored if each.state != State.LEARNED}
        old = [each for each in stored if each.id not in decided and each.lesson.category == category]
        replace_lessons(connection, old, [each for each in learned if each.id not in decided])
        mark_due(connection, {(each.domain, each.parameter) for each in stored if each.parameter in redefined})
        save_marks(connection, category, marks)
