import os
import threading

import minhp
import numpy as np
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
        (b"5", {}, "format='grid' reads it another way"),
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
