"""Shows questions with their examples, and the answers that are in force."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from shopcrawl.base.terminal import counted, say, show_table
from shopcrawl.cli.shop.common import place, show_some
from shopcrawl.cli.shop.matches import LINK_HEADERS, link_cells

if TYPE_CHECKING:
    from shopcrawl.shop.review.answering import Given
    from shopcrawl.shop.review.items import Item
    from shopcrawl.shop.review.question import Question

_LONGEST = 80


def show_items(items: Iterable["Item"]) -> bool:
    rows = (
        (each.id, each.kind, _subject(each), each.scope.parameter, each.current, _options(each), each.note)
        for each in items
    )
    return _show_list(("id", "kind", "product", "parameter", "now", "options", "why"), rows)


def show_questions(questions: Iterable["Question"]) -> bool:
    return _show_list(("id", "kind", "values", "about", "parameter", "now", "options", "why"), map(_row, questions))


def _show_list(headers: tuple[str, ...], rows: Iterator[tuple[object, ...]]) -> bool:
    if not (shown := show_some(headers, rows)):
        say("Nothing waits for review.")
    return shown


def _row(question: "Question") -> tuple[object, ...]:
    if item := question.item:
        return item.id, item.kind, 1, _subject(item), question.parameter, item.current, _options(item), item.note
    example = question.examples[0]
    about = (question.count, question.sites or "several sites", " or ".join(question.rivals) or question.parameter)
    return question.id, question.kind, *about, example.current, f"such as {_cut(_options(example))}", question.note


def show_item(item: "Item") -> None:
    say(f"{item.id}  {item.kind}: {' '.join(filter(None, (_subject(item), item.scope.parameter)))}")
    if links := [each.link for each in item.options if each.link]:
        show_table(("option", *LINK_HEADERS), ((number, *link_cells(each)) for number, each in enumerate(links, 1)))
        return
    for line in filter(None, (item.note, item.current and f"Now: {item.current}")):
        say(line)
    rows = ((number, each.value, each.text, " ".join(each.sources)) for number, each in enumerate(item.options, 1))
    show_table(("option", "value", "printed", "from"), rows)


def show_question(question: "Question") -> None:
    about = " ".join(filter(None, (question.sites, question.parameter)))
    say(f"{question.id}  {question.kind}: {about}, {counted(question.count, 'value')}\n{question.note or ''}")
    flags = [_flag(number) for number in range(1, len(question.sides) + 1)]
    headers = ("form", "values", "example", "printed" if question.kind == "page" else "now")
    show_table((*headers, *(f"{flag} stores" for flag in flags)), _example_rows(question))
    if question.spelling:
        say(f"--correct CHOICE says which choice '{question.spelling}' is, and --new-choice NAME adds one.")
    for number, (flag, side) in enumerate(zip(flags, question.sides, strict=True), 1):
        if count := question.covered(number):
            means = f", and {'gives the label to' if question.rivals else 'believes'} {side}" if side else ""
            say(f"{flag} covers {counted(count, 'value')}{means}.")
    if question.printed() and not question.spelling:
        say("--correct VALUE gives them all one value.")
    say("--reject takes none of them. Add --form N to answer for that form only.")
    if question.stands:
        say("The answer also holds for values of these forms that later crawls bring.")
    say("To decide single values: shopcrawl review --each")


def _flag(option: int) -> str:
    return "--accept" if option == 1 else f"--pick {option}"


def _example_rows(question: "Question") -> Iterator[tuple[object, ...]]:
    nothing = "nothing" if question.rivals else "not covered"
    for number, form in enumerate(question.forms, 1):
        for index, item in enumerate(form.examples):
            stored = [
                _cut(taken.value) if (taken := question.stores(form, item, option)) else nothing
                for option in range(1, len(question.sides) + 1)
            ]
            seen = item.current if item.code else " | ".join(each.printed for each in item.options[:2])
            yield *(("", "") if index else (number, form.count)), _subject(item), _cut(seen or ""), *stored


def show_given(given: "Given") -> None:
    answer = given.answer
    say(f"{answer.action.capitalize()} {counted(given.count, 'value')} as {answer.decided_by}.")
    if given.left:
        say(f"Not covered, and still waiting: {given.left}.")
    if answer.taught:
        say("data/catalog.yaml has learned the spelling.")
    later = "It holds for later crawls too. " if answer.stands else ""
    say(f"{later}To take it back: shopcrawl review --undo {given.id}")


def show_answers(answers: Iterable["Given"]) -> None:
    rows = (
        (
            each.id,
            answer.sites,
            answer.parameter,
            answer.note,
            " ".join(filter(None, (answer.action, answer.text, f"option {answer.picked}" * (answer.picked > 1)))),
            "in the catalog" if answer.taught else each.count,
            "yes" if answer.stands else "no",
            f"{answer.decided_by} {answer.decided_at:%Y-%m-%d}",
        )
        for each in answers
        for answer in [each.answer]
    )
    if not show_some(("id", "site", "parameter", "question", "answer", "values", "later too", "by"), rows):
        say("No answer is in force.")


def _subject(item: "Item") -> str:
    return f"{item.code} {item.name or ''}".strip() if item.code else place(item.url, item.variant)


def _options(item: "Item") -> str:
    from shopcrawl.extraction.page.address import host_of

    labels = []
    for number, option in enumerate(item.options, 1):
        hosts = ", ".join(dict.fromkeys(host_of(source) or source for source in option.sources))
        variant = option.link.item if option.link else None
        labels.append(f"{number}) {place(option.value, variant)}" + (f" ({hosts})" if hosts else ""))
    return "  ".join(labels)


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"
