"""The examples, and the types that a checker sees."""

import doctest
import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import minhp
import pytest


def assert_examples_hold(text, name, names):
    examples = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(
    "owner",
    [
        minhp,
        minhp.min_health,
        minhp.route,
        minhp.table,
        minhp.check,
        minhp.explain,
        minhp.read,
        minhp.parse,
    ],
)
def test_docstrings(owner):
    assert_examples_hold(inspect.getdoc(owner), owner.__name__, dict(vars(minhp)))


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_pages(name, tmp_path, monkeypatch):
    page = Path(name).read_text(encoding="utf-8")
    shutil.copytree("examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    assert_examples_hold(re.sub(r"(?m)^```.*", "", page), name, {})


def assert_mypy_passes(folder, *args):
    command = [sys.executable, "-m", *args]
    ran = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_the_stub_matches_the_native_module(tmp_path):
    assert_mypy_passes(tmp_path, "mypy.stubtest", "minhp._native")


def test_the_types_that_users_see(tmp_path):
    program = """
import minhp
import numpy as np
from numpy.typing import NDArray
from typing_extensions import assert_type

assert_type(minhp.min_health([1, 2]), int)
assert_type(minhp.min_health([np.arange(3)]), int)
assert_type(minhp.route(((1, 2), (3, 4))).cells, list[tuple[int, int]])
assert_type(minhp.table(minhp.read("file")[0]), list[list[int]])
assert_type(minhp.table(minhp.read("file", as_arrays=True)[0]), NDArray[np.int64])
assert_type(minhp.min_health([[1, 2]], floor=0), int)
assert_type(minhp.min_health([[1, "#"]], wall="#"), "int | None")
assert_type(minhp.route(np.zeros(3), wall=np.ma.masked), "minhp.Route | None")
assert_type(minhp.table([[1, 2]], cap=5), "list[list[int | None]]")
assert_type(minhp.read(open("file"), header=True), list[list[list[int]]])
assert_type(minhp.read(open("file", "rb"), index=None), list[list[list[int]]])
assert_type(minhp.parse("1", as_arrays=True), list[NDArray[np.int32]])
assert_type(minhp.explain(minhp.parse("#", wall="#")[0], wall="#"), minhp.Explanation)
minhp.explain([1], show="table")  # type: ignore[arg-type]
minhp.min_health("file")  # type: ignore[arg-type]
minhp.read("file", format="csv")  # type: ignore[call-overload]
"""
    assert_mypy_passes(tmp_path, "mypy", "--strict", "-c", program)
