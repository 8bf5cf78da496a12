"""Trains the models of events, their names and towns: `python -m scripts.training.events CORPORA_FOLDER`."""

import argparse
import datetime as dt
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize

from scripts.training.corpus import Case, is_set_aside, read_body, read_cases
from scripts.training.event_choices import Choices, choices_of
from scripts.training.event_figures import calendar_counts, question_counts, report
from scripts.training.event_lessons import generated_page, written_pages
from scripts.training.fitting import save
from scripts.training.pages import Labelled, cached, labelled_pages
from scripts.training.rivals import Choice, train_rivals
from shopcrawl.extraction.events.reader import Reader
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.trained import Model

GENERATED, GENERATED_WEIGHT, WRITTEN_WEIGHT, SHOP_WEIGHT = 900, 0.12, 0.5, 0.3
"""How many pages are generated, and what a page of each kind weighs against a real site's 1.

A shop's weight counts in calibration alone, where a site of events weighs by the number of its lists."""
STIFFNESS = {"event": 1.0, "event_name": 0.2, "event_town": 1.5}
_SHOPS_READ = dt.date(2026, 1, 1)

_FOR = {
    "event": """admission coming timed ranged weekday labelled declared types occasions happens tickets venues town
        where class_event under_programme under_types under_events by_headline leading repeated only_day
        page_programme page_event page_venue forward rows prose_happens prose_coming prose_types coming_placed
        coming_timed timed_placed typed_with_hours list_coming list_timed list_town_field town_field list_under_events
        list_class_event list_venues list_announced page_subject list_ranged list_linked prose_coming_placed
        prose_ranged under_archive list_types""",
    "event_name": """role_name called_name heading link bold first only column_varied column_names quoted_after_type
        headline shared_by_some nearest_above outer_no_field outer_in_tour says_type opens_title opens_line
        lone_headline typed subject title_beside_section spelled capitals fixture site_of_tour titled_headline
        over_plain_rows""",
    "event_town": """town_programme at_home home home_sure titled hosted addressed venue_site declared mentions own
        located paired by_venue in_city in_venue stated column in_tour labelled hint_address hint_inside hint_field
        heads heads_alone nearness around_labelled around_located online online_field of_other_rows on_date_line
        municipal only_located unrivalled""",
}
_AGAINST = {
    "event": """history odd_minute bare_past loose since news published unrelated goods notices wordless deadline
        no_sign class_post under_notices today under_unrelated under_deadlines under_comments under_news teaser
        under_price before_headline far_from_headline old other_leads within_row by_author line_unrelated page_news
        page_product page_shop backward none_coming published_day own_wordless own_notices own_unrelated own_deadline
        prose_no_event_word described page_article many_days beside_list listed_day within_week soon_for_fee
        just_posted file""",
    "event_name": """behind_name below_subject role_venue role_noise stated_venue later_in_line under_heading
        in_description order column_gaps column_constant column_places outer_own_heading outer_named_rows not_above
        distant title_later generic tag caption after_town beside_subject says_venue says_section says_button lower
        opens_with_digit long closed site_name over_sections heads_programme lone_field outer_of_programme
        column_outdone column_opens_alike column_of_tour over_headline says_person says_owner one_word""",
    "event_town": """address_alone borrowed_over_own borrowed_for_venue borrowed_in_tour of_other_date organiser
        otherwise_labelled bracketed remark hint_doubtful abroad around_organiser around_remark around_bracketed
        not_titled other_labelled""",
}
# These are known to weigh much, though few real sites show it.
_STRONG = """list_town_field column_of_tour fixture site_of_tour admission timed_placed by_venue first behind_name
    below_subject coming timed under_events by_headline under_notices under_unrelated unrelated within_row history
    odd_minute own_wordless own_deadline heading called_name subject opens_line outer_own_heading heads_programme
    over_sections generic tag caption after_town just_posted borrowed_in_tour at_home online online_field paired
    of_other_date heads_alone column labelled stated organiser otherwise_labelled spelled municipal other_labelled
    file column_outdone says_person column_constant column_names link under_heading titled_headline over_headline
    list_announced page_subject says_button"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds calendars/, events/ and the shops' corpora")
    parser.add_argument("--cache", type=Path, help="a file that keeps the features of shops' pages between runs")
    arguments = parser.parse_args()
    calendars, questions = (read_pages(arguments.corpora / name) for name in ("calendars", "events"))
    fitted = fit(all_choices(arguments.corpora, arguments.cache))
    for name, (whole, _) in fitted.items():
        print(save(whole, name))
    sites = {case["site"] for case, _ in (*calendars, *questions)}
    unmet = {site: {name: without.get(site, whole) for name, (whole, without) in fitted.items()} for site in sites}
    print(report(calendar_counts(calendars, unmet), question_counts(questions, unmet)))


def unmet_models(corpora: Path) -> dict[str, Model]:
    """Fitted and calibrated without the sites set aside."""
    tuned = [each for each in all_choices(corpora) if each[1].is_generated or not is_set_aside(each[1].site)]
    return {name: whole for name, (whole, _) in fit(tuned).items()}


def all_choices(corpora: Path, cache: Path | None = None) -> Choices:
    pages = [*read_pages(corpora / "calendars"), *read_pages(corpora / "events")]
    choices = [each for case, page in pages for each in choices_of(case, page)]
    return choices + shop_choices(corpora, cache) + lesson_choices()


def read_pages(folder: Path) -> list[tuple[Case, Page]]:
    return [(case, Page(read_body(folder, case), case["url"])) for case in read_cases(folder)]


def fit(choices: Choices) -> dict[str, tuple[Model, dict[str, Model]]]:
    by_model = defaultdict(list)
    for name, choice in choices:
        by_model[name].append(choice)
    return {name: _fit_one(name, each) for name, each in by_model.items()}


def _fit_one(name: str, choices: list[Choice]) -> tuple[Model, dict[str, Model]]:
    signs = dict.fromkeys(_FOR[name].split(), 1) | dict.fromkeys(_AGAINST[name].split(), -1)
    signs |= {each: 3 * signs[each] for each in _STRONG.split() if each in signs}
    whole, without = train_rivals(choices, signs, STIFFNESS[name])
    met = [each for each in choices if each.rivals and each.site in without and not each.is_generated]
    slope, shift = _calibration(met, [[without[each.site].score(rival) for rival in each.rivals] for each in met])
    return _scaled(whole, slope, shift), {site: _scaled(model, slope, shift) for site, model in without.items()}


def _calibration(choices: list[Choice], scores: list[list[float]]) -> tuple[float, float]:
    """The slope and shift with which the best rival's share tells how often it is right. The reader asks no more."""
    best = [each.index(max(each)) for each in scores]
    right = np.array([each.right[number] for each, number in zip(choices, best, strict=True)])
    top, raw = np.array([max(each) for each in scores]), np.concatenate(scores)
    choice = np.repeat(np.arange(len(scores)), [len(each) for each in scores])

    def loss(line: Any) -> float:
        total = 1 + np.bincount(choice, np.exp(line[0] * raw + line[1]))
        share = np.exp(line[0] * top + line[1]) / total
        likelihood = np.where(right, share, 1 - share).clip(1e-9)
        return float(-np.average(np.log(likelihood), weights=[each.weight for each in choices]))

    slope, shift = minimize(loss, [1.0, 0.0], bounds=[(0.1, 1.5), (-10.0, 10.0)]).x
    return float(slope), float(shift)


