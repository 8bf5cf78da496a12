"""Proposals that would add little, since a parameter or an earlier proposal says much the same."""

from collections import defaultdict

from shopcrawl.extraction.catalog import BUILT_IN, Catalog, Parameter
from shopcrawl.extraction.products.labels.senses import label_senses
from shopcrawl.extraction.vocabulary.meanings import Sense
from shopcrawl.shop.proposals.grouping import Group
from shopcrawl.shop.proposals.placing import Path, overlap, path_of


class Repeats:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._names: dict[Group, str] = {}
        self._having: dict[Sense, list[tuple[str, Path]]] = defaultdict(list)
        for category in catalog.categories.values():
            for key, parameter in category.own.items():
                if key not in BUILT_IN and len(senses := label_senses(parameter.name)) == 1:
                    self._having[_uncounted(*senses)].append((parameter.name, path_of(category)))

    def note(self, group: Group, parameter: Parameter, paths: list[Path]) -> str | None:
        """Remembers a proposal, and returns the name of what it repeats."""
        self._names[group] = parameter.name
        if echoed := group.echoes:
            own = self._catalog.parameters(group.columns[0].cells[0][0].category).get(echoed.known or "")
            return own.name if own else self._names.get(echoed)
        if not group.sense:
            return None
        having = self._having[_uncounted(group.sense)]
        repeated = next((name for name, path in having if name != parameter.name and overlap([path], paths)), None)
        having += ((parameter.name, path) for path in paths)
        return repeated


def _uncounted(sense: Sense) -> Sense:
    """The number of HDMI ports also says whether there is one."""
    return Sense(sense.meaning, sense.qualifiers - {"count"})
