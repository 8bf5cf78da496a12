"""The controls with which a buyer picks a variant: lists, radio buttons, and rows of buttons or boxes."""

from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import is_foreign
from shopcrawl.extraction.products.variants.axes import listed

_ID_FIELDS = ("id", "variation_id", "priceId", "variant", "variant_id", "variantId")
_BUTTON_MARKS = frozenset({"aria-pressed", "aria-checked", "data-sku", "data-ean", "data-variant-id"})
_LONGEST_LABEL = 40
_MOST_PICKERS = 40


@dataclass(frozen=True)
class Choice:
    node: Node
    value: str
    text: str
    is_chosen: bool


@dataclass(frozen=True)
class Picker:
    node: Node
    name: str
    label: str
    choices: list[Choice]
    """Without a prompt such as "Zvolte variantu"."""

    @cached_property
    def texts(self) -> dict[str, str]:
        return {each.value: each.text for each in self.choices}


def find_pickers(page: Page) -> list[Picker]:
    """Those of the page's own product. Get them with `page.once(find_pickers)`."""
    visible = page.visible
    groups: dict[str, list[Node]] = {}
    for node in visible.tagged("input"):
        if node.get("type") == "radio":
            groups.setdefault(node.get("name"), []).append(node)
    selects = [node for node in visible.tagged("select")[:_MOST_PICKERS] if not is_foreign(page, node)]
    radios = [nodes for nodes in islice(groups.values(), _MOST_PICKERS) if not is_foreign(page, nodes[0])]
    labels = {node.get("for"): node for node in visible.tagged("label") if node.get("for")} if selects or radios else {}
    lists = (_list(page, node, labels) for node in selects)
    return [*lists, *(_group(page, nodes, labels) for nodes in radios), *_rows_of_buttons(page)]


def chosen_ids(page: Page) -> set[str]:
    """The values that the order form would send, among which may be a variant's number."""
    fields = (node for node in page.visible.tagged("input") if node.get("name") in _ID_FIELDS)
    hidden = (node.get("value") for node in fields if node.get("type") == "hidden" and not is_foreign(page, node))
    chosen = (
        each.value
        for picker in page.once(find_pickers)
        for each in picker.choices
        if each.is_chosen and (picker.name in _ID_FIELDS or len(each.value) > 3)
    )
    return {*islice(hidden, 1), *chosen} - {""}


def _list(page: Page, select: Node, labels: dict[str, Node]) -> Picker:
    options = ((node, page.visible.of(node)) for node in select.subtree() if node.tag == "option")
    choices = [
        Choice(node, node.element.get("value", text), text, "selected" in node.element.attrib) for node, text in options
    ]
    real = [each for each in choices if each.value and each.text and not listed("prompts").match(fold(each.text))]
    label = labels.get(select.get("id"))
    printed = select.get("data-parameter-name") or (label and page.visible.of(label)) or _caption(page, select)
    return Picker(select, select.get("name"), clean_label(printed), real)


def _group(page: Page, radios: list[Node], labels: dict[str, Node]) -> Picker:
    choices, boxes = [], []
    for radio in radios:
        label = labels.get(radio.get("id")) or next((n for n in islice(radio.lineage(), 3) if n.tag == "label"), None)
        text = label and (page.visible.of(label) or _picture_name(label))
        boxes.append(label or radio)
        if value := radio.get("value"):
            # A swatch may print its value twice, for a tooltip and for screen readers.
            text = value if text in (value * 2, f"{value} {value}") and not value.isdigit() else text
            choices.append(Choice(radio, value, text or value, "checked" in radio.element.attrib))
    named = (each.get("data-parameter-name") for each in islice(radios[0].lineage(), 4))
    printed = next(filter(None, named), "") or _caption(page, boxes[0])
    return Picker(radios[0], radios[0].get("name"), clean_label(printed), choices)


def _rows_of_buttons(page: Page) -> list[Picker]:
    """Like elements side by side, which say whether they are pressed or carry a code."""
    subject = page.once(Subject)
    near = partial(page.visible.starting, start=subject.offset, end=subject.end)
    rows: dict[Node, list[Node]] = {}
    for node in (node for tag in ("button", "li", "a") for node in near(tag)):
        if not _BUTTON_MARKS.isdisjoint(node.attributes) and node.parent and node.start < node.end <= subject.end:
            rows.setdefault(node.parent, []).append(node)
    own = ((box, nodes) for box, nodes in islice(rows.items(), _MOST_PICKERS) if not is_foreign(page, nodes[0]))
    return [
        Picker(box, box.get("class"), clean_label(_caption(page, nodes[0])), [_button(page, node) for node in nodes])
        for box, nodes in own
    ]


def _button(page: Page, node: Node) -> Choice:
    is_pressed = "true" in (node.get("aria-pressed"), node.get("aria-checked"))
    is_marked = not {"selected", "active"}.isdisjoint(node.get("class").split())
    return Choice(node, node.get("data-variant-id"), page.visible.of(node), is_pressed or is_marked)


def _picture_name(label: Node) -> str:
    names = (each.get("title") or each.get("alt") for each in islice(label.subtree(), 10))
    return next(filter(None, names), "")


def _caption(page: Page, control: Node) -> str:
    """The text before a control, in the nearest box that has any."""
    box = next((each for each in islice(control.lineage(), 5) if each.start < control.start), None)
    if (
        box is None
        or control.start - box.start > 2 * _LONGEST_LABEL
        or (box in (page.headline or control).lineage() and page.headline)
    ):
        return ""
    return page.visible.text[box.start : control.start].strip().partition("\n")[0]


def clean_label(label: str) -> str:
    """Without the chosen value after a colon, and without "Choose"."""
    label = label.partition(":")[0].strip(" *")
    if prompt := listed("prompts").match(fold(label)):
        label = label[prompt.end() :].strip().capitalize()
    return label if len(label) <= _LONGEST_LABEL else ""
