import getpass
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

import typer

from shopcrawl.base.errors import InputError
from shopcrawl.base.terminal import counted, say, show_json, show_json_list
from shopcrawl.cli.options import Json
from shopcrawl.cli.shop.common import ItemKey, opened, show_misread
from shopcrawl.cli.shop.decisions import made_ids, show_decisions, undo_decisions
from shopcrawl.cli.shop.questions import show_answers, show_given, show_item, show_items, show_question, show_questions

if TYPE_CHECKING:
    from shopcrawl.shop.review.answering import Given
    from shopcrawl.shop.review.choice import Choice
    from shopcrawl.shop.review.desk import Desk
    from shopcrawl.store import Store
    from shopcrawl.workspace import Workspace

Kind = Literal["conflict", "replacement", "outlier", "changed", "match", "push", "page"]
_TAKES = {
    "answers": ((), ()),
    "undo": ((), ()),
    "decisions": ((), ("code", "parameter", "site")),
    "clear": (("code", "parameter"), ()),
    "from_sources": (("code", "parameter"), ()),
    "add_source": (("code",), ("variant",)),
}
"""What each task needs, and what else it may be given."""
_FLAGS = {"code": "--product", "parameter": "--parameter", "site": "--site", "variant": "--item"}
_ONLY_NARROW = "--product, --page and --parameter stand in place of ids; --kind, --site and --each only narrow the list"


class _Narrowing(NamedTuple):
    code: str | None
    url: str | None
    parameter: str | None
    kind: str | None
    variant: str | None
    site: str | None


class _Task(NamedTuple):
    """What the command does in place of listing and deciding what waits."""

    answers: bool
    decisions: bool
    undo: list[str] | None
    clear: bool
    from_sources: bool
    add_source: str | None

    @property
    def name(self) -> str | None:
        return next((name for name, given in self._asdict().items() if given or given == ""), None)

    def check(self, asked: _Narrowing, *, has_others: bool) -> None:
        if not self.name:
            return
        (needed, optional), given = _TAKES[self.name], {name for name, each in asked._asdict().items() if each}
        if has_others or sum(map(bool, self)) > 1 or not {*needed} <= given <= {*needed, *optional}:
            rest = " ".join([*(_FLAGS[each] for each in needed), *(f"[{_FLAGS[each]}]" for each in optional)])
            raise InputError(
                f"--{self.name.replace('_', '-')} " + (f"goes only with {rest}" if rest else "stands alone")
            )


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
    decisions: Annotated[bool, typer.Option("--decisions", help="List who has decided what.")] = False,
    undo: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Undo a decision or an answer, with what it taught.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Leave a product's parameter with no value.")] = False,
    from_sources: Annotated[
        bool, typer.Option("--from-sources", help="Let the sources settle a product's parameter again.")
    ] = False,
    add_source: Annotated[
        str | None, typer.Option(metavar="URL", help="Link this page to --product; it is downloaded if need be.")
    ] = None,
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
    if (form or new_choice is not None) and not (choice and questions and ids == questions[:1]):
        raise InputError("--form and --new-choice belong to the answer to one question, whose id starts with q")
    asked = _Narrowing(product, page, parameter, kind, variant, site)
    task = _Task(answers, decisions, undo, clear, from_sources, add_source)
    task.check(asked, has_others=bool(ids or choice or each))
    with opened() as (store, workspace):
        if task.name:
            _do(task, store, workspace, asked, by, as_json)
            return
        desk = Desk(store, workspace)
        if choice and ids:
            choice = replace(choice, forms=tuple(form or ()))
            given = desk.decide(ids, choice, lambda text: say(text, err=True), partial(known_pages, workspace))
            _show_decided(choice.action, choice.by, len(set(ids) - set(questions)), given, as_json)
        elif choice:
            desk.overrule(choice, product, page, parameter, variant)
            _show_decided(choice.action, choice.by, 1, [], as_json)
        elif ids:
            _show_ids(desk, ids, as_json)
        else:
            _show_list(desk, asked, each, as_json)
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


def _do(task: _Task, store: "Store", workspace: "Workspace", asked: _Narrowing, by: str | None, as_json: bool) -> None:
    from shopcrawl.shop.review.desk import Desk

    if task.undo:
        undo_decisions(store, workspace, task.undo, by or login(), as_json)
    elif task.decisions:
        show_decisions(store, workspace, asked.code, asked.parameter, asked.site, as_json)
    elif task.answers and as_json:
        show_json_list(each.plain() for each in Desk(store, workspace).answers())
    elif task.answers:
        show_answers(Desk(store, workspace).answers())
    else:
        by = by or login()
        _show_decided(_change_product(task, store, workspace, asked, by), by, 1, [], as_json)


def _change_product(task: _Task, store: "Store", workspace: "Workspace", asked: _Narrowing, by: str) -> str:
    """Returns the word for what it has done."""
    from shopcrawl.shop.review.choice import Choice
    from shopcrawl.shop.review.desk import Desk
    from shopcrawl.store.shop.decisions import RETURNED, Action

    code, key = asked.code or "", asked.parameter or ""
    if task.clear:
        Desk(store, workspace).overrule(Choice(Action.REJECTED, by, is_clearing=True), code, parameter=key)
        return "cleared"
    if task.from_sources:
        Desk(store, workspace).give_back(code, key, by)
        return RETURNED
    from shopcrawl.crawl.adding import add_source
    from shopcrawl.spiders.fetch import fetch_page  # It brings Scrapy, which is slow to import.

    add_source(store, workspace, code, task.add_source or "", by, partial(fetch_page, workspace), variant=asked.variant)
    return "linked"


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


def _show_decided(action: str, by: str, singles: int, given: list["Given"], as_json: bool) -> None:
    if as_json:
        answers = [each.plain() | {"left": each.left} for each in given]
        show_json(
            {"action": action, "by": by, "items": singles + len(given), "answers": answers, "decisions": made_ids()}
        )
        return
    if singles:
        say(f"{action.capitalize()} {counted(singles, 'item')} as {by}.")
        say(f"To take it back: shopcrawl review {' '.join(f'--undo {each}' for each in made_ids())}")
    for each in given:
        show_given(each)
