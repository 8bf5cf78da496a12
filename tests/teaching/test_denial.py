"""Negative examples."""

from shopcrawl.extraction.lessons import Lesson, apply_lessons
from shopcrawl.extraction.sites.steps import read_values
from shopcrawl.store import KnownValue
from shopcrawl.teaching.repair import propose

RIGHT, WRONG = "<p>Přístroj váží 1,2 kg.</p>", "<p>Turistická krosna váží 300 g.</p>"
ROW = "<h2>{}</h2><table><tr><th>Příkon<td>5 W<tr><th>{}<td>{}<tr><th>Záruka<td>2 roky</table>"


def test_like_sentences_stop_giving_a_value_and_the_taught_ones_go_on(school):
    school.type(RIGHT, "weight", "1,2 kg")
    assert school.gives(WRONG, "weight") == ("300 g", "accepted")

    school.deny(WRONG, "weight")

    assert school.gives(WRONG, "weight") is None
    assert school.gives("<p>Krosna váží jen 250 g.</p>", "weight") is None
    assert school.gives(RIGHT, "weight") == ("1,2 kg", "accepted")
    assert school.gives("<p>Krosna váží 250 g. Mixér váží 2 kg.</p>", "weight") == ("2 kg", "accepted")


def test_a_row_is_told_apart_by_its_section(school):
    school.type(ROW.format("Parametry", "Tíha", "2 kg"), "weight", "2 kg")
    school.deny(ROW.format("Krosna", "Tíha", "300 g"), "weight")

    assert school.gives(ROW.format("Krosna", "Tíha", "400 g"), "weight") is None
    assert school.gives(ROW.format("Parametry", "Tíha", "300 g"), "weight") == ("300 g", "accepted")


def test_a_row_that_needs_no_rule_is_refused_on_its_page_and_a_filler_everywhere(school):
    school.deny(ROW.format("Parametry", "Hmotnost", "2 kg"), "weight")
    school.deny(ROW.format("Parametry", "Barva", "viz foto"), "colour")

    assert school.gives(ROW.format("Parametry", "Hmotnost", "2 kg"), "weight") is None
    assert school.gives(ROW.format("Údaje", "Hmotnost", "2 kg"), "weight") == ("2 kg", "accepted")
    assert school.gives(ROW.format("Údaje", "Barva", "viz foto"), "colour") is None
    assert school.gives(ROW.format("Údaje", "Barva", "bílá"), "colour") == ("bílá", "accepted")


def test_it_is_kept_in_the_file_through_relearning_and_repair(school):
    school.type(RIGHT, "weight", "1,2 kg")
    school.deny(WRONG, "weight")
    school.course.save()
    school.reopen()
    school.course.forget(["weight"], None)
    school.type("<p>Mlýnek váží 3 kg.</p>", "weight", "3 kg")
    assert school.gives(WRONG, "weight") is None

    page = school.page(WRONG)
    known = KnownValue(url=page.url, parameter="weight", text="300 g", label=None, rule=None, missed=False)
    assert propose(school.course.site, [known], {page.url: page}) == []


def test_a_later_value_narrows_it_and_one_on_its_page_takes_it_back(school):
    school.type(RIGHT, "weight", "1,2 kg")
    school.deny(WRONG, "weight")
    school.course.save()

    school.type("<p>Krosna váží 900 g.</p>", "weight", "900 g")
    assert school.gives(WRONG, "weight") is None
    assert school.course.site.file.absent["weight"][0].words == ("Turistická",)

    school.type(WRONG, "weight", "300 g")
    school.course.save()
    assert school.gives(WRONG, "weight") == ("300 g", "accepted")
    assert "absent" not in school.file.read_text(encoding="utf-8")


def test_it_drops_a_rule_that_only_its_page_taught(school):
    school.type(WRONG, "weight", "300 g")
    school.deny(WRONG, "weight")

    assert school.course.site.file.rules["weight"] == ()


def test_a_learned_label_does_not_bring_the_value_back(school):
    body, catalog = ROW.format("Parametry", "Tíha", "2 kg"), school.course.site.catalog

    def with_learned(reading):
        apply_lessons(reading, {"weight": [Lesson(label="Tíha")]}, catalog.parameters(None), (None,))
        return reading

    assert school.course.deny("weight", school.page(body), with_learned).refused[0].text == "2 kg"
    assert with_learned(read_values(school.course.site, school.page(body))).values["weight"][0].status == "suggested"
