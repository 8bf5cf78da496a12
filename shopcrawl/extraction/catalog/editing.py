"""Changes to a catalog file's document. Each touches only what differs, so the rest stays as it was typed."""

import re
from typing import Any, Literal

from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.files.entries import mapping_at, one_line, own_key, put, put_list
from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog.parameter import Parameter
from shopcrawl.extraction.catalog.tree import MAX_KEY_LENGTH, Category
from shopcrawl.extraction.values import ValueType

Group = Literal["parameters", "categories"]


def free_key(label: str, taken: set[str]) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", fold(label).replace("ß", "ss")))[: MAX_KEY_LENGTH - 6]
    numbered = (f"{stem}_{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
    return next(key for key in numbered if key not in taken)


def written_parameter(document: CommentedMap, category: Category, key: str) -> Parameter:
    """As the file has it: with no name unless it is given one, and without a built-in parameter's own synonyms."""
    for step in (*category.path, "parameters", key):
        document = document.get(own_key(document, step)) or CommentedMap()
    return Parameter.model_validate(document)


def put_parameter(document: CommentedMap, category: Category, key: str, new: Parameter) -> None:
    old = written_parameter(document, category, key)
    entry = _entry(document, category, "parameters", key)
    if new.name != old.name:
        put(entry, "name", new.name)
    if new.type != old.type:
        put(entry, "type", new.type is not ValueType.TEXT and new.type.value)
    if new.unit != old.unit:
        put(entry, "unit", new.unit)
    if new.synonyms != old.synonyms:
        put_list(entry, "synonyms", new.synonyms)
    if new.choices != old.choices:
        _put_choices(entry, new)
    if new.multiple != old.multiple:
        put(entry, "multiple", new.multiple)
    _put_printing(entry, old, new)


def _put_printing(entry: CommentedMap, old: Parameter, new: Parameter) -> None:
    if new.printed_unit != old.printed_unit:
        put(entry, "printed_unit", new.printed_unit)
    if new.names != old.names:
        put(entry, "names", one_line(dict(new.names)))
    # `false` and 0 say something here.
    for name in ("filter", "decimals"):
        if (value := getattr(new, name)) is None:
            put(entry, name, None)
        elif value != getattr(old, name):
            entry[own_key(entry, name)] = value


def put_category(document: CommentedMap, parent: Category, key: str, name: str) -> None:
    put(_entry(document, parent, "categories", key), "name", name)


def move_entry(document: CommentedMap, group: Group, key: str, source: Category, target: Category) -> None:
    entry = remove_entry(document, group, key, source)
    _group(document, target, group)[key] = entry


def remove_entry(document: CommentedMap, group: Group, key: str, category: Category) -> Any:
    branch = _branch(document, category)
    entries = mapping_at(branch, group)
    entry = entries.pop(own_key(entries, key), None)
    if not entries:
        put(branch, group, None)
    return entry


def _branch(document: CommentedMap, category: Category) -> CommentedMap:
    for step in category.path:
        document = mapping_at(document, step)
        # A category that was one line would grow into a very long one.
        document.fa.set_block_style()
    return document


def _group(document: CommentedMap, category: Category, group: Group) -> CommentedMap:
    entries = mapping_at(_branch(document, category), group)
    entries.fa.set_block_style()
    return entries


def _entry(document: CommentedMap, category: Category, group: Group, key: str) -> CommentedMap:
    entries = _group(document, category, group)
    if not entries.get(own_key(entries, key)):
        entries[own_key(entries, key)] = one_line({})
    entry: CommentedMap = entries[own_key(entries, key)]
    return entry


def _put_choices(entry: CommentedMap, parameter: Parameter) -> None:
    wanted, written = dict(parameter.choices), entry.get(own_key(entry, "choices"))
    if not any(wanted.values()) and not isinstance(written, dict):
        put_list(entry, "choices", list(wanted))
        return
    choices = one_line({choice: one_line(list(spellings)) for choice, spellings in wanted.items()})
    if isinstance(written, CommentedMap) and not written.fa.flow_style():
        choices.fa.set_block_style()
    put(entry, "choices", choices)
