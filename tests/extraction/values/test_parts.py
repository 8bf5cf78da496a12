import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shopcrawl.extraction.values.parts import entries_of, parts_of


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("6 ms", {"6 ms": ""}),
        ("5 ms (schnell), 8 ms (normal)", {"5 ms": "schnell", "8 ms": "normal"}),
        ("1920 x 1080 bei 75 Hz", {"1920 x 1080": "", "75 Hz": "bei"}),
        ("1100:1 / 80000000:1 (dynamisch)", {"1100:1": "", "80000000:1": "dynamisch"}),
        ("61 x 24 x 43 cm - s podstavcem", {"61 x 24 x 43 cm": "podstavcem", "s podstavcem": ""}),
        ("5,2 kg (s podstavcem) 3,9 kg (bez něj)", {"5,2 kg": "podstavcem", "3,9 kg": "bez nej"}),
        ("matný, USB 3.2, 2x HDMI", {"matný": "", "USB 3.2": "", "2x HDMI": ""}),
        ("Barva: černá; Počet dveří: 2", {"černá": "barva", "2": "pocet dveri"}),
        *(
            (
                f"Mit Sockel - Breite: 56 cm - Gewicht: 6.9 kg{mark}Ohne Sockel - Gewicht: 4 kg",
                {"56 cm": "mit sockel breite", "6.9 kg": "mit sockel gewicht", "4 kg": "ohne sockel gewicht"},
            )
            for mark in (" ¦ ", "; ", " ")
        ),
    ],
)
def test_a_value_is_cut_into_parts_with_their_words(text, parts):
    assert {part.text: " ".join(part.words) for part in parts_of(text)} == parts


def test_marks_in_brackets_and_numbers_part_no_entries():
    assert entries_of("USB (A, C), 1,5 m,HDMI 2.0,2x DP") == ["USB (A, C)", "1,5 m", "HDMI 2.0", "2x DP"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([*"():,;x", " - ", " ", "5", "1,5", " kg", "Mit", "a"]), max_size=14).map("".join))
def test_every_part_is_printed_in_the_text(text):
    assert all(part.text in text for part in parts_of(text))
