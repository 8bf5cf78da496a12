"""An element named by its own and its ancestors' attributes: `div#offer span.price[itemprop=price]`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from shopcrawl.base.messages import message
from shopcrawl.extraction.page import Node, Page

_ATTRIBUTES = ("itemprop", "data-testid", "data-test", "data-qa", "data-cy")
_TOKEN = r"[#.][\w-]+|\[[\w-]+=[\w-]+\]"
_STEP = re.compile(rf"([\w:-]+)((?:{_TOKEN})*)")
_PLAIN_NAME = re.compile(r"[\w-]+")
# Product numbers and build hashes change; layout helpers say nothing about the content.
_UNSTABLE = re.compile(r"\d{3}|(?:\d[a-zA-Z]+){2}")
_LAYOUT = re.compile(
    r"(?:col|row|container|clearfix|clear|active|selected|first|last|odd|even|left|right|center|flex|grid|block|inline"
    r"|hidden|d|[mp][tblrxy]?|[wh]|gap|align|justify|items|float|pull|font|text|bg|border|is|has)(?:-.*)?"
)
MOST_CLASSES = 2


@dataclass(frozen=True)
class Step:
    tag: str
    tokens: tuple[str, ...]

    def __str__(self) -> str:
        return self.tag + "".join(self.tokens)


Chain = tuple[Step, ...]


def parse_chain(notation: str) -> Chain:
    steps = [_STEP.fullmatch(step) for step in notation.split()]
    if not steps or not all(steps):
        raise ValueError(
            message(
                "rule.bad_element",
                "'{text}' is not an element such as 'div#offer span.price'; use 'css' for more",
                text=notation,
            )
        )
    return tuple(Step(step[1].lower(), tuple(re.findall(_TOKEN, step[2]))) for step in steps if step)


def step_of(node: Node, *, looks: bool = False) -> Step:
    """A node's tag with the few attributes that are likely to hold on other pages; with `looks`, layout classes too."""
    stable = [
        token
        for token in tokens_of(node)
        if _PLAIN_NAME.fullmatch(name := token.strip("#.]").rpartition("=")[2] if token[0] == "[" else token[1:])
        and not _UNSTABLE.search(name)
        and (looks or not _LAYOUT.fullmatch(name))
    ]
    classes = [token for token in stable if token[0] == "."]
    return Step(node.tag, tuple(token for token in stable if token not in classes[MOST_CLASSES:]))


def tokens_of(node: Node) -> list[str]:
    if not (present := node.element.keys()):
        return []
    names = [f"#{node.get('id')}"] if "id" in present else []
    names += [f".{each}" for each in node.get("class").split()]
    return names + [f"[{name}={node.get(name)}]" for name in _ATTRIBUTES if name in present]


def nodes_by_token(page: Page) -> dict[str, list[Node]]:
    """The page's nodes by id, class and attribute. Get it with `page.once`."""
    index: dict[str, list[Node]] = {}
    for node in page.visible.nodes:
        for token in tokens_of(node):
            index.setdefault(token, []).append(node)
    return index


def match_chain(page: Page, chain: Chain, *, empty: bool = False) -> dict[Node, float]:
    """The nodes that fit the chain's last named step, each with how well the chain fits, up to 1.

    Those with no text, such as pictures, count only with `empty`.
    """
    named = max((number for number, step in enumerate(chain) if step.tokens), default=0)
    fits = {node: fit for node, fit in page.once(_step_fits, chain[named]).items() if empty or not node.is_empty}
    if named:
        around = [_around(page, fits, step) for step in chain[:named]]
        fits = {node: own * (0.45 + 0.55 * sum(each[node] for each in around) / named) for node, own in fits.items()}
    for step in chain[named + 1 :]:
        fits = _descend(fits, step.tag, empty)
    return fits


def _descend(fits: dict[Node, float], tag: str, empty: bool) -> dict[Node, float]:
    """Moves each match down to its descendants with this tag. With none, it stays, and fits less well."""
    deeper: dict[Node, float] = {}
    for node, fit in fits.items():
        inside = [each for each in islice(node.subtree(), 1, None) if each.tag == tag and (empty or not each.is_empty)]
        deeper |= dict.fromkeys(inside, fit) if inside else {node: fit * 0.85}
    return deeper


def _around(page: Page, nodes: Iterable[Node], step: Step) -> dict[Node, float]:
    """How well each node's best ancestor fits a step."""
    fits = page.once(_step_fits, step)
    # An ancestor that is nowhere on the page was renamed. One that is elsewhere says that this is the wrong place.
    otherwise = 0.0 if fits and step.tokens else 0.6
    return {
        node: max((fits[each] for each in node.lineage() if each in fits and each is not node), default=otherwise)
        for node in nodes
    }


def _step_fits(page: Page, step: Step) -> dict[Node, float]:
    """How well each node fits one step. Kept with the page, since learning tries it in hundreds of chains."""
    if not step.tokens:
        return dict.fromkeys(page.visible.tagged(step.tag), 1.0)
    index = page.once(nodes_by_token)
    shared = Counter(node for token in dict.fromkeys(step.tokens) for node in dict.fromkeys(index.get(token, ())))
    return {
        node: (0.7 + 0.3 * count / len(step.tokens)) * (1 if node.tag == step.tag else 0.97)
        for node, count in shared.items()
    }
