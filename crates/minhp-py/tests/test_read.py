import codecs
import gzip
import io
import math
import os
import re
import threading
import types
import zipfile
from pathlib import Path
from typing import Any

import minhp
import numpy as np
import openpyxl
import pytest
from support import unix_only

ROWS = [[1, -3, 4], [-6, -7, 2]]


@pytest.fixture
def file(tmp_path):
    def holding(content):
        path = tmp_path / "boards"
        path.write_bytes(content)
        return path

    return holding


@pytest.mark.parametrize(
    ("layout", "content"),
    [
        ("judge", b"1\n2 3\n1 -3 4\n-6 -7 2\n"),
        ("sized", b"2 3\n1 -3 4\n-6 -7 2\n"),
        ("grid", b"1,-3,4\r\n-6,-7,2\r\n"),
        ("grid", "1\t-3\t4\n-6\t-7\t2".encode("utf-16")),
        ("brackets", b"dungeon = [[1,-3,4],[-6,-7,2]]"),
    ],
)
def test_every_text_layout(file, layout, content):
    assert (
        minhp.read(file(content)) == minhp.read(file(content), format=layout) == [ROWS]
    )


@pytest.mark.parametrize("order", "CF")
def test_a_large_npy_file_as_lists_and_as_an_array(tmp_path, order):
    board = np.random.default_rng(1).integers(-(2**31), 2**31, (300, 500))
    np.save(tmp_path / "board.npy", board.copy(order))
    assert minhp.read(tmp_path / "board.npy") == [board.tolist()]
    [array] = minhp.read(tmp_path / "board.npy", as_arrays=True)
    assert (array.dtype, array.flags.c_contiguous, array.flags.writeable) == (
        np.int32,
        True,
        True,
    )
    assert np.array_equal(array, board)


def test_every_kind_of_path(file):
    path = file(b"[-4]")
    assert minhp.read(str(path)) == minhp.read(bytes(path)) == [[[-4]]]
    with pytest.raises(TypeError):
        minhp.read(0)


@unix_only
def test_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[str(ROWS)]).start()
    assert minhp.read(pipe) == [ROWS]


def test_a_doubtful_layout_warns_at_the_caller(file):
    path = file(b"2 2\n-1 -2\n-3 -4\n")
    with pytest.warns(
        minhp.ReadWarning, match="format='grid' picks the other"
    ) as caught:
        assert minhp.read(path) == [[[-1, -2], [-3, -4]]]
    assert [warning.filename for warning in caught] == [__file__]
    assert minhp.read(path, format="grid") == [[[2, 2], [-1, -2], [-3, -4]]]


@pytest.mark.parametrize(
    ("content", "options", "fault"),
    [
        (
            b"1 -2 3\n-4 2.5 -6",
            {},
            "boards: line 2, column 4: `2.5` is not a whole number",
        ),
        (b"", {}, "boards: "),
        (b"5", {}, "1×1 with `format='grid'`"),
        (b"[1, 2, 3]", {"max_cells": 2}, "max_cells raises the limit"),
        (b"[1]", {"max_cells": -1}, "must be at least 1"),
        (b"[1]", {"format": "csv"}, "format is 'csv', not one of 'judge', "),
    ],
)
def test_bad_input(file, content, options, fault):
    with pytest.raises(ValueError, match=fault):
        minhp.read(file(content), **options)


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        minhp.read(tmp_path / "absent")


@pytest.mark.parametrize(
    "opened",
    [
        lambda path: path.open("rb"),
        lambda path: path.open("rb", buffering=0),
        lambda path: path.open("r+b"),
        lambda path: path.open(encoding="utf-8"),
        lambda path: codecs.getreader("utf-8")(path.open("rb")),
        lambda path: io.BytesIO(path.read_bytes()),
        lambda path: io.StringIO(path.read_text(encoding="utf-8")),
        lambda path: gzip.GzipFile(
            fileobj=io.BytesIO(gzip.compress(path.read_bytes()))
        ),
    ],
)
def test_an_open_file_is_read_from_its_position_to_its_end(
    file: Any, opened: Any
) -> None:
    # Each minus is three bytes, so text gives more than the reader asks for.
    rows = [[-1 - (row + col) % 9 for col in range(300)] for row in range(300)]
    text = "\n".join(" ".join(map(str, row)) for row in rows).replace("-", "−")
    with opened(file(f"[[9]]\n{text}\n".encode())) as source:
        source.readline()
        assert minhp.read(source) == [rows]
        assert not source.read()


def test_messages_name_the_file_if_it_has_a_name(file: Any) -> None:
    with (
        open(file(b"1 2.5")) as named,
        pytest.raises(ValueError, match="boards: line 1"),
    ):
        minhp.read(named)
    with pytest.raises(ValueError, match="^line 1, column 3: "):
        minhp.read(io.StringIO("1 2.5"))


def test_a_file_that_cannot_be_read_raises_its_own_error(file: Any) -> None:
    with open(file(b"1"), "ab") as output, pytest.raises(io.UnsupportedOperation):
        minhp.read(output)
    (closed := io.StringIO("1")).close()
    with pytest.raises(ValueError, match="closed file"):
        minhp.read(closed)
    with pytest.raises(BlockingIOError):
        minhp.read(types.SimpleNamespace(read=lambda size: None))
    with pytest.raises(TypeError, match="gave 5, not text or bytes"):
        minhp.read(types.SimpleNamespace(read=lambda size: 5))


