"""Each case teaches a value on one page and asks another page of the same shop."""

import pytest

from shopcrawl import Page, Parameter, learn_rule

WEIGHT = Parameter(name="Hmotnost", type="number", unit="g", synonyms=["Váha"])


def page(body, name="Zorvex Mini 20"):
    return Page(f'<html lang="cs"><title>{name}</title><h1>{name}</h1>{body}', "https://shop.example/p")


def table(*rows):
    cells = (
        f'<th colspan="2">{row}</th>' if isinstance(row, str) else "".join(f"<td>{c}</td>" for c in row) for row in rows
    )
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def answer(rule, other):
    """The best text with its status; None below the relevance of an answer."""
    best = next(iter(rule.apply(other if isinstance(other, Page) else page(other))), None)
    return (best.text, best.status) if best and best.relevance >= 0.5 else None


FORMS = {
    "table": "<table><tr><th>Barva<td>černá<tr><th>Hmotnost:<td>{}<tr><th>Wi-Fi<td>ano</table>",
    "nested": "<table><tr><td>Tělo<td><table><tr><td>Barva<td>černá<tr><td>Hmotnost<td>{}</table></table>",
    "two pairs a row": "<table><tr><td>Barva<td>černá<td>Hmotnost<td>{}<tr><td>A<td>b<td>C<td>d</table>",
    "labels on top": "<table><tr><th>Barva<th>Hmotnost<th>Wi-Fi<tr><td>černá<td>{}<td>ano</table>",
    "dl": "<dl><dt>Barva<dd>černá<dt>Hmotnost<dd>{}<dt>Wi-Fi<dd>ano</dl>",
    "grid": "<div><div><div>Barva</div><div>černá</div></div><div><div>Hmotnost</div><div>{}</div></div></div>",
    "flat grid": "<div><p class=k>Barva<p class=v>černá<p class=k>Hmotnost<p class=v>{}<p class=k>A<p class=v>b</div>",
    "spans": "<ul><li><span>Barva</span><span>černá</span><li><span>Hmotnost</span><span>{}</span></ul>",
    "list": "<ul><li>Barva: černá<li>Hmotnost: {}<li>Wi-Fi: ano</ul>",
    "bold labels": "<p><b>Barva:</b> černá <b>Hmotnost:</b> {} <b>Wi-Fi:</b> ano</p>",
    "broken lines": "<p>Barva: černá<br>Hmotnost: {}<br>Wi-Fi: ano</p>",
    "pairs on a line": "<p>Barva: černá, Hmotnost: {}, Wi-Fi: ano</p>",
    "tooltip": '<table><tr><th>Hmotnost <span class="tooltip">Bez baterie</span><td>{}<tr><th>A<td>b</table>',
    "bare list": '<ul class="features"><li>20 Mpx<li>{}<li>černá</ul>',
    "delimited": '<p class="short">6 Mpx * {} * 3x zoom * SD</p>',
    "prose": '<div class="story"><p>Brašna unese 5 kg. Tělo váží jen {} a měří 12 cm.</p></div>',
}


@pytest.mark.parametrize("parameter", [None, WEIGHT])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_with_no_label_given(form, parameter):
    rule = learn_rule(page(FORMS[form].format("1,2 kg")), "1,2 kg", parameter=parameter)

    assert answer(rule, FORMS[form].format("1 350 g")) == ("1 350 g", "accepted")


@pytest.mark.parametrize("form", [form for form in FORMS if form != "prose"])
def test_an_empty_place_takes_no_neighbours_value(form):
    rule = learn_rule(page(FORMS[form].format("plast")), "plast", "Hmotnost" if "Hmotnost" in FORMS[form] else None)

    assert answer(rule, FORMS[form].format("")) is None


