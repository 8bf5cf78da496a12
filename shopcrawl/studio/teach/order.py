"""The order of the panel: what needs teaching comes first."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, get_args

from shopcrawl.extraction.findings import Status
from shopcrawl.studio.teach.fields import Field

Group = Literal["wanted", "found", "other"]


def grouped(fields: Sequence[Field], usual: Collection[str], earlier: Mapping[str, Group]) -> dict[Group, list[Field]]:
    """`usual` are the parameters that like pages of the site have.

    A parameter stays in its `earlier` group, so that no row moves away while it is being taught.
    """
    groups: dict[Group, list[Field]] = {group: [] for group in get_args(Group)}
    for field in sorted(fields, key=lambda field: -field.depth):
        # One that has been added since is about to be taught.
        group = earlier.get(field.key, "wanted") if earlier else _group(field, usual)
        groups[group].append(field)
    return {group: members for group, members in groups.items() if members}


def _group(field: Field, usual: Collection[str]) -> Group:
    if field.best:
        return "wanted" if field.best.finding.status is Status.REVIEW else "found"
    is_expected = field.depth or field.rules or field.candidates or field.key in usual
    return "wanted" if is_expected and not field.is_denied else "other"
