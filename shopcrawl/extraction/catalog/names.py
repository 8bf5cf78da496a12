"""What parameters are called: labels that two of them claim, and the names that a renamed one used to have."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.documents import MAX_YAML_BYTES, from_yaml
from shopcrawl.base.files.schema import EntryError
from shopcrawl.base.files.text import read_text
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog.parameter import BUILT_IN, Parameter
from shopcrawl.extraction.catalog.tree import Catalog, Category
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.values import dimension_of


@dataclass(frozen=True)
class KnownNames:
    """What the database remembers of the catalog."""

    ever: dict[str, set[str]] = field(default_factory=dict, hash=False)
    """The names that each key has had."""
    accepted: set[tuple[str, str]] | None = field(default=None, hash=False)
    """The keys and names of the catalog as it was last used; None if only an earlier release has used it."""


class SharedLabel(NamedTuple):
    """A label of two parameters that are both valid in one category."""

    category: Category
    key: str
    other: str
    label: str

    @property
    def parameters(self) -> tuple[Parameter, Parameter]:
        return self.category.parameters[self.key], self.category.parameters[self.other]

    @property
    def names(self) -> int:
        """For how many of the two it is the name, and not a synonym."""
        return sum(label_key(each.name) == label_key(self.label) for each in self.parameters)

    @property
    def is_settled_by_unit(self) -> bool:
        """As the synonym `Kapacita` is, for a parameter in mAh and one in GB."""
        kinds = {(each.type, dimension_of(each.unit)) for each in self.parameters if each.unit}
        return len(kinds) == 2 and not self.names

    @property
    def identity(self) -> tuple[str, frozenset[str]]:
        return label_key(self.label), frozenset((self.key, self.other))

    @property
    def cause(self) -> Message:
        return message(
            "catalog.label_taken",
            "'{label}' is already here: the parameter '{name}' ({key}) goes by it",
            label=self.label,
            name=self.parameters[1].name,
            key=self.other,
        )


def label_key(label: str) -> str:
    """Equal for the labels that a crawl does not tell apart."""
    return spelling_of(label).key or label


def shared_labels(catalog: Catalog) -> Iterator[SharedLabel]:
    """Each twice: once from the side of either parameter."""
    claims: dict[str, set[str]] = defaultdict(set)
    for category in catalog.categories.values():
        for key, parameter in category.own.items():
            for label in parameter.labels:
                claims[label_key(label)].add(key)
    rivals = {key for keys in claims.values() if len(keys) > 1 for key in keys}
    for category in (each for each in catalog.categories.values() if not rivals.isdisjoint(each.own)):
        owners: dict[str, dict[str, str]] = defaultdict(dict)
        for key, parameter in category.parameters.items():
            for label in parameter.labels if key in rivals else ():
                owners[label_key(label)].setdefault(key, label)
        for labels in owners.values():
            for key, other in permutations(labels, 2):
                if key in category.own or other in category.own:
                    yield SharedLabel(category, key, other, labels[key])


def same_names(catalog: Catalog) -> list[SharedLabel]:
    """The pairs of parameters with one name, each once. Rows with that label wait for review."""
    return list({each.identity: each for each in shared_labels(catalog) if each.names == 2}.values())


def refuse_taken_labels(before: Catalog, after: Catalog) -> None:
    """Raises an InputError where an edit gives a parameter another one's label. What was shared before may stay so."""
    tolerated = {each.identity: each.names for each in shared_labels(before)}
    shared = (each for each in shared_labels(after) if not each.is_settled_by_unit)
    if taken := [each for each in shared if each.names > tolerated.get(each.identity, -1)]:
        unchanged = {
            (key, each.labels) for category in before.categories.values() for key, each in category.own.items()
        }
        raise InputError(min(taken, key=lambda each: (each.key, each.parameters[0].labels) in unchanged).cause)


def with_old_name(catalog: Catalog, category: Category, key: str, new: Parameter) -> Parameter:
    """A parameter's new definition, with its present name as a synonym if the edit would drop that label."""
    old = category.own[key].name
    others = (each.name for each in _neighbours(catalog, category, key))
    built_in = (key, *BUILT_IN[key].synonyms) if key in BUILT_IN else ()
    if label_key(old) in map(label_key, (new.name or key, *new.synonyms, *built_in, *others)):
        return new
    return new.model_copy(update={"synonyms": (*new.synonyms, old)})


def load_remembering(path: Path, known: KnownNames) -> Catalog:
    """The same object while the file and the names stay as they are: a large catalog is slow to check."""
    return _remembering_in(path, read_text(path, MAX_YAML_BYTES), known)


@lru_cache(maxsize=2)
def _remembering_in(path: Path, text: str, known: KnownNames) -> Catalog:
    return from_yaml(path, text, partial(remembering, known=known))


def remembering(document: dict[str, Any], known: KnownNames) -> Catalog:
    """The file's catalog, in which a parameter that was renamed by hand still goes by its former names."""
    catalog = Catalog(document)
    if known.accepted is not None:
        _refuse_new_namesakes(catalog, known.accepted)
    former = former_names(catalog, known.ever)
    return Catalog(document, former) if former else catalog


def former_names(catalog: Catalog, ever: Mapping[str, Collection[str]]) -> dict[str, tuple[str, ...]]:
    """By key, the names that it has had and that the file gives neither to it nor to a parameter beside it."""
    dropped = {key: set(names) for key, names in ever.items()}
    defining = defaultdict(list)
    for category in catalog.categories.values():
        for key in category.own.keys() & dropped.keys():
            dropped[key] -= {category.own[key].name, key if key in BUILT_IN else ""}
            defining[key].append(category)
    found = {}
    for key in (key for key in defining if dropped[key]):
        own = {label for each in defining[key] for label in each.own[key].labels}
        others = {label for each in defining[key] for one in _neighbours(catalog, each, key) for label in one.labels}
        taken = set(map(label_key, own.difference(catalog.former_names.get(key, ())) | others))
        if names := tuple(sorted(name for name in dropped[key] if label_key(name) not in taken)):
            found[key] = names
    return found


def _neighbours(catalog: Catalog, category: Category, key: str) -> Iterator[Parameter]:
    """The other parameters that are valid somewhere together with this one."""
    below = (each.own for each in catalog.categories.values() if category.key in each.lineage[1:])
    for parameters in (category.parameters, *below):
        yield from (parameter for other, parameter in parameters.items() if other != key)


def _refuse_new_namesakes(catalog: Catalog, accepted: set[tuple[str, str]]) -> None:
    """Those that the database already has stay, or a catalog that an earlier release accepted would not open."""
    present = {(key, each.name) for category in catalog.categories.values() for key, each in category.own.items()}
    for shared in shared_labels(catalog) if present - accepted else ():
        if shared.names == 2 and (shared.key, shared.parameters[0].name) not in accepted:
            owner = next(each for each in shared.category.lineage if shared.key in catalog.categories[each].own)
            raise EntryError([*catalog.categories[owner].path, "parameters", shared.key, "name"], shared.cause)
