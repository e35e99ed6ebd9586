"""`minhp.check`."""

import _thread
import functools
import math
import signal
import sys
import threading
import time

import minhp
import pytest


class Solution:
    def calculateMinimumHP(self, dungeon):
        self.dungeon = dungeon
        return self.need(0, 0)

    # Right only if each board gets a new object, as on a judge.
    @functools.cache  # noqa: B019
    def need(self, i, j):
        rows, cols = len(self.dungeon), len(self.dungeon[0])
        if i == rows or j == cols:
            return 1 if i + j == rows + cols - 1 else math.inf
        return max(
            1, min(self.need(i + 1, j), self.need(i, j + 1)) - self.dungeon[i][j]
        )


def diagonal(board):
    rows, cols = len(board), len(board[0])
    need = [[math.inf] * (cols + 1) for _ in range(rows + 1)]
    need[rows - 1][cols] = 1
    for i in reversed(range(rows)):
        for j in reversed(range(cols)):
            after = min(need[i + 1][j + 1], need[i + 1][j], need[i][j + 1])
            need[i][j] = max(1, after - board[i][j])
    return need[0][0]


def test_a_right_method_is_accepted_and_the_interpreter_is_left_as_it_was():
    before = sys.getrecursionlimit(), sys.gettrace(), threading.stack_size(), sys.stdout
    result = minhp.check(Solution().calculateMinimumHP)
    assert result and (result.board, result.line) == (None, None)
    assert set(result.groups.values()) == {"passed"}
    assert "leetcode" in str(result)
    assert before == (
        sys.getrecursionlimit(),
        sys.gettrace(),
        threading.stack_size(),
        sys.stdout,
    )


def test_a_slip_gets_its_line_through_any_wrapper():
    result = minhp.check(lambda board: diagonal(board), limits="leetcode", seed=2)
    assert result.verdict == "wrong_answer"
    assert result.line == diagonal.__code__.co_firstlineno + 6
    assert result.expected == minhp.min_health(result.board) != result.actual
    assert result.actual == diagonal(result.board)
    assert (result.groups["one_row"], result.groups["two_by_two"]) == (
        "passed",
        "failed",
    )
    (change,) = result.fix
    assert change["new"].strip() == "after = min(need[i + 1][j], need[i][j + 1])"
    assert minhp.check(diagonal, fix=False).fix is None


class Slipped:
    def calculateMinimumHP(self, dungeon):
        self.dungeon = dungeon
        return self.need(0, 0)

    @functools.cache  # noqa: B019
    def need(self, i, j):
        rows, cols = len(self.dungeon), len(self.dungeon[0])
        if i == rows or j == cols:
            return 1 if i + j == rows + cols - 1 else math.inf
        after = min(self.need(i + 1, j), self.need(i, j + 1))
        return max(1, after + self.dungeon[i][j])


def test_a_method_is_mended_and_stays_as_it_was():
    (change,) = minhp.check(Slipped().calculateMinimumHP).fix
    assert change["new"].strip() == "return max(1, after - self.dungeon[i][j])"
    assert Slipped().calculateMinimumHP([[4]]) == 5


def test_a_crash_gets_its_line_and_its_prints_stay_text(capsys):
    def crashes(board):
        print("<b>")
        return board[1][0]

    result = minhp.check(crashes)
    assert (result.verdict, result.line) == (
        "crash",
        crashes.__code__.co_firstlineno + 2,
    )
    assert "IndexError" in str(result) and "&lt;b&gt;" in result._repr_html_()
    assert capsys.readouterr().out == ""


def test_a_memo_that_outlives_the_call_is_pointed_out():
    memo = {}
    result = minhp.check(
        lambda board: memo.setdefault(len(board), minhp.min_health(board))
    )
    assert "`memo` outlives a call" in str(result) and result.fix is None


def test_an_endless_loop_is_stopped():
    def hangs(board):
        while len(board) == 2:
            pass
        return minhp.min_health(board)

    result = minhp.check(hangs, timeout=0.3)
    assert (result.verdict, len(result.board)) == ("timeout", 2)
    for thread in threading.enumerate():
        if thread.name == "minhp.check":
            thread.join(60)
            assert not thread.is_alive()


def test_ctrl_c_ends_the_check(request):
    def interrupted(_):
        _thread.interrupt_main()
        while True:
            time.sleep(0.01)

    # A job that was started in the background ignores Ctrl-C.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    limit = sys.getrecursionlimit()
    with pytest.raises(KeyboardInterrupt):
        minhp.check(interrupted)
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize(
    ("function", "options", "error"),
    [
        (5, {}, TypeError),
        (Solution, {}, TypeError),
        (lambda board, health: 1, {}, TypeError),
        (diagonal, {"limits": "nowhere"}, ValueError),
        (diagonal, {"seed": -1}, ValueError),
        (diagonal, {"timeout": 0}, ValueError),
    ],
)
def test_bad_arguments_are_refused(function, options, error):
    with pytest.raises(error):
        minhp.check(function, **options)
