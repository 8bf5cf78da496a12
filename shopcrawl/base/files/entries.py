"""Changes to one entry of a parsed document, which keep the way that its author wrote it."""

from collections.abc import Sequence
from typing import Any

from ruamel.yaml.comments import CommentedMap, CommentedSeq


def own_key(mapping: CommentedMap, key: str | int) -> Any:
    """The key in the letter case that the file uses."""
    return key if key in mapping else next((own for own in mapping if str(own).lower() == str(key).lower()), key)


def put(mapping: CommentedMap, key: str, value: Any) -> None:
    """Sets a key in whatever letter case. An empty value removes it."""
    if value:
        mapping[own_key(mapping, key)] = value
    else:
        mapping.pop(own_key(mapping, key), None)


def put_list(mapping: CommentedMap, key: str, entries: Sequence[str]) -> None:
    """In brackets, unless the file has it with an entry on each line."""
    old, new = mapping.get(own_key(mapping, key)), one_line(list(entries))
    if isinstance(old, CommentedSeq) and not old.fa.flow_style():
        new.fa.set_block_style()
    put(mapping, key, new)


def mapping_at(document: CommentedMap, key: str) -> CommentedMap:
    """The mapping under a key in whatever letter case; added where it is missing or empty."""
    key = own_key(document, key)
    if not document.get(key):
        document[key] = CommentedMap()
    mapping: CommentedMap = document[key]
    return mapping


def list_at(document: CommentedMap, key: str) -> CommentedSeq:
    """The list under a key; added where it is missing, and put around a lone entry."""
    key = own_key(document, key)
    if not isinstance(document.get(key), CommentedSeq):
        document[key] = CommentedSeq([document[key]] if document.get(key) else [])
    entries: CommentedSeq = document[key]
    return entries


def one_line(value: dict[str, Any] | list[Any]) -> CommentedMap | CommentedSeq:
    """A value that is written in brackets."""
    flow = CommentedMap(value) if isinstance(value, dict) else CommentedSeq(value)
    flow.fa.set_flow_style()
    return flow
