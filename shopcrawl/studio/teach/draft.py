"""The site's rules after the unsaved steps, and their saving."""

from collections.abc import Mapping, Sequence

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.rules import LearnError
from shopcrawl.extraction.rules.occurrences import occurrences
from shopcrawl.extraction.rules.ranking import text_key
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.values import ValueType
from shopcrawl.shop.crawling import knowing_products
from shopcrawl.shop.learning.report import learned_for
from shopcrawl.store.snapshots import digest
from shopcrawl.studio.teach.desk import Desk
from shopcrawl.studio.teach.steps import Step, lesson_of
from shopcrawl.studio.words import RefusalError
from shopcrawl.teaching.course import Course
from shopcrawl.teaching.denial import Absences
from shopcrawl.teaching.lesson import Lesson
from shopcrawl.teaching.refine import ContradictionError, Specs, best_finding
from shopcrawl.teaching.writing import write_rules

MOST_STEPS = 200
_QUOTED = 60


class Draft:
    """Replays the steps on the saved rules. A parameter's first step that fails is noted in `faults`, and ends it."""

    def __init__(self, desk: Desk, steps: Sequence[Step]) -> None:
        if len(steps) > MOST_STEPS:
            raise RefusalError("teach.errors.many", most=MOST_STEPS)
        self._desk, self.site = desk, desk.site
        self.steps: dict[str, list[Step]] = {}
        self.faults: dict[str, InputError] = {}
        for step in steps:
            self.steps.setdefault(step.parameter, []).append(step)
        for key, own in self.steps.items():
            try:
                self._replay(key, own)
            except InputError as error:
                self.faults[key] = error

    def version_of(self, key: str) -> str:
        """A digest of a parameter's saved rules and negative examples."""
        return digest(repr(_taught(self._desk.site, key)))

    def overruled(self, seen: Mapping[str, str]) -> list[str]:
        """The parameters in which saving would undo what someone has saved since the versions that were `seen`."""
        changed = (key for key in self.steps if seen.get(key) != self.version_of(key))
        return [key for key in changed if any(map(self._overrules, self.steps[key]))]

    def save(self) -> None:
        write_rules(self._desk.workspace, self._desk.site, self.site)

    def _overrules(self, step: Step) -> bool:
        """A lesson keeps what other pages have taught, so it can contradict only a lesson on its own page."""
        specs = self._desk.site.file.rules.get(step.parameter, ())
        if step.action == "absent":
            return any(step.url in spec.taught_on for spec in specs)
        if any(each.url == step.url for each in self._desk.site.file.absent.get(step.parameter, ())):
            return True
        if step.action != "teach":
            return bool(specs)
        if not any(step.url in spec.taught_on or not spec.taught_on for spec in specs):
            return False
        page = self._desk.page(self._desk.copy(step.url, step.digest))
        theirs, ours = (best_finding(site, page, step.parameter) for site in (self._desk.site, self.site))
        return bool(theirs and (not ours or text_key(theirs.text) != text_key(ours.text)))

    def _replay(self, key: str, steps: list[Step]) -> None:
        memory = self._desk.memory.rules
        for count, step in enumerate(steps, 1):
            name = (self._desk.version, self.version_of(key), *steps[:count])
            specs, absences = memory.get(name) or memory.put(name, self._rules_after(step, steps[: count - 1]))
            self.site = self.site.with_rules({key: specs}).with_absences({key: absences})

    def _rules_after(self, step: Step, earlier: list[Step]) -> tuple[Specs, Absences]:
        desk, key = self._desk, step.parameter
        if not desk.has_file or desk.workspace.domain_reading(step.url) != desk.domain:
            raise RefusalError("teach.errors.no_site", domain=desk.workspace.domain_reading(step.url))
        page = desk.page(desk.copy(step.url, step.digest))
        course = Course(desk.workspace, knowing_products(desk.workspace, self.site))
        parameter = _parameter(self.site, self.site.category_of(page), step)
        if step.action == "forget":
            course.forget_used(key, page)
            course.allow(key, page.url)
        elif step.action == "narrow":
            course.narrow_used(key, page, step.category)
        else:
            shown = {each.url: desk.page(desk.copy(each.url, each.digest)) for each in (*earlier, step)}
            course.recall([key], lambda _, urls: [*shown.items(), *desk.taught_pages(set(urls) - set(shown))])
            if step.action == "absent":
                course.deny(key, page, learned_for(desk.store, self.site))
            else:
                _teach(course, lesson_of(step, page, parameter), parameter)
        return _taught(course.site, key)


def _taught(site: Site, key: str) -> tuple[Specs, Absences]:
    return site.file.rules.get(key, ()), site.file.absent.get(key, ())


def _teach(course: Course, lesson: Lesson, parameter: Parameter) -> None:
    try:
        course.teach(lesson, lambda places: None)
    except LearnError as error:
        raise _worded(error, lesson, parameter) from error


def _parameter(site: Site, category: str | None, step: Step) -> Parameter:
    parameters = site.catalog.parameters(category)
    if step.parameter not in parameters or step.category not in site.catalog.categories[category].lineage:
        raise RefusalError("teach.errors.category", parameter=step.parameter)
    return parameters[step.parameter]


def _worded(error: LearnError, lesson: Lesson, parameter: Parameter) -> RefusalError:
    """The error with advice for this screen; the library's own advises the command line's options."""
    text = lesson.value if len(lesson.value) <= _QUOTED else f"{lesson.value[:_QUOTED]}…"
    if isinstance(error, ContradictionError):
        return RefusalError("teach.errors.contradiction", text=text)
    if lesson.parameter == "image":
        return RefusalError("teach.pictures.no_rule" if lesson.picture else "teach.pictures.no_address", text=text)
    if not (lesson.span or lesson.picture) and not occurrences(lesson.page.visible, lesson.value):
        return RefusalError("teach.errors.absent", text=text)
    finding = Finding(lesson.value, 1, label=lesson.label)
    if parameter.type is not ValueType.TEXT and not parameter.read(finding, lesson.page.language):
        return RefusalError(f"teach.unfit.{parameter.type}", text=text)
    if lesson.label:
        return RefusalError("teach.errors.not_beside", text=text, label=lesson.label)
    return RefusalError("teach.errors.no_rule", text=text)
