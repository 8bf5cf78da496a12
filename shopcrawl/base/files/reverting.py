"""Takes one earlier change out of a YAML document, and leaves the later ones in it."""

from collections.abc import Mapping
from typing import Any

from ruamel.yaml.comments import CommentedMap

from shopcrawl.base.files.entries import own_key

_COLLECTIONS = ("rules", "absent", "labels", "parameters", "categories", "deliveries", "rates")
"""Keys whose entries stand each by itself, so that the first of them may go and leave the others."""
_ABSENT: Any = object()


class OverlapError(Exception):
    """The same entry has been changed again. The arguments are the keys that lead to it."""


def revert(current: CommentedMap, before: Mapping[Any, Any], after: Mapping[Any, Any], *place: str) -> None:
    """Changes `current`, which has come from `after`, as if that had stayed `before`."""
    for key in {**after, **before}:
        old, new = before.get(key, _ABSENT), after.get(key, _ABSENT)
        own = own_key(current, key)
        if old == new or (now := current.get(own, _ABSENT)) == old:
            continue
        if now != new:
            _revert_within(now, old, new, (*place, str(key)))
        elif old is _ABSENT:
            del current[own]
        else:
            current[own] = old


def _revert_within(now: Any, old: Any, new: Any, place: tuple[str, ...]) -> None:
    if place[-1].lower() in _COLLECTIONS and isinstance(now, dict):
        old, new = ({} if each is _ABSENT or each is None else each for each in (old, new))
    if all(isinstance(each, dict) for each in (now, old, new)):
        revert(now, old, new, *place)
    elif all(isinstance(each, list) and all(isinstance(one, str) for one in each) for each in (now, old, new)):
        for added in (each for each in new if each not in old and each in now):
            now.remove(added)
        now.extend([each for each in old if each not in new and each not in now])
    else:
        raise OverlapError(*place)
