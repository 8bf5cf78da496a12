"""From the stored items to ranked proposals."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from shopcrawl.base.errors import InputError
from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import BUILT_IN, Catalog, Parameter
from shopcrawl.extraction.catalog.editing import free_key
from shopcrawl.extraction.catalog.names import label_key
from shopcrawl.extraction.products.labels.index import LabelIndex, index_of
from shopcrawl.extraction.products.labels.senses import row_senses
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.sites.file import unknown_category
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.proposals import evidence, naming
from shopcrawl.shop.proposals.adoption import defined_below
from shopcrawl.shop.proposals.columns import columns_of
from shopcrawl.shop.proposals.grouping import Group, groups_of
from shopcrawl.shop.proposals.guessing import as_filter, share_read
from shopcrawl.shop.proposals.model import Item, Place, Proposal, Proposals
from shopcrawl.shop.proposals.placing import Path, Tree, overlap, path_of
from shopcrawl.shop.proposals.repeats import Repeats
from shopcrawl.store import Store
from shopcrawl.store.shop.survey import learned_labels, survey_items
from shopcrawl.workspace import Workspace

MOST_ITEMS = 3_000
_MOST_SAMPLES = 20
_COMMON = 0.1
"""An advised parameter has a value for this share of the products in one of its categories."""
_READS = 0.8


def propose(
    store: Store,
    workspace: Workspace,
    domain: str | None = None,
    language: str | None = None,
    category: str | None = None,
) -> Proposals:
    """Across all sites and with new categories; or for one site or category, in the categories that there are."""
    catalog, wanted = workspace.catalog, workspace.site(domain).domain if domain else None
    if category not in catalog.categories:
        raise InputError(unknown_category(category, catalog))
    with store.database.reading() as connection:
        surveyed, stored = survey_items(connection, wanted, MOST_ITEMS, catalog.subtree(category) if category else None)
        products, learned = evidence.products_of(connection, surveyed), learned_labels(connection)
        own = evidence.own_items(connection, list(products.values()), Categories(catalog))
    sites = {name: workspace.site(name) for name in {each.domain for each in surveyed} & set(workspace.domains())}
    names = (each.name for category in catalog.categories.values() for each in category.own.values())
    language = language or naming.language_of({row[0] for each in own for row in each.rows}, names)
    items = evidence.crawled_items(store, sites, surveyed, products, language)
    taught = {
        (name, spec.label)
        for name, site in sites.items()
        for specs in site.file.rules.values()
        for spec in specs
        if spec.label
    }
    every = [*items, *own]
    if category:
        # What is found for a category goes into it, also where a page's product says otherwise.
        within = set(catalog.subtree(category))
        for item in (each for each in every if each.category not in within):
            item.category, item.place = category, Place(category)
    found = proposals_from(every, catalog, language, taught | learned, grows=not domain and not category)
    found.read, found.stored = len(items), stored
    return found


def proposals_from(
    items: Sequence[Item], catalog: Catalog, language: str, taken: Iterable[tuple[str, str]] = (), *, grows: bool = True
) -> Proposals:
    """`taken` has the sites and labels that give values already."""
    columns = columns_of(items, catalog, {(domain, label_key(label)) for domain, label in taken})
    tree = Tree(catalog, items, grows=grows)
    proposer = _Proposer(catalog, tree, items, language)
    # A column that only the shop has is no parameter unless the vocabulary says so: it may be a purchase price.
    groups = (each for each in groups_of(columns) if each.sources - {None} or each.sense)
    # The vocabulary's meanings have the first pick of names.
    made = map(proposer.proposal, sorted(groups, key=lambda each: (not each.sense, bool(each.echoes))))
    found = Proposals(sorted(filter(None, made), key=lambda each: (-each.products, -each.pages)))
    found.categories = tree.new
    for column in (each for each in columns if each.known and each.domain and not each.is_named):
        key, category = column.known[0], column.cells[0][0].category
        parameter = catalog.parameters(category)[key]
        found.known.append(_proposal(Group(None, [column]), key, parameter, [category], is_synonym=True))
    return found


class _Proposer:
    """Gives each group a key and labels that neither the catalog nor an earlier proposal has."""

    def __init__(self, catalog: Catalog, tree: Tree, items: Sequence[Item], language: str) -> None:
        self._catalog, self._tree, self._language = catalog, tree, language
        self._sizes = Counter(place for place, _ in {(each.place, each.product or each.url) for each in items})
        self._keys: set[str] = set()
        self._old_keys = {"", *catalog.parameter_keys}
        self._defined: dict[str, dict[Parameter, None]] = {}
        self._repeats = Repeats(catalog)
        self._owners: dict[str, list[tuple[str, Path]]] = {}
        for category in catalog.categories.values():
            for key, parameter in category.own.items():
                self._take(key, parameter, [path_of(category)])
                if category.key:
                    self._defined.setdefault(key, {})[parameter] = None
        # One index of all categories' parameters, since there may be thousands of categories.
        self._index = LabelIndex(tuple((key, each) for key, found in self._defined.items() for each in found))

    def proposal(self, group: Group) -> Proposal | None:
        paths, native = self._tree.paths_for(item for item, _ in group.cells), naming.names_for(group, self._language)
        places = [path[-1] if path else None for path in paths]
        if synonym := self._as_synonym(group):
            return synonym
        elsewhere = self._defined_elsewhere(group, paths)
        if not (defined := elsewhere or self._defined_anew(group, native, paths)):
            return None
        key, parameter = defined
        synonyms = [each for each in naming.synonyms_for(parameter, group.columns) if self._is_free(each, paths)]
        parameter = parameter.model_copy(update={"synonyms": (*parameter.synonyms, *synonyms)})
        self._keys.add(key)
        self._take(key, parameter, paths)
        repeats = self._repeats.note(group, parameter, paths)
        is_advised = not repeats and (
            (bool(elsewhere) or parameter.name in native)
            and self._is_common(group)
            and not naming.has_foreign_values(group, parameter, self._language)
            and not _names_no_parameter(fold(parameter.name))
        )
        moved = tuple(each for place in places for each in defined_below(self._catalog, key, place))
        return replace(
            _proposal(group, key, parameter, places, is_advised=is_advised), moved_from=moved, repeats=repeats
        )

    def _as_synonym(self, group: Group) -> Proposal | None:
        """Where its values or its words are those of a parameter that its pages have."""
        parameters = self._catalog.parameters(group.columns[0].cells[0][0].category)
        worded = (key for column in group.columns for key in index_of(parameters).worded(column.full_name))
        key = group.known or (None if group.sense else next(worded, None))
        if not key or key in BUILT_IN or key not in parameters or share_read(parameters[key], group.samples) < _READS:
            return None
        labels = dict.fromkeys(each.full_name for each in group.columns)
        parameter = parameters[key].model_copy(update={"synonyms": (*parameters[key].synonyms, *labels)})
        home = group.columns[0].cells[0][0].category
        # Never advised: a synonym holds on every site, and agreement on one does not prove that.
        return _proposal(group, key, parameter, [home], is_synonym=True)

    def _defined_anew(self, group: Group, native: list[str], paths: list[Path]) -> tuple[str, Parameter] | None:
        for name in (*native, *(each.full_name for each in group.columns)):
            if self._is_free(name, paths):
                key = free_key(name, self._old_keys | self._keys)
                parameter = naming.parameter_of(group, name, self._language)
                return key, as_filter(parameter, (printed for _, printed in group.cells))
        return None

    def _defined_elsewhere(self, group: Group, paths: list[Path]) -> tuple[str, Parameter] | None:
        """Another category's parameter keeps its key, so that its values stay in one column of an export."""
        column = group.columns[0]
        senses = row_senses(column.row.label, column.row.section)[0]
        named = (key for each in group.columns for key in self._index.worded(each.full_name))
        for key in dict.fromkeys((*named, *self._index.sensed(senses, lambda: column.usual)[0])):
            for parameter in self._defined[key]:
                is_free = key not in self._keys and key not in BUILT_IN
                is_free = is_free and all(self._is_free(each, paths, key) for each in parameter.labels)
                if is_free and share_read(parameter, group.samples) >= _READS:
                    return key, parameter
        return None

    def _is_common(self, group: Group) -> bool:
        having = Counter(place for place, _ in {(item.place, item.product or item.url) for item, _ in group.cells})
        return any(count >= _COMMON * self._sizes[place] for place, count in having.items())

    def _is_free(self, label: str, paths: list[Path], key: str | None = None) -> bool:
        """Whether no parameter but `key` has the label above or below these categories."""
        places = (path for owner, path in self._owners.get(label_key(label), ()) if owner != key)
        return not overlap(places, paths)

    def _take(self, key: str, parameter: Parameter, paths: list[Path]) -> None:
        for label in parameter.labels:
            self._owners.setdefault(label_key(label), []).extend((key, path) for path in paths)


def _names_no_parameter(name: str) -> bool:
    """A code or a category tells which product it is, and not what it is like."""
    return bool(listed("code_labels").search(name) or listed("kinds.labels").fullmatch(name))


def _reach(group: Group) -> tuple[int, int]:
    """How many of the shop's products, and how many pages, have it."""
    items = [item for item, _ in group.cells]
    return len({each.product for each in items} - {None}), len({each.url for each in items} - {None})


def _proposal(
    group: Group,
    key: str,
    parameter: Parameter,
    categories: Collection[str | None],
    *,
    is_advised: bool = False,
    is_synonym: bool = False,
) -> Proposal:
    columns = sorted(group.columns, key=lambda each: (each.domain is None, -len(each.cells)))
    labels, samples = dict.fromkeys(each.name for each in columns), Counter(each.text for each in group.samples)
    common = tuple(text for text, _ in samples.most_common(_MOST_SAMPLES))
    sites = tuple(sorted(filter(None, group.sources)))
    return Proposal(
        key, parameter, tuple(categories), tuple(labels), common, *_reach(group), sites, is_advised, is_synonym
    )
