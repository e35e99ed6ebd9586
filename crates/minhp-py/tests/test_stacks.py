import math
import re

import minhp
import numpy as np
import oracle
import pytest


def random_stack(shape, low=-60):
    return np.random.default_rng(sum(shape)).integers(low, low + 90, shape)


def expected(stack, **rules):
    needs = [oracle.table(board, **rules)[0][0] for board in stack.tolist()]
    return [None if need == math.inf else need for need in needs]


@pytest.mark.parametrize(
    "dtype", ["i1", "i2", "i4", ">i4", "i8", "u1", "u8", "f2", "f4", "f8", "g", "O"]
)
def test_every_type_and_stride(dtype):
    stack = random_stack((19, 6, 5), 0 if dtype[0] == "u" else -60).astype(dtype)
    for view in [
        stack,
        np.asfortranarray(stack),
        stack[::-1, ::2, ::-1],
        stack[3:, :1, :1],
        stack[:, :, 2:3],
        stack.transpose(0, 2, 1),
        stack.transpose(2, 0, 1),
        np.broadcast_to(stack[0], (9, 6, 5)),
    ]:
        answers = minhp.min_health_each(view)
        assert (type(answers), answers.dtype) == (np.ndarray, np.int64)
        assert answers.tolist() == expected(view)


@pytest.mark.parametrize("shape", [(9001, 2, 3), (11, 90, 70), (3, 300, 250)])
@pytest.mark.parametrize("dtype", ["i4", "i8"])
def test_stacks_of_several_pieces_and_large_boards(shape, dtype):
    stack = random_stack(shape).astype(dtype)
    answers = expected(stack)
    assert minhp.min_health_each(stack).tolist() == answers
    assert minhp.min_health_each(stack[::-1]).tolist() == answers[::-1]


def test_answers_beyond_32_bits():
    stack = np.full((9, 2, 2), -(2**31), np.int32)
    assert minhp.min_health_each(stack).tolist() == [3 * 2**31 + 1] * 9


def test_boards_of_differing_shapes():
    boards = [[[0, -5], [-9, 0]], [-3, 5], np.array([[-1], [-2]])]
    assert minhp.min_health_each(boards).tolist() == [6, 4, 4]
    assert minhp.min_health_each(iter(boards), floor=0).tolist() == [5, 3, 3]


def test_an_impossible_board_is_masked_however_its_walls_are_marked():
    stack = random_stack((200, 3, 3)) // 9
    answers = expected(stack, wall=-2, floor=2, cap=15)
    assert None in answers
    assert any(answers)
    for marked, wall in [
        (stack, -2),
        (stack.tolist(), -2),
        (np.where(stack == -2, np.nan, stack), np.nan),
        (np.ma.masked_equal(stack, -2), np.ma.masked),
    ]:
        found = minhp.min_health_each(marked, wall=wall, floor=2, cap=15)
        assert found.tolist() == answers
        assert np.asarray(found).tolist() == [need or -1 for need in answers]


@pytest.mark.parametrize("stack", [[], np.array([]), np.zeros((0, 5, 5), np.int32)])
def test_an_empty_stack(stack):
    answers = minhp.min_health_each(stack)
    assert (answers.shape, answers.dtype) == ((0,), np.int64)
    with pytest.raises(ValueError, match=r"^cap is 0"):
        minhp.min_health_each(stack, cap=0)


def test_the_first_bad_cell_is_named_by_three_indexes():
    stack = np.zeros((5000, 3, 4))
    stack[4321, 1, 2] = stack[4321, 2, 0] = 0.5
    for given in [stack, np.asfortranarray(stack), stack.tolist(), list(stack)]:
        with pytest.raises(ValueError, match=r"^stack\[4321\]\[1\]\[2\] is 0.5"):
            minhp.min_health_each(given)


@pytest.mark.parametrize(
    ("stack", "kind", "words"),
    [
        (np.zeros((3, 3)), ValueError, "stack has 2 dimensions"),
        (np.zeros((3, 0, 2)), ValueError, "stack[0] has the shape (0, 2)"),
        (np.zeros((3, 2, 2), bool), TypeError, "stack[0][0][0] has the type bool"),
        ([[1], [[1], 2]], TypeError, "stack[1][1] is 2, but stack[1][0] is a row"),
        ([[1], 2], TypeError, "stack[1]: a board is a list"),
    ],
)
def test_what_is_no_stack_is_refused(stack, kind, words):
    with pytest.raises(kind, match=re.escape(words)):
        minhp.min_health_each(stack)
