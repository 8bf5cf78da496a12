"""A question about many values. Its id changes with the forms that it shows, so no answer covers an unseen one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message, message, reason_of
from shopcrawl.shop.review.items import Item, Option
from shopcrawl.shop.review.standing import AGAINST
from shopcrawl.store.causes import ANY_SITE, ONCE, RIVALS, spelling_in
from shopcrawl.store.shop.questions import Group
from shopcrawl.store.snapshots import digest

GONE = message("review.products_gone", "The product has gone, or its page yields nothing any longer.")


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
    rivals: list[str] = field(default_factory=list)
    """The parameters that one label fits. They are the options then, and `parameter` is the first."""

    @property
    def about(self) -> tuple[str, str, str | None, str]:
        return self.kind, self.sites, None if self.cause.startswith(RIVALS) else self.parameter, self.cause

    @property
    def id(self) -> str:
        seen = [each.key if self.stands else repr(each.groups) for each in self.forms]
        return f"q{digest(repr(self.about))[:6]}-{digest(repr((seen, self.rivals)))[:6]}"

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
        """An entry for each option: in a conflict, the sites that give it; for a label, the parameter."""
        if self.rivals:
            return self.rivals
        if self.kind == "conflict":
            return self.sites.split(AGAINST)
        has_second = self.kind == "page" and any(self.takes(each, 2) for each in self.forms)
        return ["", ""] if has_second else [""]

    @property
    def takeable(self) -> list[int]:
        """The options that cover any value."""
        return [number for number in range(1, len(self.sides) + 1) if self.covered(number)]

    def covered(self, option: int) -> int:
        return sum(self.takes(form, option) for form in self.forms)

    def takes(self, form: Form, option: int) -> int:
        """How many of a form's values an option stores."""
        if not self.rivals:
            return form.count if str(option) in form.takeable else 0
        own = (each.size for each in form.groups if each.parameter == self.rivals[option - 1])
        return sum(own) if "1" in form.takeable else 0

    def stores(self, form: Form, item: Item, option: int) -> Option | None:
        """What an option stores for an example; None where it does not take it."""
        if not self.takes(form, option) or (self.rivals and item.scope.parameter != self.rivals[option - 1]):
            return None
        return item.options[0 if self.rivals else option - 1]

    def printed(self, forms: Sequence[Form] = ()) -> str | None:
        """The text that all the examples print, if they do. Only then can one typed value stand for them."""
        texts = [item.options[0].text for form in forms or self.forms for item in form.examples if item.kind == "page"]
        return texts[0] if self.parameter and not self.rivals and len(set(map(fold, texts))) == 1 else None

    def plain(self) -> dict[str, Any]:
        """With the keys of an item, so that a program may treat it as one."""
        counts = {"count": self.count, "shop_values": self.shop_values, "sites": self.sites or None}
        counts |= {"question": self.standing_id}
        if self.item:
            return self.item.plain() | counts | {"spelling": None, "parameters": [], "forms": []}
        examples = [each.plain() for each in self.examples]
        is_one = len({end for form in self.forms for each in form.groups for end in (each.first, each.last)}) == 1
        about = (
            examples[0]
            if is_one and self.count == sum(each.count for each in self.forms)
            else dict.fromkeys(examples[0])
        )
        own = {"id": self.id, "kind": self.kind, "parameter": self.parameter, "options": self._options()}
        forms = [
            {
                "count": each.count,
                "takes": [number for number in self.takeable if self.takes(each, number)],
                "examples": [x.plain() for x in each.examples],
            }
            for each in self.forms
        ]
        why = {"note": self.note, "reason": reason_of(self.note), "spelling": self.spelling, "parameters": self.rivals}
        return about | own | why | counts | {"forms": forms}

    def _options(self) -> Any:
        if not self.rivals:
            return self.examples[0].plain()["options"]
        printed = self.examples[0].options[0].printed
        return [{"value": key, "text": printed, "sources": ()} for key in self.rivals]
