"""One side of dimensions is taught."""

import pytest

from shopcrawl.extraction.sites.steps import read_values

ROW = "<table><tr><th>Příkon<td>5 W<tr><th>Velikost těla<td>{}</table>"
SENTENCE = "<p>Tělo měří {} a vejde se do kapsy.</p>"
SIDES = "101 × 59 × 24 mm"


def width(school, body):
    best = next(iter(read_values(school.course.site, school.page(body)).values.get("width", ())), None)
    return best and (float(best.numbers[0]), best.status.value)


@pytest.mark.parametrize("form", [ROW, SENTENCE])
@pytest.mark.parametrize(("under", "millimetres"), [("101", 120), ("59", 65), ("24", 30)])
def test_a_clicked_side_has_the_shared_unit(school, form, under, millimetres):
    assert school.click(form.format(SIDES), "width", under).numbers == (int(under),)

    assert width(school, form.format("12x6,5x3 cm")) == (millimetres, "accepted")


@pytest.mark.parametrize("printed", [SIDES, "101x59x24mm", "101 mm × 59 mm × 24 mm", "101mmx59mmx24mm"])
@pytest.mark.parametrize("typed", ["59", "59 mm"])
def test_a_side_may_be_typed_with_or_without_the_unit(school, printed, typed):
    school.type(ROW.format(printed), "width", typed)

    assert width(school, ROW.format("120 × 65 × 30 mm")) == (65, "accepted")


def test_the_last_side_may_be_typed_without_its_unit(school):
    school.type(ROW.format(SIDES), "width", "24")

    assert width(school, ROW.format("12 × 6 × 3 cm")) == (30, "accepted")


@pytest.mark.parametrize("other", ["120 × 65 mm", "30 × 65 × 120 mm", "120 × 65 × 30 × 8 mm", "120 mm"])
def test_another_number_or_order_of_sides_is_not_accepted(school, other):
    school.click(ROW.format(SIDES), "width", "101")

    assert (width(school, ROW.format(other)) or (0, ""))[1] != "accepted"


def test_named_sides_are_followed_into_another_order(school):
    school.click(ROW.format(f"{SIDES} (š × v × h)"), "width", "101")

    assert width(school, ROW.format("20 × 65 × 130 mm (š × v × h)")) == (20, "accepted")
    assert width(school, ROW.format("65 × 120 × 30 mm (v × š × h)")) == (120, "accepted")
    assert width(school, ROW.format("120 × 65 × 30 mm")) == (120, "review")


def test_a_second_example_vouches_for_other_proportions(school):
    school.click(ROW.format(SIDES), "width", "101")
    school.click(ROW.format("130 × 98 × 140 mm"), "width", "130")

    assert width(school, ROW.format("135 × 90 × 150 mm")) == (135, "accepted")
    assert len(school.course.site.file.rules["width"]) == 1


def test_a_typed_number_that_two_sides_have_is_not_guessed(school):
    school.type(ROW.format("59 × 59 × 24 mm"), "width", "59")

    assert width(school, ROW.format("70 × 60 × 24 mm"))[1] == "review"
