"""A value is clicked in a sentence, and the rule meets the site's other sentences."""

import pytest

DOSE = "<p>Jedna kapsle obsahuje <strong>200 mg elementárního hořčíku</strong> v dobře vstřebatelné formě.</p>"
SEALED = "<p>Tělo z hliníku splňuje krytí IP67 a vydrží i prudký déšť.</p>"
BAGGED = "<p>I s kompresním obalem váží 1,45 kg. Padne postavám do 190 cm.</p>"


@pytest.mark.parametrize("key", ["magnesium", "dose", "dose_text"])
def test_an_amount_is_known_by_what_it_is_of(school, key):
    assert school.click(DOSE, key, "200").text == "200 mg"

    for sentence, text in [
        ("Tableta obsahuje <b>150 mg elementárního hořčíku</b>.", "150 mg"),
        ("V denní dávce je 375 mg hořčíku a 2 mg vitaminu B6.", "375 mg"),
        ("Obsahuje 1000 mg citrátu hořčíku, z toho 160 mg elementárního hořčíku.", "160 mg"),
    ]:
        assert school.gives(f"<p>{sentence}</p>", key) == (text, "accepted")
    for sentence in ["Kapsle obsahuje <strong>25 mg elementárního zinku</strong>.", "Obsahuje 500 mg vitaminu C."]:
        assert school.gives(f"<p>{sentence}</p>", key) is None
    for sentence in ["Dodá 900 mg citrátu hořčíku.", "Obsahuje 900 mg.", "Doporučená dávka je 375 mg hořčíku."]:
        assert school.gives(f"<p>{sentence}</p>", key)[1] == "review"


def test_a_label_before_the_sentence_does_not_vouch_for_another_substance(school):
    school.click("<p>Složení: kapsle obsahuje 80 mg vitaminu C a šípek</p>", "dose", "80")

    assert school.gives("<p>Složení: tableta obsahuje 90 mg vitaminu C</p>", "dose") == ("90 mg", "accepted")
    assert school.gives("<p>Složení: tableta obsahuje 12 mg vitaminu E</p>", "dose") is None


def test_a_typed_phrase_is_cut_down_to_its_amount(school):
    assert school.type(DOSE, "dose", "200 mg elementárního hořčíku").text == "200 mg"


def test_a_rule_that_knows_only_one_phrase_is_not_sure(school):
    found = school.type(DOSE, "dose_text", "200 mg elementárního hořčíku")

    assert found.status == "review"


@pytest.mark.parametrize("taught", [SEALED, SEALED.replace("IP67", "<b>IP67</b>")])
def test_a_code_is_known_by_its_shape_and_its_neighbour(school, taught):
    found = school.click(taught, "sealing", "P67")

    assert (found.text, found.status) == ("IP67", "accepted")
    assert school.gives("<p><b>Novinka</b> je díky IPX4, takže snese mrholení.</p>", "sealing") == ("IPX4", "accepted")
    assert school.gives("<p>Je to <b>lehká</b> čelovka na běhání.</p>", "sealing") is None
    for sentence in ["Svítilna nemá krytí IP68.", "Přibalené pouzdro splňuje krytí IP68."]:
        assert school.gives(f"<p>{sentence}</p>", "sealing")[1] == "review"


def test_a_weight_with_its_bag_can_be_taught_and_the_bags_own_is_still_refused(school):
    assert school.click(BAGGED, "weight", "1,45").status == "accepted"

    assert school.gives("<p>S obalem váží 980 g.</p>", "weight") == ("980 g", "accepted")
    assert school.gives("<p>Váží jen 870 g.</p>", "weight") == ("870 g", "accepted")
    assert school.gives("<p>Kompresní obal váží 90 g.</p>", "weight") is None


def test_a_sentence_that_told_the_same_stands_in_for_a_missing_row(school):
    school.type("<table><tr><th>Hořčík v kapsli<td>200 mg</table>" + DOSE, "dose", "200 mg")

    assert school.gives("<p>Tableta obsahuje 150 mg hořčíku.</p>", "dose") == ("150 mg", "review")
    assert school.gives("<p>Tableta obsahuje 15 mg zinku.</p>", "dose") is None


def test_bold_words_in_a_sentence_do_not_teach_any_bold_words(school):
    school.click("<p>Tělo je nalakováno <b>světle modře</b> a vydrží déšť.</p>", "colour", "modře")

    assert school.gives("<p>Je nalakováno <b>bíle</b> a je lehké.</p>", "colour")[0] == "bíle"
    assert school.gives("<p>Je to <b>novinka</b> roku.</p>", "colour") is None


@pytest.mark.parametrize(
    ("key", "sentence", "status"),
    [
        ("magnesium", "Hodí se k němu náš chelát, který obsahuje 300 mg elementárního hořčíku.", "review"),
        ("magnesium", "Večer berte Klid Forte, který obsahuje 300 mg elementárního hořčíku.", "review"),
        ("magnesium", "Představujeme Vír, který obsahuje 300 mg elementárního hořčíku.", "accepted"),
        ("magnesium", "Stačí jedna kapsle, která obsahuje 300 mg elementárního hořčíku.", "accepted"),
        ("magnesium", "Obsahuje 300 mg elementárního hořčíku na rozdíl od jiných.", "accepted"),
        ("sealing", "Vodu nesnese, na rozdíl od modelu Sova 300 s krytím IP68.", "review"),
        ("sealing", "Přibalený vak s krytím IPX8 ji ochrání.", "review"),
        ("sealing", "Tělo s krytím IP 65 odolá prachu.", "accepted"),
        ("weight", "Přiložená krosna váží 300 g.", "review"),
        ("weight", "S přiloženou krosnou váží 300 g.", "accepted"),
    ],
)
def test_a_sentence_about_another_product_or_an_enclosed_thing_waits(school, key, sentence, status):
    taught, under = {"magnesium": (DOSE, "200"), "sealing": (SEALED, "P67"), "weight": (BAGGED, "1,45")}[key]
    school.click(taught, key, under)

    assert school.gives(f"<p>{sentence}</p>", key)[1] == status
