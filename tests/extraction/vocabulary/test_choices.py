import pytest

from shopcrawl import Parameter

COLORS = ["černá", "bílá", "šedá"]


def read(choices, text):
    found = Parameter(type="choice", choices=choices).convert(text, None)
    return found and ("doubt" if found.doubt else found.value)


@pytest.mark.parametrize(
    ("choices", "text", "expected"),
    [
        (["matný", "lesklý"], "entspiegelt", "matný"),
        (["matný", "lesklý"], "nicht spiegelnd", "matný"),
        (["matný", "lesklý"], "błyszcząca", "lesklý"),
        (COLORS, "Weißes Gehäuse", "bílá"),
        (COLORS, "anthrazit", "šedá"),
        ([*COLORS, "antracitová"], "anthrazit", "antracitová"),
        (["antracitová", "bílá"], "grau", None),
        (COLORS, "rot", None),
        (COLORS, "schwarz rot", "doubt"),
        (["kov", "plast"], "Edelstahl", "kov"),
        (["kůže", "textil"], "faux leather", None),
        (["suché", "sladké"], "off-dry", None),
        ({"černá": ["anthrazit"], "šedá": []}, "anthrazit", "černá"),
        (["matný", "antireflexní", "lesklý"], "entspiegelt", None),
    ],
)
def test_a_choice_is_read_in_other_languages_and_the_catalogs_spellings_win(choices, text, expected):
    assert read(choices, text) == expected
