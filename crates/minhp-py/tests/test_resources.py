"""Memory, other threads and Ctrl-C. Each case has an interpreter of its own."""

import pytest
from support import linux_only, python, unix_only

# Leaves 32 MB for what follows, so that a copy of a large board fails.
LIMIT_MEMORY = """
        pages = int(open("/proc/self/statm").read().split()[0])
        limit = pages * resource.getpagesize() + 32 * 2**20
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
"""


@linux_only
@pytest.mark.parametrize(
    ("board", "solve", "answer"),
    [
        ("np.full((4000, 4000), -1, 'i4')", "min_health(board)", 8000),
        ("np.full((5000, 4000), -1, 'i4')", "min_health(board)", 9000),
        ("np.full((4000, 4000), -1, 'i4')", "route(board).min_health", 8000),
        ("np.full((4000, 4000), -1, 'i2', 'F')", "min_health(board)", 8000),
        ("np.full((2, 8_000_000), -1, 'i1')", "min_health(board)", 8_000_002),
        ("np.full((4000, 4000), -1, 'f4')", "min_health(board, wall=np.nan)", 8000),
        ("np.full(16_000_000, -1, 'i1')", "min_health(board)", 16_000_001),
        ("np.ones((10**5, 16, 16), 'i4')", "min_health_each(board).sum()", 10**5),
        ("np.ones((10**5, 16, 16), 'i1')", "min_health_each(board).sum()", 10**5),
        (
            "np.memmap(TemporaryFile(), 'i8', 'w+', shape=(4000, 4000))",
            "min_health(board)",
            1,
        ),
    ],
)
def test_arrays_are_not_copied(board, solve, answer):
    code = f"""
        import resource, minhp, numpy as np, numpy.ma
        from tempfile import TemporaryFile
        board = {board}
        {LIMIT_MEMORY}
        print(minhp.{solve})
    """
    assert int(python(code)) == answer


@linux_only
@pytest.mark.parametrize(
    "call",
    [
        "min_health([[0] * 10**5] * 10**5)",
        "route(np.broadcast_to(0, (10**6, 10**6)))",
        "route(row)",
        "table(row)",
    ],
)
def test_running_out_of_memory_is_an_exception(call):
    code = f"""
        import resource, minhp, numpy as np
        row = np.zeros(10**7, "i4")
        {LIMIT_MEMORY}
        try:
            minhp.{call}
        except MemoryError as error:
            print(error)
    """
    assert python(code).startswith("out of memory for a board of ")


@unix_only
@pytest.mark.parametrize(
    "call",
    [
        "min_health(np.broadcast_to(-1, (10**7, 10**7)))",
        "min_health_each(np.broadcast_to(-1, (10**6, 200, 200)))",
        "min_health([range(10**4)] * 10**5)",
        "read(f'/dev/fd/{os.pipe()[0]}')",
    ],
)
def test_another_thread_runs_and_its_ctrl_c_ends_the_call(call):
    code = f"""
        import os, signal, threading, minhp, numpy as np
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
        try:
            minhp.{call}
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert python(code) == "interrupted\n"


@pytest.mark.parametrize("solve", ["min_health", "min_health_each", "route", "table"])
def test_the_interpreter_is_let_go_while_solving(solve):
    # With this interval, the other thread runs only when the interpreter is given up freely.
    code = f"""
        import sys, threading, minhp, numpy as np
        board, gate, ran = np.zeros((1000, 1000), "i4"), threading.Lock(), []
        board = board.reshape(-1, 5, 5) if "{solve}" == "min_health_each" else board
        minhp.{solve}(board)
        sys.setswitchinterval(1000)
        gate.acquire()
        threading.Thread(target=lambda: ran.append(gate.acquire())).start()
        gate.release()
        print(any(minhp.{solve}(board) is not None and ran for _ in range(500)))
    """
    assert python(code) == "True\n"
