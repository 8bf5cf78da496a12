"""The package as a user gets it: in a new environment, away from the checkout, with no extras.

`make test-install` runs these. They download the dependencies, so `make test` leaves them out.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from zipfile import ZipFile

import httpx2
import pytest

from shopcrawl.studio.screens import menu
from tests.operating import CHECKOUT, Operator, product
from tests.studio.serving import served, set_up

SCREENS = [*(each.path[1:] for each in menu(is_manager=True)), "start", "account", "api/docs", "api/example"]
# With PYTHONPATH, the checkout would stand in for whatever the package lacks.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_of(checkout):
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=checkout)
    return [name for name in listed.split("\0") if (checkout / name).is_file()]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout with its uncommitted changes."""
    folder = tmp_path_factory.mktemp("repository")
    for name in files_of(CHECKOUT):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Copy", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, cwd=folder)
    return next(folder.glob("shopcrawl-*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def programs(request, repository, wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("new environment")
    source = wheel if request.param == "wheel" else f"git+{repository.as_uri()}"
    run(sys.executable, "-m", "venv", ".", cwd=folder)
    run(folder / "bin" / "pip", "install", "--constraint", repository / "constraints.txt", source, cwd=folder)
    return folder / "bin"


@pytest.fixture
def user(programs, tmp_path):
    user = Operator(tmp_path, programs)
    user.env.pop("PYTHONPATH", None)
    return user


def enter_new_workspace(user):
    user.shopcrawl("init", "můj obchod")
    user.root /= "můj obchod"


def test_the_wheel_holds_the_package_and_the_samples_and_nothing_else(repository, wheel):
    names = files_of(repository)
    package = {name for name in names if name.startswith("shopcrawl/")}
    samples = {f"shopcrawl/samples/{name}" for name in names if name.startswith(("data/", "rules/"))}
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == package | samples


def test_a_first_shop_from_init_to_values(user, shop):
    shop.stock({f"/p{kg}": product(f"Výrobek {kg}", Tíha=f"{kg},5 kg") for kg in (1, 2)})
    enter_new_workspace(user)

    user.shopcrawl("add-site", shop.url)
    user.shopcrawl("learn", f"{shop.url}/p1", "weight=1,5 kg")
    user.crawl()

    assert user.numbers() == {"/p1": 1500, "/p2": 2500}


def test_the_demo_makes_its_own_workspace_and_the_studio_shows_it(user):
    assert "150 Nm" in user.shopcrawl("demo").stdout
    assert [path.name for path in user.root.iterdir()] == ["demo"]
    user.root /= "demo"
    user.crawl(domain="foto.example")

    with served(user) as (link, home), httpx2.Client(trust_env=False, timeout=60, follow_redirects=True) as visitor:
        set_up(visitor, link).raise_for_status()
        pages = {screen: visitor.get(home + screen).raise_for_status().text for screen in SCREENS}
        files = set(re.findall(r'"/(static/[^"]+)"', "".join(pages.values())))
        for path in (*files, "api/widget.js"):
            visitor.get(home + path).raise_for_status()
    assert "Zorvex" in pages["products"]
    assert files


@pytest.mark.parametrize("programs", ["git"], indirect=True)
def test_a_missing_extra_gives_a_command_that_installs_it(user, shop):
    """It adds the extras to the environment, so it comes last."""
    enter_new_workspace(user)
    user.site(shop, "render: true\n")
    user.env["SHOPCRAWL_CHROMIUM"] = "no-browser"
    host = shop.url.removeprefix("http://")
    # Each fault that follows is one that shows only once the extra is there.
    for extra, command, database, next_fault in (
        ("render", "scrapy crawl 127.0.0.1", "", "no-browser, which is no program"),
        ("postgresql", "shopcrawl values", f"postgresql://{host}/shop?no_option=1", "invalid connection option"),
        ("mariadb", "shopcrawl studio --port 0", f"mariadb://{host}/shop?connect_timeout=x", "has a bad option"),
        ("cluster", "shopcrawl worker", "", "set SHOPCRAWL_BROKER_URL"),
    ):
        user.env["SHOPCRAWL_DATABASE_URL"] = database
        remedy = re.search("; run: (.+)", user.run(*command.split(), status=1).stderr)[1]
        assert remedy.endswith(f"install 'shopcrawl[{extra}]'")
        run("sh", "-c", f"{remedy} --constraint {shlex.quote(str(CHECKOUT / 'constraints.txt'))}", cwd=user.root)
        assert next_fault in user.run(*command.split(), status=1).stderr
