"""Writes chosen suggestions into the catalog file."""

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
from shopcrawl.extraction.catalog.names import refuse_taken_labels
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.products.labels.suggestions import Suggestion
from shopcrawl.extraction.values import ValueType


def chosen(choice: str, suggestions: Sequence[Suggestion], catalog: Catalog) -> Suggestion:
    """`LABEL` is its suggestion as proposed; `LABEL=KEY` is a synonym of that parameter, or a new one by that key."""
    by_label = {spelling_of(each.label).key: each for each in suggestions}
    if suggestion := by_label.get(spelling_of(choice).key):
        return suggestion
    label, _, key = map(str.strip, choice.rpartition("=") if "=" in choice else (choice, "", ""))
    if not (suggestion := by_label.get(spelling_of(label).key)):
        hint = did_you_mean(label, (each.label.lower() for each in suggestions))
        raise InputError(
            message(
                "suggestion.unknown_label", "'{label}' is not among the suggested labels{hint}", label=label, hint=hint
            )
        )
    if key in BUILT_IN:
        raise InputError(
            message("suggestion.built_in", "'{key}' is built in; teach its label with 'shopcrawl learn'", key=key)
        )
    known = catalog.parameters(suggestion.category).get(key) or next(iter(catalog.definitions(key).values()), None)
    parameter = known or suggestion.parameter.model_copy(update={"name": suggestion.label, "synonyms": ()})
    return replace(suggestion, key=key, parameter=parameter)


def adopt(path: Path, suggestions: Sequence[Suggestion]) -> list[Suggestion]:
    """Writes all the suggestions or none, and returns them as written: a second label for a new key is a synonym."""
    written = []
    with edit_yaml(
        path, lambda edited: refuse_taken_labels(load_catalog(path), Catalog(edited)), anchored=True
    ) as document:
        for suggestion in suggestions:
            catalog = Catalog(document)
            lineage = catalog.categories.get(suggestion.category, catalog.categories[None]).lineage
            owners = [each for each in lineage if suggestion.key in catalog.categories[each].own]
            parameters = mapping_at(
                _branch(document, lineage[lineage.index(owners[0]) :] if owners else lineage), "parameters"
            )
            if owners:
                _add_synonym(mapping_at(parameters, suggestion.key), suggestion.label)
            else:
                parameters[suggestion.key] = _entry(suggestion.parameter, suggestion.label)
            written.append(replace(suggestion, is_synonym=bool(owners)))
    return written


def _branch(document: CommentedMap, lineage: Sequence[str | None]) -> CommentedMap:
    for key in filter(None, reversed(lineage)):
        document = mapping_at(mapping_at(document, "categories"), key)
    return document


def _add_synonym(entry: CommentedMap, label: str) -> None:
    synonyms = list_at(entry, "synonyms")
    if not synonyms:
        synonyms.fa.set_flow_style()
    if label not in synonyms:
        synonyms.append(label)


def _entry(parameter: Parameter, label: str) -> Any:
    fields = {
        "name": parameter.name,
        "type": parameter.type is not ValueType.TEXT and parameter.type.value,
        "unit": parameter.unit,
        "choices": {choice: list(spellings) for choice, spellings in parameter.choices},
        "synonyms": [each for each in dict.fromkeys((*parameter.synonyms, label)) if each != parameter.name],
    }
    return one_line({name: value for name, value in fields.items() if value})
