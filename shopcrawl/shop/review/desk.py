"""Lists what waits and takes decisions. Whatever follows from one is settled before it returns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import Finding
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.review.answering import Given, drafts, give, given_answers
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.items import Item, item_by_id, waiting_items
from shopcrawl.shop.review.pages import decide_page_value, teach
from shopcrawl.shop.review.products import decide_cell, decide_match, decide_values
from shopcrawl.shop.review.question import Question
from shopcrawl.shop.review.questions import (
    is_question_id,
    left_of,
    open_questions,
    question_by_id,
    with_examples,
)
from shopcrawl.store import Store
from shopcrawl.store.shop.bulk import snapshot
from shopcrawl.store.shop.decisions import Action, return_to_sources
from shopcrawl.store.shop.products import product_by_code
from shopcrawl.store.shop.questions import sort_stored_values
from shopcrawl.store.shop.waiting import ITEM_NEEDS_PAGE, Scope, item_by_key, page_by_url, row_with_value
from shopcrawl.teaching.answers import parameter_key
from shopcrawl.workspace import Workspace

if TYPE_CHECKING:
    from shopcrawl.teaching.course import Loader


class Desk:
    def __init__(self, store: Store, workspace: Workspace) -> None:
        self._store, self._workspace, self._catalog = store, workspace, workspace.catalog
        store.sync_catalog(self._catalog)
        refresh(store, workspace)
        sort_stored_values(store.database)

    def questions(
        self, parameter: str | None = None, kind: str | None = None, site: str | None = None
    ) -> list[Question]:
        with snapshot(self._store.database) as connection:
            scope = self._scope(connection, None, None, parameter, None, site)
            found = [each for each in open_questions(connection, self._catalog, scope) if kind in (None, each.kind)]
            return with_examples(connection, self._catalog, found)

    def question(self, question_id: str) -> Question:
        with snapshot(self._store.database) as connection:
            return question_by_id(connection, self._catalog, question_id)

    def answers(self) -> list[Given]:
        with self._store.database.reading() as connection:
            return given_answers(connection)

    def _catch_up(self) -> None:
        if self._catalog is not self._workspace.catalog:
            self._catalog = self._workspace.catalog
            self._store.sync_catalog(self._catalog)
        refresh(self._store, self._workspace)

    def waiting(
        self,
        code: str | None = None,
        url: str | None = None,
        parameter: str | None = None,
        kind: str | None = None,
        variant: str | None = None,
        site: str | None = None,
    ) -> Iterator[Item]:
        """Every doubt by itself, also those that no question stands for."""
        with self._store.database.reading() as connection:
            scope = self._scope(connection, code, url, parameter, variant, site)
            yield from waiting_items(connection, self._catalog, scope, kind)

    def item(self, item_id: str) -> Item:
        with self._store.database.reading() as connection:
            return item_by_id(connection, self._catalog, item_id)

    def decide(
        self, ids: Sequence[str], choice: Choice, tell: Callable[[Message], None], load: "Loader | None" = None
    ) -> list[Given]:
        """Decides all of the items and questions, or none if one fails. Returns the answers to the questions.

        With `load`, which fetches the pages that a rule was taught on, an item's picked alternative also teaches the
        rule. `tell` is given a notice of how that went.
        """
        if len(ids) > 1 and choice.option != 1:
            raise InputError(message("review.pick_of_many", "an option is picked for one item at a time"))
        item_ids = [each for each in dict.fromkeys(ids) if not is_question_id(each)]
        questions = [self.question(each) for each in dict.fromkeys(ids) if is_question_id(each)]
        taught = None
        first = self.item(item_ids[0]) if item_ids and choice.option != 1 else None
        # A rule reads the variant that a page shows, so it must not learn another one's value.
        if load and first and first.kind == "page" and (not first.variant or first.variant.shown):
            taught = teach(self._store, self._workspace, first, choice, tell, load)
        with drafts(self._workspace, questions, choice) as answers, self._store.database.writing() as connection:
            items = [item_by_id(connection, self._catalog, each) for each in item_ids]
            # Looked up again under the lock, since somebody else may have been quicker.
            keys = {question_by_id(connection, self._catalog, each.id).parameter for each in questions}
            if choice.action is Action.CORRECTED and len(keys | {item.scope.parameter for item in items}) > 1:
                raise InputError(
                    message("review.mixed_parameters", "items are corrected together only if they are of one parameter")
                )
            for item in items:
                self._apply(connection, item, choice, taught)
            catalog = self._workspace.catalog
            counts = [give(connection, catalog, *each) for each in zip(questions, answers, strict=True)]
        self._catch_up()
        with self._store.database.reading() as connection:
            left = left_of(connection, self._catalog, questions) if questions else []
        return list(map(Given, answers, counts, left))

    def overrule(
        self,
        choice: Choice,
        code: str | None = None,
        url: str | None = None,
        parameter: str | None = None,
        variant: str | None = None,
    ) -> None:
        """Decides on something whether it waits or not: a product's value, a page's value, or a match."""
        if [bool(code), bool(url), bool(parameter)].count(True) != 2 or choice.option != 1:
            raise InputError(
                message(
                    "review.no_subject",
                    "give an item's id; or, except to pick, two of --product, --page and --parameter",
                )
            )
        with self._store.database.writing() as connection:
            scope = self._scope(connection, code, url, parameter, variant)
            if url and scope.parameter and not variant:
                scope = replace(
                    scope, page_id=row_with_value(connection, page_by_url(connection, url), scope.parameter).id
                )
            kind = "page" if not code else "match" if url else "changed"
            self._apply(connection, Item(kind, scope, code=code, url=url), choice)
        refresh(self._store, self._workspace)

    def give_back(self, code: str, parameter: str, by: str) -> None:
        """The product's value is settled from its sources again, as if nobody had decided on it."""
        with self._store.database.writing() as connection:
            scope = self._scope(connection, code, None, parameter, None)
            if not return_to_sources(connection, scope.product_id or 0, scope.parameter or "", by):
                raise InputError(message("undo.undecided", "nobody has decided on this value of {code}", code=code))
        refresh(self._store, self._workspace)

    def _apply(self, connection: sa.Connection, item: Item, choice: Choice, taught: Finding | None = None) -> None:
        if item.kind == "page":
            decide_page_value(connection, self._catalog, item, choice, taught)
        elif item.kind == "match":
            decide_match(connection, item, choice)
        elif item.kind == "push":
            decide_cell(connection, self._catalog, item, choice)
        else:
            decide_values(connection, self._catalog, [item], choice)

    def _scope(
        self,
        connection: sa.Connection,
        code: str | None,
        url: str | None,
        parameter: str | None,
        variant: str | None,
        site: str | None = None,
    ) -> Scope:
        if variant and not url:
            raise InputError(ITEM_NEEDS_PAGE)
        row = page_by_url(connection, url) if url else None
        if row and variant:
            row = item_by_key(connection, row, variant)
        return Scope(
            product_by_code(connection, code).id if code else None,
            row.id if row else None,
            parameter_key(parameter, self._catalog) if parameter else None,
            self._workspace.site(site).domain if site else None,
        )
