"""One question for one cause. Its id changes with the forms that it shows, so no answer covers an unseen one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message, message, reason_of
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.review.items import Item, gone_error, listed, queries
from shopcrawl.shop.review.standing import AGAINST, by_site
from shopcrawl.store.causes import ANY_SITE, ONCE, spelling_in
from shopcrawl.store.models import values
from shopcrawl.store.shop import questions as grouping
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.questions import Group
from shopcrawl.store.shop.settled import NEVER_SETTLED
from shopcrawl.store.shop.tables import doubts
from shopcrawl.store.shop.waiting import Scope, doubted_page_values, doubted_values
from shopcrawl.store.snapshots import digest

MOST_FORMS = 10
"""How many a question shows. The rest are asked about once these are answered."""
GONE = message("review.products_gone", "The product has gone, or its page yields nothing any longer.")
_PARTS = {"match": 1, "push": 2, "page": 3}


@dataclass
class Form:
    """Values that look alike, and that one answer may therefore cover."""

    key: str
    takeable: str
    groups: list[Group] = field(default_factory=list)
    examples: list[Item] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(each.size for each in self.groups)

    def takes(self, option: int) -> bool:
        return str(option) in self.takeable


@dataclass
class Question:
    kind: str
    sites: str = ""
    parameter: str | None = None
    cause: str = ""
    forms: list[Form] = field(default_factory=list)
    count: int = 1
    """How many values are in doubt, those of forms that are not shown included."""
    shop_values: int = 0
    """How many of the shop's values wait on it."""
    item: Item | None = None
    """Where it is about one thing, which is then decided by itself."""

    @property
    def about(self) -> tuple[str, str, str | None, str]:
        return self.kind, self.sites, self.parameter, self.cause

    @property
    def id(self) -> str:
        seen = [each.key if self.stands else repr(each.groups) for each in self.forms]
        return f"q{digest(repr(self.about))[:6]}-{digest(repr(seen))[:6]}"

    @property
    def stands(self) -> bool:
        return bool(self.cause) and not self.cause.startswith(ONCE)

    @property
    def standing_id(self) -> str | None:
        """Its id, if an answer under that also holds for later crawls. A lone conflict is decided by its values."""
        return self.id if self.stands and not (self.item and self.kind == "conflict") else None

    @property
    def examples(self) -> list[Item]:
        return [item for form in self.forms for item in form.examples]

    @property
    def note(self) -> Message | None:
        if self.item:
            return self.item.note
        return self.examples[0].note if self.parameter else GONE

    @property
    def spelling(self) -> str | None:
        """The printed word that is none of the parameter's choices."""
        return spelling_in(self.examples[0].note) if self.cause.startswith(ANY_SITE) else None

    @property
    def sides(self) -> list[str]:
        """An entry for each option: in a conflict, the sites that give it."""
        if self.kind == "conflict":
            return self.sites.split(AGAINST)
        has_second = self.kind == "page" and any(each.takes(2) for each in self.forms)
        return ["", ""] if has_second else [""]

    @property
    def takeable(self) -> list[int]:
        """The options that cover any value."""
        return [number for number in range(1, len(self.sides) + 1) if self.covered(number)]

    def covered(self, option: int) -> int:
        return sum(each.count for each in self.forms if each.takes(option))

    def printed(self, forms: Sequence[Form] = ()) -> str | None:
        """The text that all the examples print, if they do. Only then can one typed value stand for them."""
        texts = [item.options[0].text for form in forms or self.forms for item in form.examples if item.kind == "page"]
        return texts[0] if self.parameter and len(set(map(fold, texts))) == 1 else None

    def plain(self) -> dict[str, Any]:
        """With the keys of an item, so that a program may treat it as one."""
        counts = {"count": self.count, "shop_values": self.shop_values, "sites": self.sites or None}
        counts |= {"question": self.standing_id}
        if self.item:
            return self.item.plain() | counts | {"spelling": None, "forms": []}
        examples = [each.plain() for each in self.examples]
        is_one = len({end for form in self.forms for each in form.groups for end in (each.first, each.last)}) == 1
        about = (
            examples[0]
            if is_one and self.count == sum(each.count for each in self.forms)
            else dict.fromkeys(examples[0])
        )
        own = {"id": self.id, "kind": self.kind, "parameter": self.parameter, "options": examples[0]["options"]}
        forms = [
            {
                "count": each.count,
                "takes": list(map(int, each.takeable)),
                "examples": [x.plain() for x in each.examples],
            }
            for each in self.forms
        ]
        why = {"note": self.note, "reason": reason_of(self.note), "spelling": self.spelling}
        return about | own | why | counts | {"forms": forms}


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
        forms = causes[group.kind, "" if is_spelling else group.sites, group.parameter, group.cause]
        forms.setdefault(group.form, Form(group.form, "" if is_spelling else group.takeable)).groups.append(group)
    for about, forms in causes.items():
        ranked = sorted(forms.values(), key=lambda each: (not each.takeable, -each.count, each.key))
        waiting = sum(group.shop_values for form in ranked for group in form.groups)
        yield Question(*about, ranked[:MOST_FORMS], sum(each.count for each in ranked), waiting)


def _is_within(question: Question, scope: Scope) -> bool:
    sites = {
        site
        for form in question.forms
        for each in form.groups
        for site in each.sites.replace(AGAINST, ", ").split(", ")
    }
    return scope.parameter in (None, question.parameter) and scope.domain in (None, *sites)


def with_examples(connection: sa.Connection, catalog: Catalog, questions: Sequence[Question]) -> list[Question]:
    """Each form gets its first and its last value. A question whose values have just been decided is left out."""
    groups = [group for question in questions for form in question.forms for group in form.groups[:2]]
    items: dict[tuple[bool, int | None, str | None], Item] = {}
    for some in chunks({end for each in groups if each.kind == "page" for end in (each.first, each.last)}):
        found = listed(connection, catalog, "p", doubted_page_values(Scope()).where(values.c.page_id.in_(some)))
        items |= {(True, item.scope.page_id, item.scope.parameter): item for item in found}
    for some in chunks({end for each in groups if each.kind != "page" for end in (each.first, each.last)}):
        found = listed(connection, catalog, "v", doubted_values(Scope()).where(doubts.c.product_id.in_(some)))
        items |= {(False, item.scope.product_id, item.scope.parameter): item for item in found}
    for question in (each for each in questions if each.forms):
        for form in question.forms:
            ends = dict.fromkeys(end for each in form.groups[:2] for end in (each.first, each.last))
            keys = [(question.kind == "page", end, question.parameter) for end in ends]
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
