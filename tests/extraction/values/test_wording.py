import pytest

from shopcrawl.extraction.values import Converted, ValueType, convert, is_placeholder

COLOURS = (("černá", ("black",)), ("modrá", ()), ("tmavě modrá", ("navy",)))
CLASSES = (("A", ()), ("A+", ()), ("A++", ()))


@pytest.mark.parametrize("text", ["", " – ", "???", "Neuvedeno.", "N/A", "k.A.", "brak danych"])
def test_placeholders_are_no_value_of_any_type(text):
    assert is_placeholder(text)
    assert [convert(text, type, choices=COLOURS) for type in ValueType] == [None] * len(ValueType)


def test_text_is_kept():
    assert convert(" žádný\n kabel ", ValueType.TEXT) == Converted(value="žádný kabel")


@pytest.mark.parametrize(
    ("text", "value"),
    [("Ano, 2x", "yes"), ("ÁNO", "yes"), ("✔️", "yes"), ("Ne", "no"), ("✗", "no"), ("nicht vorhanden", "no")],
)
def test_yes_and_no(text, value):
    assert convert(text, ValueType.BOOLEAN) == Converted((int(value == "yes"),), value=value)


@pytest.mark.parametrize("text", ["Ano / Ne", "No Frost", "ano (volitelně)", "x"])
def test_doubtful_answers(text):
    assert convert(text, ValueType.BOOLEAN).doubt


def test_other_words_are_no_answer():
    assert convert("nerez", ValueType.BOOLEAN) is None


@pytest.mark.parametrize(
    ("text", "choices", "value"),
    [
        ("CERNA", COLOURS, "černá"),
        ("Matte black", COLOURS, "černá"),
        ("barva tmavě modrá", COLOURS, "tmavě modrá"),
        ("třída A++", CLASSES, "A++"),
    ],
)
def test_choices(text, choices, value):
    assert convert(text, ValueType.CHOICE, choices=choices) == Converted(value=value)


@pytest.mark.parametrize("text", ["černá, modrá", "černá/zlatá", "not black"])
def test_doubtful_choices(text):
    assert convert(text, ValueType.CHOICE, choices=COLOURS).doubt


@pytest.mark.parametrize("text", ["A+++", "praní a sušení", "B"])
def test_no_choice(text):
    assert convert(text, ValueType.CHOICE, choices=CLASSES) is None