@pytest.mark.parametrize(
    "other",
    [
        table(("Hmotnost balení", "2 kg"), ("Barva", "černá")),
        table(("<b>Hmotnost</b> balení", "2 kg"), ("Barva", "černá")),
        table(("Max. hmotnost", "120 kg"), ("Balení / Hmotnost", "2 kg"), ("Hmotnost (s obalem)", "2 kg")),
        table("Balení", ("Hmotnost", "2 kg")),
        table("Hmotnost", ("Balení", "2 kg"), ("Paleta", "200 kg")),
        table(("Hmotnost", "neuvedeno")),
        table(("Hmotnost", "lehká")),
        "<ul><li>Max. hmotnost: 120 kg<li><b>Hmotnost</b> balení: 2 kg</ul>",
        "<ul><li><a href='/f'>Hmotnost</a><li><a href='/g'>do 2 kg</a></ul>",
        "<section><h2>Související zboží</h2>" + table(("Hmotnost", "2 kg"), ("Barva", "tmavě modrá")) + "</section>",
        "<div>" + '<div><h3><a href="/x">Brašna</a></h3><p>Hmotnost: 2 kg</p></div>' * 2 + "</div>",
    ],
)
def test_another_thing_with_a_like_label_is_no_answer(other):
    rule = learn_rule(page(table(("Hmotnost", "1 kg"), ("Barva", "bílá"))), "1 kg")

    assert answer(rule, other) is None


def test_the_section_tells_two_rows_with_one_label_apart():
    def sections(*names_and_values):
        return table(*(row for name, value in names_and_values for row in (name, ("Rozlišení", value))))

    rule = learn_rule(page(sections(("Video", "HD"), ("Displej", "VGA"))), "VGA")

    assert answer(rule, sections(("Displej", "QHD"), ("Video", "4K"))) == ("QHD", "accepted")
    assert answer(rule, sections(("Video", "4K"))) is None
    assert answer(rule, sections(("Hledáček", "XGA"))) == ("XGA", "review")


def test_a_comparison_is_read_in_this_models_column():
    def comparison(*models):
        return table(("", *(name for name, _ in models)), ("Hmotnost", *(weight for _, weight in models)))

    models = [("Mini 2", "1 kg"), ("Mini 2 Pro", "2 kg"), ("Maxi", "3 kg")]
    rule = learn_rule(page(comparison(*models), "Zorvex Mini 2 Pro"), "2 kg")
    plain = learn_rule(page(table(("Hmotnost", "5 kg"))), "5 kg")

    assert answer(rule, page(comparison(*models), "Zorvex Mini 2")) == ("1 kg", "accepted")
    assert answer(rule, page(comparison(*models), "Zorvex Midi")) is None
    assert answer(plain, page(comparison(*models), "Zorvex Maxi")) == ("3 kg", "accepted")


def test_a_first_row_that_repeats_the_headline_makes_no_comparison():
    def pairs(weight):
        return table(("Barva", "černá", "Model", "Mini 20"), ("Hmotnost", weight, "Nosnost", "9 kg"))

    assert answer(learn_rule(page(table(("Hmotnost", "1 kg"))), "1 kg"), pairs("2 kg")) == ("2 kg", "accepted")


def test_two_values_under_the_label_wait_for_review():
    rule = learn_rule(page(table(("Hmotnost", "1 kg"))), "1 kg")

    assert answer(rule, table(("Hmotnost", "2 kg"), ("Hmotnost", "3 kg"))) == ("2 kg", "review")


def test_each_deviation_costs_relevance():
    rule = learn_rule(page(table(("Hmotnost", "1 kg"))), "1 kg")
    pages = [
        table(("Hmotnost", "2 kg")),
        table(("<b>Hmotnost</b>", "2 kg")),
        "<div><div><b>Hmotnost</b></div><div><p><span>2 kg</span></p></div></div>",
    ]

    relevances = [rule.apply(page(each))[0].relevance for each in pages]

    assert 1 == relevances[0] > relevances[1] > relevances[2] >= 0.9


@pytest.mark.parametrize(("example", "label"), [("1,2", "Hmotnost [kg]"), ("1,2 kg", "Hmotnost")])
@pytest.mark.parametrize(("row", "grams"), [(("Hmotnost (g)", "350"), 350), (("Hmotnost", "0,5 kg"), 500)])
def test_the_unit_is_read_on_each_page_anew(example, label, row, grams):
    rule = learn_rule(page(table((label, example))), example, parameter=WEIGHT)

    assert rule.apply(page(table(row)))[0].numbers == (grams,)


