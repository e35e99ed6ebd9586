import subprocess
import sys
import textwrap

import minhp
import oracle
import pytest

SOLVERS = [minhp.min_health, minhp.route, minhp.table]

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def assert_solved(board, rows):
    """Every function gives for `board` what the oracle gives for the lists `rows`."""
    expected, route = oracle.route(rows), minhp.route(board)
    assert minhp.min_health(board) == expected["min_health"]
    assert {name: getattr(route, name) for name in expected} == expected
    assert [list(row) for row in minhp.table(board)] == oracle.table(rows)


def assert_refused(board, kind, pattern):
    for solve in SOLVERS:
        with pytest.raises(kind, match=pattern):
            solve(board)


def python(code):
    """What `code` prints in a fresh interpreter."""
    command = [sys.executable, "-c", textwrap.dedent(code)]
    ran = subprocess.run(
        command, capture_output=True, text=True, timeout=60, check=False
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout
