"""`explain`: the same as the command's, and at home in a notebook."""

import math
import re
import subprocess
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import minhp
import nbclient
import nbformat
import numpy as np
import pytest
from support import python, unix_only

ROWS = [[1, -3, 4], [-6, -7, 2], [15, 20, -4]]


def command(*args: str) -> str:
    line = [sys.executable, "-m", "minhp", "explain", *args]
    return subprocess.run(
        line, capture_output=True, encoding="utf-8", check=True
    ).stdout


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, ""),
        ({"show": "needs", "floor": 0}, "--show needs --floor 0"),
        ({"show": "blank"}, "--show blank"),
        ({"hp": 2}, "--hp 2"),
        ({"moves": "DDRR"}, "--try DDRR"),
        ({"wall": -3, "cap": 9}, "--wall -3 --cap 9"),
        ({"wall": -4}, "--wall -4"),
    ],
)
def test_text_and_pictures_are_the_commands(
    keywords: Any, flags: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "60")
    Path("level").write_text(str(ROWS))
    explanation = minhp.explain(ROWS, title="level", **keywords)
    assert f"{explanation}\n" == command("level", *flags.split())
    for kind in ["svg"] if keywords else ["svg", "PNG", "html"]:
        command("level", "-o", f"theirs.{kind}", *flags.split())
        explanation.save(f"ours.{kind}")
        assert Path(f"ours.{kind}").read_bytes() == Path(f"theirs.{kind}").read_bytes()


def test_every_kind_of_wall_is_drawn_alike() -> None:
    holed = np.array([[0, math.nan], [-9, 0]])
    explanations = [
        minhp.explain([[0, 77], [-9, 0]], wall=77),
        minhp.explain([[0, "x"], [-9, 0]], wall="x"),
        minhp.explain(holed, wall=math.nan),
        minhp.explain(np.ma.masked_invalid(holed), wall=np.ma.masked),
    ]
    assert len({(str(each), each._repr_svg_()) for each in explanations}) == 1
    assert repr(explanations[0]) == "<minhp.Explanation: Least starting health: 10>"


def test_a_later_change_to_the_board_is_not_shown() -> None:
    board = np.array(ROWS, np.int32)
    explanation = minhp.explain(board)
    board[0, 0] = -99
    assert str(explanation) == str(minhp.explain(ROWS))


def test_a_title_stays_text() -> None:
    explanation = minhp.explain(ROWS, title="<b>&\x1b[2J")
    picture = ElementTree.fromstring(explanation._repr_svg_())
    assert "<b>&\ufffd[2J" in "".join(picture.itertext())
    assert str(explanation).startswith("<b>&\ufffd[2J")


@pytest.mark.parametrize(
    ("keywords", "kind", "fault"),
    [
        ({"show": "table"}, ValueError, "^show is 'table', not one of 'route', "),
        ({"moves": "DDDR"}, ValueError, "^moves: move 3"),
        ({"hp": -1}, ValueError, "^hp is -1, but must be from 0"),
        ({"hp": 2.5}, TypeError, "^hp is 2.5, but must be an integer"),
        ({"hp": 9, "cap": 8}, ValueError, "^hp: .* above the cap"),
        ({"hp": 9, "show": "blank"}, ValueError, "leave out hp and moves"),
    ],
)
def test_a_bad_question_is_refused_at_once(
    keywords: Any, kind: Any, fault: str
) -> None:
    with pytest.raises(kind, match=fault):
        minhp.explain(ROWS, **keywords)


def test_what_cannot_be_saved_leaves_no_file(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match="must end in .svg, .png or .html"):
        minhp.explain(ROWS).save(tmp_path / "route.pdf")
    with pytest.raises(FileNotFoundError, match="cannot write .*absent"):
        minhp.explain(ROWS).save(tmp_path / "absent" / "route.svg")
    with pytest.raises(ValueError, match="show='route' draws any board"):
        minhp.explain(np.zeros((200, 200)), show="needs").save(tmp_path / "needs.svg")
    assert not list(tmp_path.iterdir())


@unix_only
def test_a_write_that_fails_halfway_keeps_the_old_file(tmp_path: Path) -> None:
    (path := tmp_path / "route.svg").write_text("old")
    code = f"""
        import resource, minhp
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        try:
            minhp.explain([1]).save({str(path)!r})
        except OSError as error:
            print(error)
    """
    assert python(code).startswith("cannot write")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    minhp.explain([1]).save(path)
    assert path.read_text().startswith("<svg")


def test_two_in_a_notebook_disturb_neither_each_other_nor_its_styles() -> None:
    small, large = (
        f"minhp.explain({ROWS}, show='needs')",
        "minhp.explain([[-1] * 99] * 99)",
    )
    sources = ["import minhp", small, large, f"print({small})"]
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, sources))
    )
    nbclient.execute(notebook, timeout=300)
    [first], [second], [printed] = (cell.outputs for cell in notebook.cells[1:])

    assert "Least starting health: 3" in printed.text
    for output, answer in (first, 3), (second, 198):
        assert set(output.data) == {"image/svg+xml", "text/plain"}
        picture = ElementTree.fromstring(output.data["image/svg+xml"])
        assert picture.findtext("{*}title") == f"Least starting health: {answer}"
        # A front end may put it inline, where ids, scripts and styles are the whole page's.
        assert not picture.findall(".//*[@id]") + picture.findall(".//{*}script")
        [style] = picture.findall(".//{*}style")
        rules = re.findall(r"([^{}]+)\{[^{}]*\}", style.text)
        selectors = [each.strip() for rule in rules for each in rule.split(",")]
        assert selectors
        assert all(each.startswith(".minhp-picture") for each in selectors)
    # They share that class, so its styles must be the same in both.
    assert style.text in first.data["image/svg+xml"]
