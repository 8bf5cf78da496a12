"""Puts what lessons read in an item's rows before what was found without them, in a way that can be undone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import ABSENT, ANSWERED, GUESSED, TRUSTED, Finding
from shopcrawl.extraction.lessons.lesson import Lesson
from shopcrawl.extraction.lessons.reading import NO, Meaning, alike, is_unknown, plain, reader_of, stands_under
from shopcrawl.extraction.prose import METHODS
from shopcrawl.extraction.reading import ItemReading, KeptRow, Reading

Lessons = Mapping[str, Sequence[Lesson]]
"""By parameter, the best first."""
LEARNED = "learned"
"""The method of a finding that a lesson has given or taken away."""
_SURE = 0.93


def apply_lessons(
    reading: Reading, lessons: Lessons, parameters: Mapping[str, Parameter], lineage: tuple[str | None, ...]
) -> None:
    """For a converted reading and its items. `lineage` is that of its category."""
    own = {key: [each for each in lessons[key] if each.holds_in(lineage)] for key in lessons if key in parameters}
    holders: list[Reading | ItemReading] = [reading, *reading.items]
    for each in holders:
        taught = {
            key: with_lessons(
                unlearned(each.values.get(key, ())), each.rows, some, parameters[key], reading.page.language
            )
            for key, some in own.items()
        }
        each.values = {key: findings for key, findings in (each.values | taught).items() if findings}


def with_lessons(
    findings: list[Finding],
    rows: Sequence[KeptRow],
    lessons: Sequence[Lesson],
    parameter: Parameter,
    language: str | None,
) -> list[Finding]:
    """One parameter's findings, best first. What a person has taught, or refused, stays so."""
    best = findings[0] if findings and findings[0].relevance >= ANSWERED else None
    if not lessons or (best and best.rule):
        return findings
    if not best and any(each.method == ABSENT for each in findings):
        return findings
    own = [each for each in lessons if best and plain(each.label) == plain(best.label or "")]
    objection = _objection(best, own) if best else None
    if learned := _learned(rows, lessons, parameter, language):
        if best and best.method in METHODS and learned.relevance >= TRUSTED:
            return [learned, *map(_outranked, findings)]  # A row counts for more in settling than a name does.
        if best and not objection and best.relevance >= TRUSTED:
            # A label that is the parameter's name gives way only where the evidence is about that label.
            is_untested = best.method == "label" and not own
            if is_untested or meaning_of(best).is_like(meaning_of(learned)):
                return findings
        if best and meaning_of(best) == meaning_of(learned):
            learned = replace(learned, text=best.text, label=best.label)  # A person may have decided on this text.
        return [learned, *map(_outranked, findings)]
    if best and objection:
        return [replace(best, relevance=GUESSED, method=LEARNED, note=objection), *map(_outranked, findings)]
    return findings


def unlearned(findings: Iterable[Finding]) -> list[Finding]:
    """What `with_lessons` was given."""
    others = (each for each in findings if each.method != LEARNED)
    return [replace(each, relevance=each.unlearned, unlearned=None) if each.unlearned else each for each in others]


def meaning_of(finding: Finding) -> Meaning:
    return Meaning.of(finding.numbers, finding.unit, finding.value)


def _outranked(finding: Finding) -> Finding:
    return replace(finding, relevance=GUESSED, unlearned=finding.relevance) if finding.relevance > GUESSED else finding


def _objection(finding: Finding, lessons: list[Lesson]) -> Message | None:
    if any(is_unknown(each, finding.text) for each in lessons):
        return message("learned.unknown", "This site prints '{text}' where it does not know.", text=finding.text)
    if any(each.overrules or each.take == "nothing" for each in lessons):
        return message(
            "learned.disagrees", "On this site, '{label}' disagrees with the known values.", label=finding.label
        )
    return None


def _learned(
    rows: Sequence[KeptRow], lessons: Sequence[Lesson], parameter: Parameter, language: str | None
) -> Finding | None:
    """Nothing where two lessons of the same rank read different values."""
    reader = reader_of(parameter, language)
    labels = {plain(each.label) for each in lessons}
    own = [row for row in rows if plain(row.label) in labels and (row.in_unsure_list or not row.in_doubt)]
    sure = {plain(row.label) for row in own if not row.in_doubt}
    read = [
        (lesson, row, piece)
        for lesson in lessons
        for row in own
        if plain(row.label) == plain(lesson.label) and stands_under(row, lesson.section)
        if not row.in_doubt or (lesson.in_any_list and plain(row.label) not in sure)
        if (piece := reader.read(lesson, row.value))
    ]
    read = [each for each in read if not each[0].fallback] or read
    if not read:
        return _absence(rows, lessons)
    if not (piece := alike(each[2] for each in read)) or not (value := piece.value):
        return None
    row = read[0][1]
    note = message("learned.agrees", "On this site, '{label}' agrees with the known values.", label=row.label)
    return Finding(
        piece.text, _SURE, LEARNED, None, row.label, value.numbers, value.unit, value.value, note, row.pdf_page
    )


def _absence(rows: Sequence[KeptRow], lessons: Sequence[Lesson]) -> Finding | None:
    """A no, where the site prints a row only for the products that have the feature."""
    for lesson in (each for each in lessons if each.no_beside):
        labels = {plain(row.label) for row in rows}
        is_named = any(plain(lesson.names or lesson.label) in plain(f"{row.label} {row.value}") for row in rows)
        if plain(lesson.no_beside or "") in labels and plain(lesson.label) not in labels and not is_named:
            note = message(
                "learned.absent", "This site leaves out '{label}' where the answer is no.", label=lesson.label
            )
            return Finding("–", _SURE, LEARNED, None, lesson.label, NO.numbers, None, NO.value, note)
    return None
