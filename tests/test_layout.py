"""What the layers contract in pyproject.toml cannot say."""

import sys
import tomllib
from importlib.metadata import packages_distributions

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.operating import CHECKOUT


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("shopcrawl", include_external_packages=True, cache_dir=None)


def test_no_two_files_import_each_other(graph):
    imports = {(module, other) for module in graph.modules for other in graph.find_modules_directly_imported_by(module)}
    assert [pair for pair in imports if pair[::-1] in imports] == []


def test_every_imported_package_is_declared(graph):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [each for name, group in project["optional-dependencies"].items() if name != "dev" for each in group]
    declared = {canonicalize_name(Requirement(each).name) for each in project["dependencies"] + extras}
    # Python 3.14 has `compression`, which earlier versions get from backports.zstd.
    imported = {module.partition(".")[0] for module in graph.modules} - sys.stdlib_module_names - {"compression"}
    providers = {name: set(map(canonicalize_name, each)) for name, each in packages_distributions().items()}
    undeclared = {name for name in imported - {"shopcrawl"} if not declared & providers.get(name, set())}
    assert not undeclared
