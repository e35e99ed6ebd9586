"""The `minhp` command that the wheel installs."""

import os
import shlex
import signal
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

import minhp
import pytest
from support import linux_only, unix_only

MINHP = str(Path(sysconfig.get_path("scripts"), "minhp"))


def run(*command, stdin="", **options):
    options.update(input=stdin, capture_output=True, text=True, timeout=60)
    ran = subprocess.run(command, check=False, **options)
    return ran.returncode, ran.stdout, ran.stderr


@contextmanager
def started(*args, sigint=signal.SIG_DFL, **options):
    # A job in the background would otherwise hand down that it ignores Ctrl-C.
    options.update(preexec_fn=lambda: signal.signal(signal.SIGINT, sigint))
    with subprocess.Popen(
        [MINHP, *args], stdin=PIPE, stdout=PIPE, stderr=PIPE, **options
    ) as child:
        try:
            yield child
        finally:
            child.kill()


def feed_more_than_a_pipe_holds(child):
    """Once this returns, the command is in its native half."""
    child.stdin.write(b"-1 -1 -1\n" * 200_000)
    child.stdin.flush()


@pytest.mark.parametrize("command", [[MINHP], [sys.executable, "-m", "minhp"]])
def test_output_and_exit_statuses(command):
    assert run(*command, "examples/sample-1.txt") == (0, "3\n5\n", "")
    assert run(*command, "--route", stdin="[[0,-5],[-9,0]]") == (0, "6 RD\n", "")
    assert run(*command, "--version") == (0, f"minhp {minhp.__version__}\n", "")
    status, output, error = run(*command, "--no-such-flag")
    assert (status, output) == (2, "")
    assert "Usage: minhp " in error


@linux_only
def test_a_file_name_that_is_not_utf8(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9")
    path.write_text("[-4]")
    assert run(MINHP, path) == (0, "5\n", "")
    assert minhp.read(path) == [[[-4]]]


@linux_only
def test_a_full_disk_and_closed_streams():
    command = shlex.quote(MINHP)
    status, _, error = run("sh", "-c", f"{command} examples/sample-1.txt >/dev/full")
    assert (status, error[:30]) == (2, "error: cannot write the output")
    assert run("sh", "-c", f"{command} <&-") == run(MINHP, stdin="")


@unix_only
def test_a_closed_pipe_ends_quietly():
    with started() as child:
        child.stdout.close()
        child.stdin.write(b"[-4]")
        child.stdin.close()
        assert (child.wait(30), child.stderr.read()) == (0, b"")


@unix_only
def test_ctrl_c_ends_solve():
    with started() as child:
        feed_more_than_a_pipe_holds(child)
        child.send_signal(signal.SIGINT)
        assert (child.wait(30), child.stderr.read()) == (-signal.SIGINT, b"")


@unix_only
def test_ctrl_c_that_was_ignored_stays_ignored():
    with started(sigint=signal.SIG_IGN) as child:
        feed_more_than_a_pipe_holds(child)
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=30) == (b"200003\n", b"")


@unix_only
def test_ctrl_c_ends_check_and_leaves_nothing_behind(tmp_path):
    solution, pid, scratch = (
        tmp_path / "stuck.py",
        tmp_path / "pid",
        tmp_path / "scratch",
    )
    solution.write_text(
        "import os, pathlib, time\n"
        "def calculateMinimumHP(dungeon):\n"
        f"    pathlib.Path({str(pid)!r}).write_text(str(os.getpid()))\n"
        "    time.sleep(60)\n"
    )
    scratch.mkdir()
    environment = {**os.environ, "TMPDIR": str(scratch)}
    with started(
        "check", solution, "--timeout=60", "--no-sandbox", env=environment
    ) as child:
        while not (pid.exists() and pid.read_text()):
            assert child.poll() is None
            time.sleep(0.01)
        assert any(scratch.iterdir())
        child.send_signal(signal.SIGINT)
        assert child.wait(30) in (128 + signal.SIGINT, -signal.SIGINT)
        assert child.stderr.read() == b""
    assert not any(scratch.iterdir())
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)