def test_an_example_without_its_unit_still_converts():
    rule = learn_rule(page(table(("Hmotnost", "1,2 kg"))), "1,2", parameter=WEIGHT)

    (found,) = rule.apply(page(table(("Hmotnost", "350 g"))))

    assert (found.text, found.numbers, found.status) == ("350", (350,), "accepted")


def test_prose_is_cut_by_unit_and_words_not_by_position():
    rule = learn_rule(page(FORMS["prose"].format("1,2 kg")), "1,2 kg")

    def story(text):
        return answer(rule, f'<div class="story"><p>{text}</p></div>')

    assert story("Váží pouhých 980 g, i když unese 3 kg.") == ("980 g", "accepted")
    assert story("Na váze ukáže 2 kg.") == ("2 kg", "review")
    assert story("Měří 12 cm. Celé balení váží 3 kg.") is None


def test_a_label_in_a_sentence_may_be_inflected_or_follow_its_value():
    before = learn_rule(page("<p>Stan má vodní sloupec 4 000 mm a délku 2 m.</p>"), "4 000 mm", "vodní sloupec")
    after = learn_rule(page("<p>Má 12x optický zoom a 4x digitální zoom.</p>"), "12x", "optický zoom")

    assert answer(before, "<p>Je 210 cm dlouhý, s vodním sloupcem až 3 000 mm.</p>") == ("3 000 mm", "accepted")
    assert answer(before, "<p>Je 210 cm dlouhý.</p>") is None
    assert answer(after, "<p>Nabízí 2x digitální zoom, 30x optický zoom.</p>") == ("30x", "accepted")


def test_words_in_a_delimited_line():
    rule = learn_rule(page('<p class="short">6 Mpx * 3x zoom * SD</p>'), "SD")

    assert answer(rule, '<p class="short">SD * 8 Mpx</p>') == ("SD", "accepted")
    assert answer(rule, '<p class="short">8 Mpx * CF</p>') == ("CF", "review")
    assert answer(rule, '<p class="short">8 Mpx * 5x zoom</p>') is None


def test_a_price_is_not_the_old_one_nor_a_related_products():
    def offer(inside, box="price"):
        related = '<div class="related"><span class="price">99 Kč</span></div>'
        return f'<div class="buy"><span class="{box}">{inside}</span><button>Do košíku</button></div>{related}'

    rule = learn_rule(page(offer("1&nbsp;299&nbsp;<i>Kč</i>")), "1299 Kč")

    assert answer(rule, offer("<del>990 Kč</del> 790 Kč")) == ("790 Kč", "accepted")
    assert answer(rule, offer("790 Kč", box="renamed")) == ("790 Kč", "review")
    assert answer(rule, offer("Prodej skončil")) is None


def test_a_name_is_the_headline_without_its_badges():
    rule = learn_rule(page(""), "Zorvex Mini 20")

    assert answer(rule, page("", "Jasnář Vlog")) == ("Jasnář Vlog", "accepted")
    assert answer(rule, Page("<h1>Jasnář Vlog <span>Novinka</span></h1>", "")) == ("Jasnář Vlog", "review")


def test_the_parameters_name_picks_among_occurrences():
    def sizes(height, width):
        return page(table(("Výška", height), ("Šířka", width)))

    rule = learn_rule(sizes("10 cm", "10 cm"), "10 cm", parameter=Parameter(name="Šířka", type="number", unit="mm"))
    unsure = learn_rule(sizes("10 cm", "10 cm"), "10 cm")

    assert answer(rule, sizes("5 cm", "7 cm")) == ("7 cm", "accepted")
    assert answer(unsure, sizes("5 cm", "7 cm"))[1] == "review"


@pytest.mark.parametrize(
    ("value", "label", "message"),
    [
        ("1,3 kg", None, "nearest texts are '1,2 kg'"),
        ("2 kg", None, "not on the page"),
        ("černá", None, "no value of this parameter"),
        ("1,2 kg", "Nosnost", "beside the label 'Nosnost'"),
        (" ", None, "characters long"),
    ],
)
def test_what_cannot_be_learned_says_why(value, label, message):
    with pytest.raises(ValueError, match=message):
        learn_rule(page(table(("Hmotnost", "1,2 kg"), ("Barva", "černá"))), value, label, parameter=WEIGHT)
