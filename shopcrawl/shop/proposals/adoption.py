"""Writes chosen proposals into the catalog file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.errors import InputError, did_you_mean
from shopcrawl.base.files.documents import edit_yaml
from shopcrawl.base.files.entries import list_at, mapping_at, one_line
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import BUILT_IN, Catalog, Parameter, load_catalog
from shopcrawl.extraction.catalog.names import label_key, refuse_taken_labels
from shopcrawl.extraction.values import ValueType
from shopcrawl.shop.proposals.model import NewCategory, Proposal, Proposals

_Paths = dict[str | None, tuple[str, ...]]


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


def adopt(path: Path, proposals: Sequence[Proposal], categories: Sequence[NewCategory] = ()) -> list[Proposal]:
    """Writes all or none, and returns them as written: a second proposal for one key becomes a synonym."""
    before = load_catalog(path)
    with edit_yaml(path, lambda edited: refuse_taken_labels(before, Catalog(edited)), anchored=True) as document:
        before = Catalog(document)
        paths: _Paths = {key: tuple(filter(None, each.lineage[::-1])) for key, each in before.categories.items()}
        for category in (each for each in categories if each.key not in paths):
            paths[category.key] = (*paths.get(category.parent, ()), category.key)
            _branch(document, paths[category.key])["name"] = category.name
        defined = {(paths[key], name) for key, each in before.categories.items() for name in each.own}
        return [_write(document, each, paths, defined) for each in proposals]


def _write(document: CommentedMap, proposal: Proposal, paths: _Paths, defined: set[tuple[Any, str]]) -> Proposal:
    is_synonym = False
    for path in (paths.get(key, ()) for key in proposal.categories):
        owners = [path[:depth] for depth in range(len(path), -1, -1) if (path[:depth], proposal.key) in defined]
        parameters = mapping_at(_branch(document, owners[0] if owners else path), "parameters")
        if owners:
            _add_synonym(mapping_at(parameters, proposal.key), proposal.labels[0])
        else:
            parameters[proposal.key] = _entry(proposal.parameter)
            defined.add((path, proposal.key))
        is_synonym = is_synonym or bool(owners)
    return replace(proposal, is_synonym=is_synonym)


def _branch(document: CommentedMap, path: Sequence[str]) -> CommentedMap:
    for key in path:
        document = mapping_at(mapping_at(document, "categories"), key)
        # A category that was one line would grow into a very long one.
        document.fa.set_block_style()
    return document


def _add_synonym(entry: CommentedMap, label: str) -> None:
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
        "choices": choices if any(choices.values()) else list(choices),
        "synonyms": list(parameter.synonyms),
    }
    return one_line({name: value for name, value in fields.items() if value})
