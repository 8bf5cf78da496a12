"""Writes chosen proposals into the catalog file."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.files.documents import edit_yaml
from shopcrawl.base.files.entries import list_at, mapping_at, one_line, own_key, put
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import BUILT_IN, Catalog, Parameter, load_catalog
from shopcrawl.extraction.catalog.names import label_key, refuse_taken_labels
from shopcrawl.extraction.values import ValueType
from shopcrawl.shop.proposals.model import NewCategory, Proposal, Proposals
from shopcrawl.shop.proposals.placing import path_of

_Keys = tuple[str, ...]
_Paths = dict[str | None, _Keys]
_Homes = dict[_Keys, Parameter]
"""Where one key is defined, and how."""


def chosen(choice: str, found: Proposals, catalog: Catalog) -> Proposal:
    """A proposal by its name or a label. With `=KEY` it is a synonym of that parameter, or a new one by that key."""
    every = [*found.known, *reversed(found.parameters)]
    by_label = {label_key(label): each for each in every for label in each.labels}
    by_label |= {label_key(each.parameter.name): each for each in found.parameters[::-1]}
    label, key = choice, ""
    if label_key(choice) not in by_label and "=" in choice:
        label, _, key = map(str.strip, choice.rpartition("="))
    if not (proposal := by_label.get(label_key(label))):
        names = (name.lower() for each in found.parameters for name in (each.parameter.name, *each.labels))
        hint = did_you_mean(label, names)
        raise InputError(
            message(
                "suggestion.unknown_label", "'{label}' is not among the suggested labels{hint}", label=label, hint=hint
            )
        )
    # A synonym is to be the label that was asked for, and not the commonest.
    labels = sorted(proposal.labels, key=lambda each: label_key(each) != label_key(label))
    proposal = replace(proposal, labels=tuple(labels))
    return under_key(proposal, key, catalog) if key else proposal


def under_key(proposal: Proposal, key: str, catalog: Catalog) -> Proposal:
    if key in BUILT_IN:
        raise InputError(
            message("suggestion.built_in", "'{key}' is built in; teach its label with 'shopcrawl learn'", key=key)
        )
    known = catalog.parameters(proposal.categories[0]).get(key) or next(iter(catalog.definitions(key).values()), None)
    if not known and proposal.is_synonym:
        known = proposal.parameter.model_copy(update={"name": proposal.labels[0], "synonyms": ()})
    if known and label_key(proposal.labels[0]) not in map(label_key, known.labels):
        known = known.model_copy(update={"synonyms": (*known.synonyms, proposal.labels[0])})
    return replace(proposal, key=key, parameter=known or proposal.parameter)


def defined_below(catalog: Catalog, key: str, category: str | None) -> list[str]:
    """The categories under this one that define a parameter which it does not have itself."""
    found = catalog.definitions(key, category)
    return [] if category in found else [each for each in found if each and key in catalog.categories[each].own]


def adopt(path: Path, proposals: Sequence[Proposal], categories: Sequence[NewCategory] = ()) -> list[Proposal]:
    """Writes all or none, and returns them as written: a second proposal for one key becomes a synonym."""
    before = load_catalog(path)
    with edit_yaml(path, lambda edited: refuse_taken_labels(before, Catalog(edited)), anchored=True) as document:
        before = Catalog(document)
        paths: _Paths = {key: path_of(each) for key, each in before.categories.items()}
        for category in (each for each in categories if each.key not in paths):
            paths[category.key] = (*paths.get(category.parent, ()), category.key)
            _branch(document, paths[category.key])["name"] = category.name
        defined: dict[str, _Homes] = defaultdict(dict)
        for category_key, each in before.categories.items():
            for key, parameter in each.own.items():
                defined[key][paths[category_key]] = parameter
        return [_write(document, each, paths, defined[each.key]) for each in proposals]


def _write(document: CommentedMap, proposal: Proposal, paths: _Paths, homes: _Homes) -> Proposal:
    """A parameter is never defined above or below a definition of its own: that one gets the labels."""
    is_synonym, moved = False, list[str]()
    for path in (paths.get(key, ()) for key in proposal.categories):
        owner = next((path[:depth] for depth in range(len(path), -1, -1) if path[:depth] in homes), None)
        is_synonym = is_synonym or owner is not None
        if owner is None and (below := [each for each in homes if each[: len(path)] == path]):
            moved += (each[-1] for each in _move_up(document, proposal, path, below, homes))
        elif owner is None:
            mapping_at(_branch(document, path), "parameters")[proposal.key] = _entry(proposal.parameter)
            homes[path] = proposal.parameter
            continue
        home = path if owner is None else owner
        had = set(map(label_key, homes[home].labels))
        further = proposal.parameter.synonyms if proposal.parameter.name == homes[home].name else ()
        labels = (each for each in (proposal.labels[0], *further) if label_key(each) not in had)
        _add_synonyms(mapping_at(mapping_at(_branch(document, home), "parameters"), proposal.key), labels)
    return replace(proposal, is_synonym=is_synonym, moved_from=tuple(moved))


def _move_up(document: CommentedMap, proposal: Proposal, path: _Keys, below: list[_Keys], homes: _Homes) -> list[_Keys]:
    """A category whose definition differs in more than synonyms keeps it, so that its values stay as they are."""
    wanted = _bare(proposal.parameter)
    model = homes[next((each for each in below if _bare(homes[each]) == wanted), below[0])]
    alike = [each for each in below if _bare(homes[each]) == _bare(model)]
    entries = []
    for home in alike:
        parameters = mapping_at(branch := _branch(document, home), "parameters")
        entries.append(mapping_at(parameters, proposal.key))
        del parameters[own_key(parameters, proposal.key)]
        put(branch, "parameters", parameters)
    synonyms = tuple(dict.fromkeys(label for home in alike for label in homes.pop(home).synonyms))
    _add_synonyms(entries[0], synonyms)
    mapping_at(_branch(document, path), "parameters")[proposal.key] = entries[0]
    homes[path] = model.model_copy(update={"synonyms": synonyms})
    return alike


def _bare(parameter: Parameter) -> Parameter:
    return parameter.model_copy(update={"synonyms": ()})


def _branch(document: CommentedMap, path: Sequence[str]) -> CommentedMap:
    for key in path:
        document = mapping_at(mapping_at(document, "categories"), key)
        # A category that was one line would grow into a very long one.
        document.fa.set_block_style()
    return document


def _add_synonyms(entry: CommentedMap, labels: Iterable[str]) -> None:
    for label in labels:
        synonyms = list_at(entry, "synonyms")
        if not synonyms:
            synonyms.fa.set_flow_style()
        if label not in synonyms:
            synonyms.append(label)


def _entry(parameter: Parameter) -> Any:
    choices = {choice: list(spellings) for choice, spellings in parameter.choices}
    fields = {
        "name": parameter.name,
        "type": parameter.type is not ValueType.TEXT and parameter.type.value,
        "unit": parameter.unit,
        "multiple": parameter.multiple,
        "filter": parameter.filter,
        "choices": choices if any(choices.values()) else list(choices),
        "synonyms": list(parameter.synonyms),
    }
    return one_line({name: value for name, value in fields.items() if value})
