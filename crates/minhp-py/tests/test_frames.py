"""DataFrames that pandas read in another way than was meant."""

import io
import math
from typing import Any

import minhp
import numpy as np
import pandas as pd
import pytest
from support import SOLVERS, python

ROWS = [[1, -5, -5], [-6, -7, 2], [15, 20, -4]]
FRAME = pd.DataFrame(ROWS)
NAMED = pd.DataFrame(ROWS, columns=["a", "b", "2"])


def from_csv(text: str, **options: Any) -> pd.DataFrame:
    return pd.read_csv(io.StringIO(text), **options)


@pytest.mark.parametrize("solve", [*SOLVERS, minhp.explain])
@pytest.mark.parametrize(
    ("frame", "remedy"),
    [
        (from_csv(FRAME.to_csv(header=False, index=False)), "'-5.1'.*header=None"),
        (from_csv(FRAME.to_csv()), "index_col=0"),
        (from_csv(NAMED.to_csv()), "index_col=0"),
        (FRAME.reset_index(), "looks like an index"),
        (NAMED.set_axis([7, 4, 9]).rename_axis("id").reset_index(), "index"),
        (NAMED.assign(Total=0), "totals"),
        (NAMED.set_axis(["x", "y", "All"]), "totals"),
    ],
)
def test_each_function_asks(solve: Any, frame: pd.DataFrame, remedy: str) -> None:
    with pytest.raises(ValueError, match=remedy):
        solve(frame)
    solve(frame.to_numpy())


@pytest.mark.parametrize(
    ("first_row", "wall"),
    [
        ("1,2,3", None),
        ("0,0,0", None),
        ("1, -3, +4", None),
        ("-1.0,-1.0,3.000000000000000000e+00", None),
        ("1,#,#", "#"),
        ("1,,NaN", math.nan),
    ],
)
def test_a_first_row_in_any_spelling(first_row: str, wall: Any) -> None:
    with pytest.raises(ValueError, match="header=None"):
        minhp.min_health(from_csv(f"{first_row}\n-1,-1,0"), wall=wall)


@pytest.mark.parametrize("first_row", [[1, -3, 4], [5, 5, 2]])
def test_the_first_row_of_a_workbook(first_row: list[int]) -> None:
    book = io.BytesIO()
    pd.DataFrame([first_row, [0, 0, 0]]).to_excel(book, header=False, index=False)
    with pytest.raises(ValueError, match="header=None"):
        minhp.min_health(pd.read_excel(book))


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        NAMED,
        FRAME[[2, 0, 1]],
        FRAME.set_axis([2025, 2026, 2027], axis=1),
        FRAME.set_axis([-0.5, 0.0, 0.5], axis=1),
        FRAME.set_axis(pd.Index([-1, 0, 1], name="x"), axis=1),
        FRAME.set_axis(pd.date_range("2026", periods=3), axis=1),
        FRAME.set_axis(pd.MultiIndex.from_product([[-1], [1, 2, 3]]), axis=1),
        FRAME[1],
        from_csv(FRAME.to_csv(index=False)),
        from_csv(FRAME.to_csv(), index_col=0),
        from_csv(FRAME.to_csv(header=False, index=False), header=None),
    ],
)
def test_ordinary_frames_are_quiet(
    frame: Any, recwarn: pytest.WarningsRecorder
) -> None:
    assert minhp.min_health(frame) == minhp.min_health(np.asarray(frame).tolist())
    assert not recwarn.list


def test_pandas_is_never_imported() -> None:
    code = """
        import sys, minhp, numpy
        print(minhp.min_health(numpy.array([-1])), "pandas" in sys.modules)
    """
    assert python(code) == "2 False\n"
