import getpass
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import counted, say, show_json, show_json_list
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import ItemKey, opened, show_misread
from shopcrawl.cli.shop.questions import show_answers, show_given, show_item, show_items, show_question, show_questions

if TYPE_CHECKING:
    from shopcrawl.shop.review.answering import Given
    from shopcrawl.shop.review.choice import Choice
    from shopcrawl.shop.review.desk import Desk

Kind = Literal["conflict", "replacement", "outlier", "changed", "match", "push", "page"]
_ONLY_NARROW = "--product, --page and --parameter stand in place of ids; --kind, --site and --each only narrow the list"


class _Narrowing(NamedTuple):
    code: str | None
    url: str | None
    parameter: str | None
    kind: str | None
    variant: str | None
    site: str | None


def review(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Questions to show or decide.")] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Take the first option.")] = False,
    pick: Annotated[
        int | None, typer.Option(metavar="N", help="Take option N; on one page, it teaches the rule.")
    ] = None,
    correct: Annotated[str | None, typer.Option(metavar="VALUE", help='Give the right value: "1,2 kg".')] = None,
    reject: Annotated[bool, typer.Option("--reject", help="Take none, and keep what is there now.")] = False,
    new_choice: Annotated[
        str | None, typer.Option(metavar="NAME", help="An unknown spelling means this new choice.")
    ] = None,
    form: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Answer only for this form of a question.")
    ] = None,
    each: Annotated[bool, typer.Option("--each", help="List every doubt by itself, not by cause.")] = False,
    answers: Annotated[bool, typer.Option("--answers", help="List the answers that are in force.")] = False,
    undo: Annotated[str | None, typer.Option(metavar="ANSWER", help="Take an answer back.")] = None,
    product: Annotated[str | None, typer.Option(metavar="CODE", help="Only this product.")] = None,
    page: Annotated[str | None, typer.Option(metavar="URL", help="Only this page.")] = None,
    variant: ItemKey = None,
    site: Annotated[str | None, typer.Option(metavar="DOMAIN", help="Only this site.")] = None,
    parameter: Annotated[str | None, typer.Option(help="Only this parameter.")] = None,
    kind: Annotated[Kind | None, typer.Option(help="Only questions of this kind.")] = None,
    by: Annotated[str | None, typer.Option(metavar="NAME", help="Who decides; by default your login.")] = None,
    as_json: Json = False,
) -> None:
    """List what waits for a person, one question for one cause, and accept, correct or reject it.

    To decide on something that does not wait, name it with two of --product, --page and --parameter.
    """
    from shopcrawl.cli.pages import known_pages
    from shopcrawl.shop.review.desk import Desk
    from shopcrawl.shop.review.questions import is_question_id

    choice = _choice(by, accept=accept, pick=pick, correct=correct, new_choice=new_choice, reject=reject)
    narrowed, questions = product or page or variant or parameter, list(filter(is_question_id, ids or ()))
    if (ids and narrowed) or ((ids or choice) and (kind or site or each)):
        raise InputError(_ONLY_NARROW)
    if (answers or undo is not None) and (ids or choice or narrowed or kind or site or each or (answers and undo)):
        raise InputError("--answers and --undo each stand alone")
    if (form or new_choice is not None) and not (choice and questions and ids == questions[:1]):
        raise InputError("--form and --new-choice belong to the answer to one question, whose id starts with q")
    with opened() as (store, workspace):
        desk = Desk(store, workspace)
        if answers or undo is not None:
            _manage_answers(desk, undo, by, as_json)
        elif choice and ids:
            choice = replace(choice, forms=tuple(form or ()))
            given = desk.decide(ids, choice, lambda text: say(text, err=True), partial(known_pages, workspace))
            _show_decided(choice, len(set(ids) - set(questions)), given, as_json)
        elif choice:
            desk.overrule(choice, product, page, parameter, variant)
            _show_decided(choice, 1, [], as_json)
        elif ids:
            _show_ids(desk, ids, as_json)
        else:
            _show_list(desk, _Narrowing(product, page, parameter, kind, variant, site), each, as_json)
        if choice and not as_json and (any(one.startswith("m") for one in ids or ()) or (product and page)):
            show_misread(store, workspace)


def _show_list(desk: "Desk", asked: _Narrowing, each: bool, as_json: bool) -> None:
    """The doubts of one product or page are listed singly, so that deciding one touches nothing else."""
    is_single = each or asked.code or asked.url or asked.variant
    items = desk.waiting(*asked) if is_single else iter(())
    questions = [] if is_single else desk.questions(asked.parameter, asked.kind, asked.site)
    if as_json:
        show_json_list(one.plain() for one in (items if is_single else questions))
    elif show_items(items) if is_single else show_questions(questions):
        say("\nTo see one: shopcrawl review ID. To decide it, add --accept, --pick N, --correct VALUE or --reject.")


def _show_ids(desk: "Desk", ids: list[str], as_json: bool) -> None:
    from shopcrawl.shop.review.question import Question
    from shopcrawl.shop.review.questions import is_question_id

    found = [desk.question(each) if is_question_id(each) else desk.item(each) for each in ids]
    if as_json:
        show_json_list(each.plain() for each in found)
        return
    for each in found:
        if isinstance(each, Question):
            show_question(each)
        else:
            show_item(each)


def _manage_answers(desk: "Desk", undo: str | None, by: str | None, as_json: bool) -> None:
    if undo is None:
        if as_json:
            show_json_list(each.plain() for each in desk.answers())
        else:
            show_answers(desk.answers())
        return
    given = desk.take_back(undo, by or login())
    if as_json:
        show_json(given.plain())
    else:
        say(f"Took {given.id} back. Its values wait for review again.")


def _choice(
    by: str | None, *, accept: bool, pick: int | None, correct: str | None, new_choice: str | None, reject: bool
) -> "Choice | None":
    from shopcrawl.shop.review.choice import Choice
    from shopcrawl.store.shop.decisions import Action

    if new_choice is not None and correct is not None:
        raise InputError("give only one of --correct and --new-choice")
    correct = correct if new_choice is None else new_choice
    given = {
        Action.ACCEPTED: accept or pick is not None,
        Action.CORRECTED: correct is not None,
        Action.REJECTED: reject,
    }
    if len(actions := [action for action, is_given in given.items() if is_given]) > 1 or (accept and pick is not None):
        raise InputError("give only one of --accept, --pick, --correct and --reject")
    option, is_new = 1 if pick is None else pick, new_choice is not None
    return Choice(actions[0], by or login(), option, correct or "", is_new=is_new) if actions else None


def login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise InputError("say who decides with --by NAME") from None


def _show_decided(choice: "Choice", singles: int, given: list["Given"], as_json: bool) -> None:
    if as_json:
        answers = [each.plain() | {"left": each.left} for each in given]
        show_json({"action": choice.action, "by": choice.by, "items": singles + len(given), "answers": answers})
        return
    if singles:
        say(f"{choice.action.capitalize()} {counted(singles, 'item')} as {choice.by}.")
    for each in given:
        show_given(each)
