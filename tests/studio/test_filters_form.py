import pytest

from tests.studio.forms import Form, text_of

WEIGHT = "/catalog/parameter?key=weight"


def test_the_form_sets_and_clears_how_a_parameter_goes_out(studio, operator):
    manager, before = studio.client("manager"), operator.read("data/catalog.yaml")
    Form(manager, WEIGHT).send(filter="no", printed_unit="kg", decimals="0", name_heureka="Váha výrobku")
    weight = studio.workspace.catalog.parameters(None)["weight"]
    assert (weight.filter, weight.printed_unit, weight.decimals) == (False, "kg", 0)
    assert weight.names == (("heureka", "Váha výrobku"),)
    assert "number, g filter" in text_of(Form(manager, WEIGHT).send(filter="yes"))
    Form(manager, WEIGHT).send(filter="", printed_unit="", decimals="", name_heureka="")
    assert operator.read("data/catalog.yaml") == before


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"printed_unit": "cm"}, "does not measure the same"),
        ({"decimals": "1,5"}, "whole number"),
        ({"name_shoptet": "rozlišení"}, "names another parameter too"),
    ],
)
def test_the_form_refuses_what_could_not_be_printed(studio, fields, refusal):
    assert refusal in text_of(Form(studio.client("manager"), WEIGHT).send(**fields))
