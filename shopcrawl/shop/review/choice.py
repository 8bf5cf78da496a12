"""A person's answer to an item."""

from dataclasses import dataclass
from typing import NoReturn

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.shop.review.items import Item, Option
from shopcrawl.store.shop.decisions import Action, Decision


@dataclass(frozen=True)
class Choice:
    action: Action
    by: str
    option: int = 1
    """The number of the accepted option, from 1."""
    text: str = ""
    """The typed value, for a correction."""
    forms: tuple[int, ...] = ()
    """The numbers of a question's forms that it is for, from 1; none for all that are shown."""
    is_new: bool = False
    """Whether `text` is a choice that the catalog is to gain; of a match, whether its page was downloaded for it."""
    is_clearing: bool = False
    """Whether a rejection is to leave the product with no value, even one that a person has given."""

    def picked(self, item: Item) -> Option:
        if not 1 <= self.option <= len(item.options):
            self.refuse_option(item.id)
        return item.options[self.option - 1]

    def refuse_option(self, item_id: str) -> NoReturn:
        raise InputError(
            message(
                "review.no_option",
                "{id} has no option {option}; 'shopcrawl review {id}' lists them",
                id=item_id,
                option=self.option,
            )
        )

    def decision(self, subject: str, item: Item, text: str | None = None) -> Decision:
        scope = item.scope
        return Decision(subject, self.action, self.by, scope.product_id, scope.page_id, scope.parameter, text)
