import pytest

from shopcrawl.base.errors import FileError
from shopcrawl.base.files.documents import edit_yaml, load_yaml
from shopcrawl.base.translation import translate
from shopcrawl.extraction.sites.file import SiteFile

START = "start_urls: https://shop.example/\n"


@pytest.mark.parametrize(
    ("text", "english", "czech"),
    [
        ("skip: a", "start_urls: this key is required", "start_urls: tento klíč je povinný"),
        ("start_urls: []", "should have at least 1 item", "start_urls: má mít aspoň 1 položku"),
        (START + "folow: a", "unknown key; did you mean 'follow'?", "neznámý klíč; nemyslíte „follow“?"),
        (START + "pace: 2", "pace: expected keys with values", "pace: mají tu být klíče s hodnotami"),
        (START + "pace: {delay: -1}", "should be greater than or equal to 0", "pace.delay: má být nejméně 0"),
        (START + "pace: {delay: 9999}", "should be less than or equal to 3600", "má být nejvýš 3600"),
        (START + "pace: {delay: x}", "should be a valid number, unable to parse", "má to být číslo"),
        (START + "pace: {concurrency: 1.5}", "should be a valid integer", "má to být celé číslo"),
        (START + "render: možná", "should be a valid boolean", "má to být true, nebo false"),
        (START + "mirror: [a]", "should be a valid string", "mirror: má to být text"),
        (START + "rules: a", "should be a valid dictionary", "rules: mají tu být klíče s hodnotami"),
        (START + "rules: {a: {label: A, cut: x}}", "'address' or 'caption'", "'address' nebo 'caption'"),
        (START + "rules: {a: {css: 'p['}}", "css: 'p[' is not a valid selector", "„p[“ není platný selektor"),
        (START + "skip: (", "missing ), unterminated", "„(“ není platný regulární výraz"),
        (START + "schedule: 99 * * * *", "bad minute in", "pro 2:30 každou noc"),
        (START + "pace:\n\tdelay: 1", "3: not valid YAML: a tab", "odsazujte mezerami"),
        (START + START, 'found duplicate key "start_urls"', "stejný klíč je tu podruhé"),
        (START + "skip: [a", "not valid YAML: expected ','", "uvozovky a závorky"),
    ],
)
def test_a_fault_is_told_in_both_languages(tmp_path, text, english, czech):
    (path := tmp_path / "site.yaml").write_text(text, "utf-8")

    with pytest.raises(FileError) as caught:
        load_yaml(path, SiteFile.model_validate)

    assert english in str(caught.value)
    assert translate(caught.value.message, "cs").endswith(czech)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_as_editors_save_it_can_be_changed(tmp_path, encoding, line_end):
    text = START + "# Příslušenství\nskip:\n  - /brašny/\n"
    (path := tmp_path / "site.yaml").write_bytes(text.replace("\n", line_end).encode(encoding))

    with edit_yaml(path, SiteFile.model_validate, anchored=True) as document:
        document["language"] = "cs"

    assert path.read_text("utf-8") == text + "language: cs\n"