def test_pasted_text(file: Any) -> None:
    text = "\n    1 −3 4\n    −6 −7 2\n    "
    assert minhp.parse(text) == minhp.parse(text.encode("utf-16")) == [ROWS]
    with pytest.raises(TypeError, match="minhp.read takes a path"):
        minhp.parse(file(b"1"))


@pytest.mark.parametrize(
    ("text", "remedy", "rows"),
    [
        ("1,2,3\n-4,5,-6\n7,-8,9", "header=True", [[-4, 5, -6], [7, -8, 9]]),
        (
            "0,1,2\n-4,5,-6\n7,-8,9",
            "header=False",
            [[0, 1, 2], [-4, 5, -6], [7, -8, 9]],
        ),
        ("room,a,b\n1,0,-5\n2,-9,0", "index=True", [[0, -5], [-9, 0]]),
    ],
)
def test_a_question_names_the_keyword_that_settles_it(
    text: str, remedy: str, rows: Any
) -> None:
    with pytest.raises(ValueError, match=remedy):
        minhp.parse(text)
    keyword, value = remedy.split("=")
    settled = {keyword: value == "True"}
    assert minhp.parse(text, **settled) == [rows]
    assert minhp.read(io.StringIO(text), **settled) == [rows]


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("top,-3\nbottom,5", "index=True"),
        ("0 #\n-4 0", "wall='#'"),
        ("0,-1\nNaN,2", "wall=math.nan"),
        ("1,,2", "wall=''"),
    ],
)
def test_an_error_names_the_keyword_that_may_mend_it(text: str, remedy: str) -> None:
    with pytest.raises(ValueError, match=re.escape(f" with `{remedy}`")):
        minhp.parse(text)


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"header": 0}, "header is 0, but must be True, False or None"),
        ({"index": "no"}, "index is 'no'"),
        ({"wall": "-9"}, "wall=-9 marks"),
        ({"wall": True}, "wall is True"),
        ({"wall": np.ma.masked}, "a file has no mask"),
    ],
)
def test_keywords_of_the_wrong_type(options: Any, fault: str) -> None:
    with pytest.raises(TypeError, match=fault):
        minhp.parse("1 -9", **options)


@pytest.mark.parametrize(
    ("word", "wall", "dtype"),
    [
        ("#", "#", object),
        ("X", "x", object),
        ("", "", object),
        ("NaN", math.nan, np.float64),
        ("-inf", -math.inf, np.float64),
        ("-3.4028235e+38", -3.4028235e38, np.float64),
        ("4294967295", 4294967295, np.int64),
        (str(2**70), 2**70, object),
        ("-9999", -9999, np.int32),
    ],
)
def test_a_wall_comes_back_as_itself_and_solves(
    word: str, wall: Any, dtype: Any
) -> None:
    text, rows = f"0,{word},5\n-20000,0,-1", [[0, wall, 5], [-20000, 0, -1]]
    [lists] = minhp.parse(text, wall=wall)
    [array] = minhp.read(io.StringIO(text), wall=wall, as_arrays=True)
    assert repr(lists) == repr(rows)
    assert array.dtype == dtype
    np.testing.assert_array_equal(array, np.array(rows, dtype))
    for board in lists, array:
        assert minhp.min_health(board, wall=wall) == 20002


@pytest.mark.parametrize(
    ("dtype", "wall"), [("f4", math.nan), ("f4", -3.4028235e38), ("f2", -9999)]
)
def test_walls_in_a_npy_file(dtype: str, wall: Any) -> None:
    np.save(saved := io.BytesIO(), np.array([[0, wall], [-9, 0]], dtype))
    assert repr(minhp.parse(saved.getvalue(), wall=wall)) == repr(
        [[[0, wall], [-9, 0]]]
    )


def test_a_cell_is_never_taken_for_a_wall() -> None:
    assert minhp.parse("0 # -2147480713", wall="#") == [[[0, "#", -2147480713]]]


def test_a_workbook_gives_a_board_for_each_sheet_with_cells(tmp_path: Path) -> None:
    book = openpyxl.Workbook()
    for row in [["a", "b", "c"], *ROWS]:
        book.active.append(row)
    book.create_sheet("Empty")
    holed = book.create_sheet("Holed")
    holed["B2"], holed["B3"], holed["C3"] = 7, -9.0, -1
    book.save(path := tmp_path / "levels.xlsx")
    with pytest.raises(ValueError, match="Holed.*wall=''"):
        minhp.read(path)
    boards = [ROWS, [[7, ""], [-9, -1]]]
    assert minhp.read(path, wall="") == boards
    with gzip.open(io.BytesIO(gzip.compress(path.read_bytes()))) as stream:
        assert minhp.read(stream, wall="") == boards


def test_an_ods_workbook(tmp_path: Path) -> None:
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    rows = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS
    )
    with zipfile.ZipFile(path := tmp_path / "level.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml", f'<table:table table:name="A">{rows}</table:table>'
        )
    assert minhp.read(path) == [ROWS]
