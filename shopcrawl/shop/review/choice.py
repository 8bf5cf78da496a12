"""A person's answer to an item."""

from dataclasses import dataclass

from shopcrawl.base.errors import InputError
from shopcrawl.shop.review.items import Item, Option
from shopcrawl.store.shop.decisions import Action, Decision


@dataclass(frozen=True)
class Choice:
    action: Action
    by: str
    option: int = 1
    """Which one is accepted."""
    text: str = ""
    """The correction."""

    def picked(self, item: Item) -> Option:
        if not 1 <= self.option <= len(item.options):
            raise InputError(f"{item.id} has no option {self.option}; 'shopcrawl review {item.id}' lists them")
        return item.options[self.option - 1]

    def decision(self, subject: str, item: Item, text: str | None = None) -> Decision:
        scope = item.scope
        return Decision(subject, self.action, self.by, scope.product_id, scope.page_id, scope.parameter, text)
