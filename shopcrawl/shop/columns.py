"""The imported columns: which of them the platforms' feeds may hold, and the user's say in that."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

import sqlalchemy as sa

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.messages import Message, message, plural
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.formats.product import AXIS, MEASURES, SLOT, Attribute, as_attribute
from shopcrawl.shop.formats.texts import clean, name_key
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.settling.attributes import OwnValues
from shopcrawl.store import Store
from shopcrawl.store.ledger.entries import Entry, Kind, add_entry
from shopcrawl.store.shop.products import all_products, write_products
from shopcrawl.store.shop.visibility import Choice, forget_choices, load_choices, write_choice
from shopcrawl.workspace import Workspace


class Standing(StrEnum):
    """Why a value is public or private."""

    PARAMETER = "parameter"
    PLATFORM = "platform"
    PUBLISHED = "published"
    INHERITED = "inherited"
    OWN = "own"
    HIDDEN = "hidden"

    @property
    def is_public(self) -> bool:
        return self not in ("own", "hidden")


@dataclass(frozen=True)
class Column:
    name: str
    standings: Counter[Standing]
    """How many products have a value in it, by its standing. One column may come from a sheet and from a platform."""
    example: str

    @property
    def products(self) -> int:
        return self.standings.total()

    @property
    def public(self) -> int:
        return sum(count for standing, count in self.standings.items() if standing.is_public)


class Privacy:
    def __init__(self, connection: sa.Connection) -> None:
        self._choices = {name_key(name): choice for name, choice in load_choices(connection).items()}

    def standing(self, attribute: Attribute, *, is_parameter: bool) -> Standing:
        choice = self._choices.get(name_key(attribute.column or attribute.name))
        if choice is Choice.PRIVATE:
            # Without these, a platform would lose the product's variants or its shipping weight.
            return Standing.PLATFORM if attribute.options.get(SLOT) in (AXIS, *MEASURES) else Standing.HIDDEN
        if is_parameter:
            return Standing.PARAMETER
        if choice:
            return Standing.PUBLISHED if choice is Choice.PUBLIC else Standing.INHERITED
        return Standing.PLATFORM if attribute.from_platform else Standing.OWN


def inherited_warning(names: Collection[str]) -> Message:
    return plural(
        "columns.inherited",
        "{n} column that an earlier release stored is published in the feeds until you decide on it: {names}",
        "{n} columns that an earlier release stored are published in the feeds until you decide on them: {names}",
        n=len(names),
        names=", ".join(names),
    )


def list_columns(store: Store, catalog: Catalog) -> list[Column]:
    """In the order of their first import."""
    own_values = OwnValues(catalog)
    columns: dict[str, Column] = {}
    with store.database.reading() as connection:
        privacy = Privacy(connection)
        for product in (product for chunk in all_products(connection) for product in chunk):
            for each in product.attributes:
                if (key := name_key(each["name"])) not in columns:
                    columns[key] = Column(each["name"], Counter(), " | ".join(each["values"]))
                is_parameter = bool(own_values.read(each, product.category))
                columns[key].standings[privacy.standing(as_attribute(each), is_parameter=is_parameter)] += 1
    return list(columns.values())


def change_columns(
    store: Store,
    workspace: Workspace,
    by: str,
    *,
    publish: Collection[str] = (),
    hide: Collection[str] = (),
    remove: Collection[str] = (),
) -> None:
    """Changes nothing if a name is unknown. A column that is both published and hidden ends up private."""
    with store.database.writing() as connection:
        choices = load_choices(connection)
        stored = (each["name"] for chunk in all_products(connection) for one in chunk for each in one.attributes)
        spellings: dict[str, list[str]] = defaultdict(list)
        for name in dict.fromkeys((*dict.fromkeys(stored), *choices)):
            spellings[name_key(name)].append(name)
        _choose(connection, _spelled(publish, spellings), Choice.PUBLIC, by)
        _choose(connection, _spelled(hide, spellings), Choice.PRIVATE, by)
        if removed := _spelled(remove, spellings):
            _remove(connection, removed)
    refresh(store, workspace)


def _choose(connection: sa.Connection, names: set[str], choice: Choice, by: str) -> None:
    stored = load_choices(connection)
    if before := {name: stored.get(name) for name in sorted(names) if stored.get(name) is not choice}:
        write_choice(connection, before, choice)
        add_entry(connection, Entry(Kind.COLUMN, choice, by, text=", ".join(before), state={"before": before}))


def _spelled(names: Iterable[str], spellings: dict[str, list[str]]) -> set[str]:
    """Every stored spelling of the names that the user has typed."""
    found = set()
    for name in names:
        if (key := name_key(clean(name))) not in spellings:
            hint = did_you_mean(name, (each[0] for each in spellings.values()))
            raise InputError(
                message("columns.unknown", "no product has the column '{name}'{hint}", name=name, hint=hint)
            )
        found.update(spellings[key])
    return found


def _remove(connection: sa.Connection, names: set[str]) -> None:
    """A column that was made private stays so, should it be imported again."""
    choices = load_choices(connection)
    forget_choices(connection, [name for name in names if choices.get(name) is not Choice.PRIVATE])
    for chunk in all_products(connection):
        changed = [product for product in chunk if any(each["name"] in names for each in product.attributes)]
        for product in changed:
            product.attributes = [each for each in product.attributes if each["name"] not in names]
        write_products(connection, changed)
