from shopcrawl.base.memory import remembered


def counting():
    asked = []
    return asked, remembered(lambda text: asked.append(text) or text.upper())


def test_a_short_text_is_worked_out_once():
    asked, upper = counting()

    assert [upper("a"), upper("b"), upper("a")] == ["A", "B", "A"]
    assert asked == ["a", "b"]


def test_neither_long_texts_nor_many_fill_the_memory():
    _, upper = counting()

    assert upper("x" * 10_000) == "X" * 10_000
    assert not upper.__self__
    assert [upper(f"n{number}") for number in range(10_000)] == [f"N{number}" for number in range(10_000)]
    assert len(upper.__self__) < 5_000
