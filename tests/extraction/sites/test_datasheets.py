import pytest

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.sites.datasheets import datasheet_links
from shopcrawl.extraction.sites.local import LocalFiles, local_name


def followed(links, name="Konvice Alfa 2"):
    page = Page(f"<title>{name}</title><h1>{name}</h1><div>{links}</div>", "https://shop.example/p/1")
    return [url.removeprefix("https://shop.example") for url in datasheet_links(page)]


@pytest.mark.parametrize(
    "link",
    [
        '<a href="/a.pdf">Technický list</a>',
        '<a href="/a.PDF#page=2">Stáhnout</a>',
        '<a href="/manuals/a.pdf">Produktdatenblatt</a>',
        '<a href="/get?file=a.pdf&amp;v=2"><img alt="PDF"></a>',
        '<a href="/download/17">Karta katalogowa</a>',
        '<a href="https://cdn.example/17" title="Data sheet"></a>',
        '<p>Technický list <a href="/navody/a.pdf">PDF</a></p>',
    ],
)
def test_a_datasheet_is_followed(link):
    assert len(followed(link)) == 1


@pytest.mark.parametrize(
    "link",
    [
        '<a href="/a.pdf">Návod k obsluze</a>',
        '<a href="/a.pdf">Obchodní podmínky</a>',
        '<a href="/a.pdf">Safety Data Sheet</a>',
        '<a href="/a.pdf">Sicherheitsdatenblatt</a>',
        '<a href="/a.pdf">Bedienungsanleitung</a>',
        '<a href="/a.pdf">Karta charakterystyki</a>',
        '<a href="/a.pdf">Karta bezpečnostných údajov</a>',
        '<a href="/A2_UserManual_v2.pdf">Stáhnout</a>',
        '<a href="/n%C3%A1vody/a.pdf">PDF</a>',
        '<table><tr><td>Návod</td><td><a href="/a.pdf">Stáhnout</a></td></tr></table>',
        '<p><a href="/a.pdf"><img></a></p><a href="/b">b</a><p><a href="/a.pdf">Manuál</a></p>',
        '<a href="/datasheet.zip">Datasheet</a>',
        '<a href="#soubory">Technické listy</a>',
        '<a href="mailto:a@shop.example?subject=a.pdf">Datasheet</a>',
    ],
)
def test_other_files_are_not(link):
    assert followed(link) == []


def test_a_neighbours_caption_and_the_products_own_name_say_nothing():
    links = '<a href="/1.pdf">Návod</a> <a href="/2.pdf">PDF</a> <a href="/3.pdf">Manual Grinder 5 datasheet</a>'

    assert followed(links, "Manual Grinder 5") == ["/3.pdf", "/2.pdf"]


def test_a_source_of_files_reaches_only_its_own_pdfs(tmp_path):
    folder = tmp_path / "Technické listy"
    (folder / "řada A").mkdir(parents=True)
    for path in (folder / "řada A" / "č. 1 #2 100%.PDF", folder / "._a.pdf", folder / "a.txt", tmp_path / "b.pdf"):
        path.write_bytes(b"x")
    files, single = LocalFiles(local_name(folder), folder), LocalFiles("b.local", tmp_path / "b.pdf")

    [url] = files.urls()

    assert url.startswith("https://technicke-listy.local/")
    assert files.read(url) == b"x"
    others = ("../b.pdf", "%2E%2E/b.pdf", "a.txt", "._a.pdf", "%00.pdf", f"{tmp_path}/b.pdf")
    assert [files.path_of(f"https://technicke-listy.local/{each}") for each in others] == [None] * 6
    assert single.urls() == ["https://b.local/b.pdf"]
    assert single.path_of(url) is None
    with pytest.raises(InputError, match="there is no PDF at"):
        LocalFiles("c.local", tmp_path / "c").urls()
