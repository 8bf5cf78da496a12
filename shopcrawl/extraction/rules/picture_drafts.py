"""The rules that could find a picture, or the value that one shows."""

from collections.abc import Iterator
from itertools import islice, takewhile

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.labels import bare_label, find_labels
from shopcrawl.extraction.page.links import resolved
from shopcrawl.extraction.page.pictures import same_picture
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules.chain import Step, step_of
from shopcrawl.extraction.rules.context import section_at
from shopcrawl.extraction.rules.cues import inflected
from shopcrawl.extraction.rules.drafts import RuleKeys
from shopcrawl.extraction.rules.path import trace
from shopcrawl.extraction.rules.pictures import addresses_of, caption_of, matching
from shopcrawl.extraction.rules.ranking import text_key
from shopcrawl.extraction.rules.spec import Cut, RuleSpec

_LONGEST_LABEL = 70
_MOST_ANCESTORS = 5
_MOST_PICTURES = 25


def is_image(parameter: Parameter | None) -> bool:
    return parameter == BUILT_IN["image"]


def value_of(page: Page, node: Node, parameter: Parameter | None) -> str:
    """What a picture gives the parameter; empty where it gives nothing."""
    if is_image(parameter):
        return next(iter(addresses_of(page, node)), "")
    caption = caption_of(page, node, parameter)
    return caption[len(_lead(caption, parameter)) :].strip(" :-–")


def pictures_of(page: Page, typed: str, parameter: Parameter | None) -> list[Node]:
    """The pictures that a typed value means: by any of their addresses, their file's name, or what they say."""
    if is_image(parameter):
        found = (node for node in page.visible.tagged("img") if _has_address(page, node, typed))
    else:
        icons = (node for node in page.visible.nodes if node.is_empty and not node.children and node.element.keys())
        found = (node for node in icons if text_key(value_of(page, node, parameter)) == text_key(typed) != "")
    return list(islice(found, _MOST_PICTURES))


def picture_drafts(page: Page, node: Node, parameter: Parameter | None) -> Iterator[RuleKeys]:
    """The likeliest first."""
    if is_image(parameter):
        yield from _by_element(page, node, {"cut": Cut.ADDRESS})
        return
    lead = _lead(caption_of(page, node, parameter), parameter)
    keys = {"cut": Cut.CAPTION, "before": [lead] if lead else []}
    yield from _by_label(page, node, keys)
    yield from _by_element(page, node, keys)


def _by_label(page: Page, node: Node, keys: RuleKeys) -> Iterator[RuleKeys]:
    """A label is the text that the picture's cell touches. Where its box opens with a picture, labels follow theirs."""
    visible = page.visible
    cell = [node, *takewhile(lambda each: each.is_empty, node.lineage())][-1]
    if not (box := cell.parent) or box.is_empty:
        return
    direction = -1 if box.children[0].is_empty and box.children[0].start <= box.start else 1
    start, end = visible.line(min(cell.start + 1, box.end - 1) if direction < 0 else cell.start - 1)
    span = (max(start, cell.start), min(end, box.end)) if direction < 0 else (max(start, box.start), cell.start)
    text = bare_label(visible.between(*span))
    if len(text) > _LONGEST_LABEL or not any(map(str.isalpha, text)):
        return
    for label in (each for each in find_labels(page, text) if span[0] <= each.start < span[1]):
        # A heading, a name or a price that merely stands next to a picture is no label.
        is_row = box.end - box.start <= label.after - label.start + 2 or cell.tag in ("td", "dd")
        in_headline = any(each is page.headline for each in label.node.lineage())
        if (is_row or ":" in visible.text[label.end : label.after]) and not in_headline:
            way = {"label": label.text, "path": str(trace(label.node, cell, direction))}
            yield keys | way | {"section": section_at(page, label.start), "aside": is_aside(page, label.node)}


def _by_element(page: Page, node: Node, keys: RuleKeys) -> Iterator[RuleKeys]:
    """The picture under its nearest named box, then under more boxes, until no other picture fits better."""
    boxes = (step_of(each) for each in islice(node.lineage(), 1, None) if each.tag not in ("body", "html"))
    named = [step for step in boxes if step.tokens][:_MOST_ANCESTORS]
    # A lazy loader's classes come and go.
    own = Step(node.tag, tuple(token for token in step_of(node).tokens if "lazy" not in token))
    for count in range(min(len(named), 2), len(named) + 1):
        draft = keys | {"element": " ".join(map(str, (*named[:count][::-1], own))), "aside": is_aside(page, node)}
        if any(each is node for each, _ in matching(page, RuleSpec.model_validate(draft))):
            yield draft


def _lead(caption: str, parameter: Parameter | None) -> str:
    """The parameter's name, where a caption opens with it and goes on."""
    found = (inflected(name).match(fold(caption)) for name in (parameter.labels if parameter else ()))
    return next((caption[: each.end()] for each in found if each and caption[each.end() :].strip(" :-–")), "")


def _has_address(page: Page, image: Node, typed: str) -> bool:
    wanted, own = next(resolved(page, [typed]), typed), addresses_of(page, image)
    return any(same_picture(each, wanted) or each.partition("?")[0].endswith(f"/{typed}") for each in own)
