"""The `page` fixture: each test runs once in each engine, and one browser serves all of its tests.

`--engine NAME` picks engines. `PLAYGROUND` names the page under test, and `MINHP` the command.
"""

import os
import shutil

import pytest
from browser import PATIENCE, Page
from command import ROOT
from engines import ENGINES, NotInstalled

PLAYGROUND = ROOT / os.environ.get("PLAYGROUND", "target/playground/index.html")


def pytest_addoption(parser):
    parser.addoption(
        "--engine", action="append", choices=list(ENGINES), help="default: all"
    )


def pytest_generate_tests(metafunc):
    if "engine" in metafunc.fixturenames:
        names = metafunc.config.getoption("engine") or list(ENGINES)
        metafunc.parametrize("engine", names, indirect=True, scope="session")


def pytest_collection_modifyitems(items):
    """Leaves out the runs that `@pytest.mark.only_in(NAME, ...)` rules out."""

    def can_run(item):
        mark = item.get_closest_marker("only_in")
        return not mark or item.callspec.params["engine"] in mark.args

    items[:] = filter(can_run, items)


@pytest.fixture(scope="session")
def engine(request, tmp_path_factory):
    engine = ENGINES[request.param](tmp_path_factory.mktemp(request.param))
    with engine.cleanup:
        try:
            engine.start(PATIENCE)
        except NotInstalled as lack:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(lack))
        yield engine


@pytest.fixture
def page(engine, tmp_path):
    """An empty tab with nothing in storage. An uncaught error of the page fails the test."""
    # Firefox keeps storage for each file, so a copy starts with none.
    playground = shutil.copyfile(PLAYGROUND, tmp_path / "playground.html")
    page = Page(engine, playground, tmp_path)
    yield page
    try:
        complaints = page.complaints()
        start_afresh(page)
    except Exception:
        # A browser that has crashed or hangs must fail only this test.
        engine.start(PATIENCE)
        raise
    assert not complaints


def start_afresh(page: Page):
    """Closes all tabs for a new one, and clears the storage that the other engines' files share."""
    driver = page.driver
    used = driver.window_handles
    driver.switch_to.window(used[0])
    page.new_tab()
    fresh = driver.current_window_handle
    for tab in used:
        driver.switch_to.window(tab)
        driver.close()
    driver.switch_to.window(fresh)
    empty = page.folder / "empty.html"
    empty.write_text("<!doctype html>")
    driver.get(empty.as_uri())
    driver.execute_script("localStorage.clear()")
    page.complaints()