def _scaled(model: Model, slope: float, shift: float) -> Model:
    return Model(round(shift, 3), {name: round(slope * weight, 3) for name, weight in model.weights.items()}, [])


def shop_choices(corpora: Path, cache: Path | None) -> Choices:
    pages = [each for each in labelled_pages(corpora) if each.corpus == "shops" and each.kind != "other"]
    found = [each for choices in cached(_of_shop, pages, cache) for _, each in choices]
    counts = Counter(each.site for each in found)
    return [("event", replace(each, weight=SHOP_WEIGHT / counts[each.site])) for each in found]


def _of_shop(labelled: Labelled) -> Choices:
    """Products and lists have no events. A list that calls itself a programme may, and is left out."""
    reader = Reader(labelled.page(), _SHOPS_READ)
    if labelled.kind == "listing" and (reader.is_programme or reader.is_about_event):
        return []
    return choices_of({"site": labelled.site, "today": str(_SHOPS_READ), "events": []}, reader.page)


def lesson_choices() -> Choices:
    cases = [(case, WRITTEN_WEIGHT) for case in written_pages()]
    cases += [(generated_page(seed), GENERATED_WEIGHT) for seed in range(GENERATED)]
    choices = []
    for case, weight in cases:
        found = choices_of(case, Page(case["html"], case["url"]))
        for name, each in found:
            share = weight / sum(other == name for other, _ in found)
            choices.append((name, Choice(each.rivals, each.right, each.site, share, is_generated=True)))
    return choices


if __name__ == "__main__":
    main()
