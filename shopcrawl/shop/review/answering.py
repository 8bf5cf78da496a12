"""Answers a question for all of its values, and takes an answer back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.recording import take_changes
from shopcrawl.base.messages import message, reason_of
from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.items import GoneError
from shopcrawl.shop.review.question import Form, Question
from shopcrawl.shop.review.spellings import forget_spelling, teach_spelling
from shopcrawl.shop.review.standing import answer_doubts
from shopcrawl.shop.settling.claims import typed_claim
from shopcrawl.store.answers import Answer, add_answer, lay_over, lifted, load_answers, withdraw_answer
from shopcrawl.store.conversion import refit
from shopcrawl.store.ledger.entries import Entry, Kind, add_entry
from shopcrawl.store.models import values
from shopcrawl.store.shop.bulk import tuples
from shopcrawl.store.shop.decisions import WITHDRAWN, Action
from shopcrawl.store.shop.marks import touch_pages, touch_products
from shopcrawl.store.shop.questions import asked_values, values_of_answer, values_of_cause
from shopcrawl.store.shop.tables import decisions
from shopcrawl.store.value import Value, write_values
from shopcrawl.workspace import Workspace


@dataclass(frozen=True)
class Given:
    """An answer that is in force."""

    answer: Answer
    count: int
    """How many values it decides. Those that the catalog reads by a taught spelling are counted only at first."""
    left: int = 0
    """How many of its question's values it did not cover, where it has just been given."""

    @property
    def id(self) -> str:
        return f"a{self.answer.id}"

    def plain(self) -> dict[str, Any]:
        each = self.answer
        about = {"id": self.id, "kind": each.kind, "sites": each.sites or None, "parameter": each.parameter}
        said = {"action": each.action, "option": each.picked, "text": each.text, "printed": each.printed}
        made = {"stands": each.stands, "count": self.count, "by": each.decided_by, "at": each.decided_at}
        return about | {"note": each.note, "reason": reason_of(each.note)} | said | made


@contextmanager
def drafts(workspace: Workspace, questions: Sequence[Question], choice: Choice) -> Iterator[list[Answer]]:
    """An answer for each question. The catalog learns their spellings, and forgets them if the block fails."""
    answers = [_drafted(each, choice, workspace.catalog) for each in questions]
    try:
        for question, answer in zip(questions, answers, strict=True):
            if question.spelling and choice.action is Action.CORRECTED:
                about = (question.examples[0].category, question.parameter or "", question.spelling, choice.text)
                answer.text, answer.taught = teach_spelling(workspace, *about, is_new=choice.is_new)
        yield answers
    except BaseException:
        for answer in answers:
            forget_spelling(workspace, answer.parameter or "", answer.taught)
        raise


def _drafted(question: Question, choice: Choice, catalog: Catalog) -> Answer:
    """The answer, if it makes sense for this question."""
    forms, printed = _chosen_forms(question, choice), None
    if choice.is_new and not question.spelling:
        raise InputError(
            message("review.no_spelling", "a new choice answers only a question about an unknown spelling")
        )
    if choice.action is Action.ACCEPTED:
        if not 1 <= choice.option <= len(question.sides):
            choice.refuse_option(question.id)
        if not any(question.takes(each, choice.option) for each in forms):
            raise InputError(
                message(
                    "review.would_lose", "that would lose a part of each value; decide them one by one, or reject them"
                )
            )
    elif choice.action is Action.CORRECTED:
        if not (printed := question.spelling or question.printed(forms)):
            raise InputError(
                message("review.values_differ", "these values differ, so one correction cannot stand for all")
            )
        parameter = catalog.parameters(question.examples[0].category).get(question.parameter or "")
        if parameter and not choice.is_new:
            typed_claim(parameter, choice.text)
    is_no_choice = question.spelling and choice.action is Action.REJECTED and not choice.forms
    keys = [] if is_no_choice else [each.key for each in forms]
    text = " ".join(choice.text.split()) if printed else None
    answer = Answer(*question.about, keys, question.note, choice.action, choice.by, choice.option, text, printed)
    if question.rivals and choice.action is Action.ACCEPTED:
        answer.parameter, answer.picked = question.rivals[choice.option - 1], 1
    return answer


def _chosen_forms(question: Question, choice: Choice) -> list[Form]:
    if not all(1 <= each <= len(question.forms) for each in choice.forms):
        raise InputError(message("review.no_form", "the question has forms 1 to {last}", last=len(question.forms)))
    return [form for number, form in enumerate(question.forms, 1) if number in choice.forms or not choice.forms]


def give(connection: sa.Connection, catalog: Catalog, question: Question, answer: Answer) -> int:
    """Stores the answer, decides the values that it covers, and returns how many."""
    add_answer(connection, answer)
    if answer.taught:
        take_changes()  # The answer itself knows how to take its spellings out of the catalog.
    about = (answer.sites, None, None, answer.parameter, answer.text or question.spelling, answer.id)
    state = {"is_new": True} if any(not each["spelling"] for each in answer.taught) else {}
    add_entry(connection, Entry(Kind.ANSWER, answer.action, answer.decided_by, *about, state))
    if answer.is_spelling and answer.text:
        return question.count
    if not (count := (_answer_pages if answer.kind == "page" else answer_doubts)(connection, catalog, answer)):
        raise GoneError(message("review.nothing_covered", "the answer covers none of the values that wait now"))
    return count


def _answer_pages(connection: sa.Connection, catalog: Catalog, answer: Answer) -> int:
    # A standing answer also holds on pages that ask nothing yet, since a product may be matched to them later.
    only, count = None if answer.stands else asked_values(connection, catalog, offers=True), 0
    for chunk in values_of_cause(connection, answer.cause, answer.sites, answer.only_parameter, only):
        done = [
            value
            for value, category in chunk
            if answer.covers(value, value.likeness)
            and lay_over(value, answer, catalog.parameters(category).get(value.parameter))
        ]
        write_values(connection, done)
        touch_pages(connection, {each.page_id for each in done})
        count += len(done)
    return count


def given_answers(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Given]:
    counts: dict[int, int] = {}
    for column in (values.c.answer_id, decisions.c.answer_id):
        query = sa.select(column, sa.func.count()).where(column.is_not(None)).group_by(column)
        counts |= dict(tuples(connection, query))
    found = (Given(each, counts.get(each.id, 0)) for each in load_answers(connection, *conditions))
    return [each for each in found if each.answer.stands or each.count]


def catch_up(value: Value, parameter: Parameter | None) -> None:
    """For a value that is restored: the catalog may have changed while the decision held."""
    if parameter and (value.read_type != parameter.type or parameter.unit not in (None, value.unit)):
        refit(value, parameter)


def take_back(connection: sa.Connection, catalog: Catalog, answer: Answer, by: str) -> None:
    """Its values wait again, except those that a person has decided on since."""
    withdraw_answer(connection, answer, by)
    for chunk in values_of_answer(connection, answer.id):
        restored = [lifted(value) for value, _ in chunk]
        for value, (_, category) in zip(restored, chunk, strict=True):
            catch_up(value, catalog.parameters(category).get(value.parameter))
        write_values(connection, restored)
        touch_pages(connection, {each.page_id for each in restored})
    own = decisions.c.answer_id == answer.id
    touch_products(connection, sa.select(decisions.c.product_id).where(own))
    connection.execute(sa.update(decisions).where(own).values(subject=WITHDRAWN))
