"""Studies the categories whose evidence has changed, and stores what is learned."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from shopcrawl.extraction.catalog import BUILT_IN, Catalog, Parameter
from shopcrawl.extraction.lessons.reading import plain
from shopcrawl.shop.learning.columns import Example
from shopcrawl.shop.learning.evidence import Evidence, Proof
from shopcrawl.shop.learning.facts import Sample, sites_of
from shopcrawl.shop.learning.news import Marks, due_parameters, marks_of, redefined
from shopcrawl.shop.learning.study import Facts, Study
from shopcrawl.store.database import Database
from shopcrawl.store.learning.lessons import State, StoredLesson, load_lessons, mark_due, replace_lessons
from shopcrawl.store.learning.samples import load_marks, save_marks, update_sample
from shopcrawl.store.shop.bulk import seldom_collecting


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
        own = [each for each in stored if each.parameter in parameters]
        decisions = [each for each in own if each.state != State.LEARNED]
        now, before = marks_of(sample, items, parameters, decisions), marks.get(category, {})
        if not (keys := due_parameters(now, before)):
            continue
        due = {key: parameters[key] for key in keys if key in parameters}
        with database.reading() as connection:
            examples, facts = sample.gather(connection, items, category, due)
        learned = list(_studied(catalog, category, list(examples), facts, own))
        # The items count as seen only once all parameters have been studied on them.
        seen = now if due.keys() == parameters.keys() else before | {"parameters": now["parameters"]}
        _store(database, category, keys, learned, redefined(now, before), seen)


def _defined_in(catalog: Catalog, category: str | None) -> dict[str, Parameter]:
    own = catalog.categories[category].own if category in catalog.categories else {}
    return {key: each for key, each in own.items() if key not in BUILT_IN}


def _studied(
    catalog: Catalog,
    category: str | None,
    examples: Sequence[Example],
    facts: Mapping[str, Facts],
    stored: Sequence[StoredLesson],
) -> Iterator[StoredLesson]:
    everywhere = sites_of(examples)
    for key, known in facts.items():
        parameter = catalog.parameters(category)[key]
        # A subcategory that defines the parameter anew is studied by itself.
        apart = {below for below, each in catalog.definitions(key, category).items() if below and each is not parameter}
        sites = sites_of([each for each in examples if each.category not in apart]) if apart else everywhere
        _recall(known, [each for each in stored if each.parameter == key], catalog.categories[category].lineage)
        for domain, proofs in Study(parameter, sites, known).lessons().items():
            for place, proof in enumerate(proofs):
                lesson = proof.lesson.but(category=category, not_in=tuple(sorted(apart.union(proof.lesson.not_in))))
                yield StoredLesson(domain, key, lesson, place, evidence=asdict(proof.evidence))


def _recall(facts: Facts, stored: Sequence[StoredLesson], lineage: tuple[str | None, ...]) -> None:
    decided = (each for each in stored if each.state != State.LEARNED and each.lesson.category in lineage)
    facts.barred = {(each.domain, plain(each.lesson.label)) for each in decided}
    for each in stored:
        if each.state == State.LEARNED and each.evidence and each.lesson.category == lineage[0]:
            facts.standing.setdefault(each.domain, []).append(Proof(each.lesson, Evidence(**each.evidence)))


def _store(
    database: Database,
    category: str | None,
    keys: list[str],
    learned: list[StoredLesson],
    changed: set[str],
    marks: Marks,
) -> None:
    with database.writing() as connection:
        # Loaded again: a person may have refused one during the study.
        stored = [each for each in load_lessons(connection) if each.parameter in keys]
        decided = {each.id for each in stored if each.state != State.LEARNED}
        old = [each for each in stored if each.id not in decided and each.lesson.category == category]
        replace_lessons(connection, old, [each for each in learned if each.id not in decided])
        mark_due(connection, {(each.domain, each.parameter) for each in stored if each.parameter in changed})
        save_marks(connection, category, marks)
