import pytest

from shopcrawl.base.errors import FileError
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.teaching.answers import read_answers

CATALOG = Catalog({"parameters": {"weight": {"name": "Hmotnost"}, "width": {"name": "Šířka"}}})
A, B = "https://shop.example/a", "https://shop.example/b"


@pytest.fixture
def read(tmp_path):
    def write_and_read(text, encoding="utf-8"):
        (tmp_path / "x.csv").write_bytes(text.encode(encoding))
        return [(each.url, each.parameter, each.value) for each in read_answers(tmp_path / "x.csv", CATALOG)]

    return write_and_read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize(
    "text",
    [
        f'url,parameter,value\n{A},weight,"1,2 kg"\n{A},width,3"\n{B},width,-\n',
        f'url,weight,width\n{A},"1,2 kg",3"\n{B},,-',
        f'url;weight;width\n{A};1,2 kg;3"\n{B};;—',
        f'Vzorové hodnoty, září;;\r\n;;\r\nAdresa;HMOTNOST;Šířka;\r\n{A};1,2\u00a0kg;"3"""\r\n;;\r\n {B} ;;–\r\n',
        f'Hodnota\tParametr\tURL\n1,2 kg\thmotnost\t{A}\n3"\tsirka\t{A}\n-\twidth\tshop.example/b\n',
    ],
)
def test_a_file_as_people_save_it(read, text, encoding):
    assert read(text, encoding) == [(A, "weight", "1,2 kg"), (A, "width", '3"'), (B, "width", None)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"url,weight\n{A},1,2 kg", 2, "in quotes"),
        (f"url,wieght\n\n{A},1 kg", 3, "did you mean 'weight'"),
        (f"url,weight\n{A},1 kg\n{A},2 kg", 3, "line 2 gives"),
        ("url,weight\n,1 kg", 2, "not a web address"),
        (f'url,weight\n{A},"1 kg\n{B},2 kg\n', 3, "quote"),
        (f"{A},1 kg", None, "no header"),
        (f"url,parameter\n{A},weight", 2, "go together"),
        ("url,weight\n", None, "no values"),
    ],
)
def test_a_fault_is_named_with_its_line(read, text, line, cause):
    with pytest.raises(FileError, match=cause) as caught:
        read(text)
    assert caught.value.line == line


def test_one_czech_word_among_english_ones_keeps_its_letters(read):
    name = "Compact 14 Megapixel Digital Camera with 8x Optical Zoom, 2.7 LCD, Black"
    rows = "".join(f"{A}{number};{name};$139.99;Zorvex\n" for number in range(40))

    assert read(f"URL;Název;Cena;Značka\n{rows}")[0] == (f"{A}0", "name", name)
