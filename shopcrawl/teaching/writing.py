"""Puts changed rules into a site file, and leaves the rest of it as it was typed."""

from collections.abc import Mapping
from typing import Any

from ruamel.yaml.comments import CommentedMap, CommentedSeq

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.entries import list_at, mapping_at, one_line, put
from shopcrawl.base.messages import message
from shopcrawl.extraction.rules import RuleSpec
from shopcrawl.extraction.sites import Site
from shopcrawl.teaching.denial import Absences
from shopcrawl.workspace import Workspace


def write_rules(workspace: Workspace, before: Site, after: Site) -> None:
    changed = {key: specs for key, specs in after.file.rules.items() if specs != before.file.rules.get(key)}
    denied = [key for key, own in after.file.absent.items() if own != before.file.absent.get(key, ())]
    if not changed and not denied:
        return
    with workspace.edit_site(before.domain) as (document, current):
        for key, specs in changed.items():
            old = current.file.rules.get(key, ())
            if old != before.file.rules.get(key, ()):
                raise InputError(
                    message(
                        "teaching.changed_meanwhile",
                        "someone has changed the rules of {parameter} meanwhile; nothing was written, try again",
                        parameter=key,
                    )
                )
            _rewrite(list_at(mapping_at(document, "rules"), key), old, specs)
        for key in denied:
            _put_absences(document, key, *(site.file.absent.get(key, ()) for site in (before, after, current)))


def _put_absences(document: CommentedMap, key: str, before: Absences, after: Absences, current: Absences) -> None:
    """Keeps the entries that someone else has added meanwhile."""
    absent = mapping_at(document, "absent")
    entries = list_at(absent, key)
    for number in reversed([number for number, each in enumerate(current) if each in before and each not in after]):
        del entries[number]
    added = (each for each in after if each not in before and each not in current)
    entries.extend(_styled(each.model_dump(mode="json", exclude_defaults=True)) for each in added)
    put(absent, key, entries)
    put(document, "absent", absent)


def put_rules(document: CommentedMap, key: str, old: tuple[RuleSpec, ...], new: tuple[RuleSpec, ...]) -> None:
    """Replaces a parameter's rules in an open file. The order matters: of two that override, the later wins."""
    entries = list_at(mapping_at(document, "rules"), key)
    _rewrite(entries, old, new)
    if tuple(specs := [RuleSpec.model_validate(entry) for entry in entries]) != new:
        entries[:] = [entries[specs.index(spec)] for spec in new]


def _rewrite(entries: CommentedSeq, old: tuple[RuleSpec, ...], new: tuple[RuleSpec, ...]) -> None:
    """In place, so that comments stay by their rules."""
    gone = [number for number, spec in enumerate(old) if spec not in new]
    added = [spec for spec in new if spec not in old]
    for number, spec in zip(gone, added, strict=False):
        _update(entries[number], _styled(spec.to_mapping()))
    for number in reversed(gone[len(added) :]):
        del entries[number]
    entries.extend(_styled(spec.to_mapping()) for spec in added[len(gone) :])


def _update(entry: CommentedMap, wanted: Mapping[str, Any]) -> None:
    for key in [key for key in entry if key not in wanted]:
        del entry[key]
    for position, (key, value) in enumerate(wanted.items()):
        if key not in entry:
            entry.insert(position, key, value)
        elif entry[key] != value:
            entry[key] = value


def _styled(mapping: dict[str, Any]) -> dict[str, Any]:
    short = {key: one_line(value) for key, value in mapping.items() if isinstance(value, list) and key != "taught_on"}
    return mapping | short | ({"also": [one_line(other) for other in mapping["also"]]} if "also" in mapping else {})
