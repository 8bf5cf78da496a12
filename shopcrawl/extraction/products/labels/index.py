"""A category's parameters by what shops call them."""

from collections.abc import Mapping
from functools import lru_cache

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.products.labels.spelling import Spelling, spelling_of


class LabelIndex:
    def __init__(self, parameters: tuple[tuple[str, Parameter], ...]) -> None:
        self._by_key: dict[str, dict[str, None]] = {}
        self._by_stems: dict[frozenset[str], dict[str, None]] = {}
        for key, parameter in parameters:
            for spelling in map(spelling_of, parameter.labels):
                if spelling.key:
                    self._by_key.setdefault(spelling.key, {})[key] = None
                    self._by_stems.setdefault(spelling.stems, {})[key] = None

    def named(self, key: str) -> list[str]:
        """The parameters with a label whose spelling has this key."""
        return list(self._by_key.get(key, ()))

    def spelled(self, section: Spelling, label: Spelling) -> list[str]:
        """The parameters that a heading and a label name together, as `Display` and `Resolution` do."""
        if not section.key or (label.key and (section.stems <= label.stems or label.stems <= section.stems)):
            return []
        return self.named(section.key + label.key) or list(self._by_stems.get(section.stems | label.stems, ()))


def index_of(parameters: Mapping[str, Parameter]) -> LabelIndex:
    """The index of these parameters, built once for each category."""
    return _index(tuple(parameters.items()))


_index = lru_cache(maxsize=256)(LabelIndex)
