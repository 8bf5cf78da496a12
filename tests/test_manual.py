"""The README and docs/ name only commands, options and pages that exist, and their examples run."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook
from typer.main import get_command

from shopcrawl.cli import app
from tests.operating import CHECKOUT, Operator

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
COMMANDS = get_command(app).commands
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def calls(page):
    """Each `shopcrawl` command in a page's code, with its options."""
    text = page.read_text("utf-8")
    code = [block for _, block in FENCE.findall(text)] + re.findall(r"`([^`]+)`", FENCE.sub("", text))
    for name, rest in re.findall(r"(?<![\w-])(?<!from )shopcrawl ([a-z][a-z-]*)([^#|;\n]*)", "\n".join(code)):
        yield name, re.findall(r"(?<!\S)\[?(--[a-z-]+)", rest)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_commands_and_options_exist(page):
    for name, options in calls(page):
        assert name in COMMANDS
        known = {option for each in COMMANDS[name].params for option in (*each.opts, *each.secondary_opts)}
        assert set(options) <= known | {"--help"}, name


def test_every_command_is_in_the_manual():
    assert {name for page in PAGES for name, _ in calls(page)} == set(COMMANDS)


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")

    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in page.read_text("utf-8")], ids=str)
def test_python_examples_give_what_they_show(page):
    examples = "\n".join(block for _, block in FENCE.findall(page.read_text("utf-8")))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)

    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.slow
def test_the_walk_through_runs(tmp_path):
    [script] = [block for _, block in FENCE.findall(PAGES[0].read_text("utf-8")) if "shopcrawl init" in block]
    shutil.copytree(CHECKOUT / "data" / "tool-shop" / "pages", tmp_path / "myshop" / "sample")
    shutil.copy(CHECKOUT / "data" / "tool-shop" / "products.csv", tmp_path)
    # The sample stands in for the real shop.
    script = re.sub(r"(shopcrawl add-site .*)", r"\1\necho 'mirror: sample' >> rules/werkzeug.example.yaml", script)
    operator = Operator(tmp_path / "myshop")
    environment = operator.env | {"PATH": f"{Path(sys.executable).parent}:{operator.env['PATH']}"}

    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    header, *rows = load_workbook(operator.root / "products.xlsx").active.values
    assert len(rows) == 9
    assert dict(zip(header, rows[-1], strict=True)).items() >= {"code": "V-9", "Barva": "černá"}.items()
    assert "Krouticí moment" in " ".join(header)
    assert "filteringProperty:Krouticí moment" in (operator.root / "shoptet.csv").read_text("utf-8")
