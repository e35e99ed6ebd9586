"""The `minhp` command, whose answers the page must match."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
MINHP = ROOT / os.environ.get("MINHP", "target/debug/minhp")


def minhp(*arguments: str | Path, stdin: str = "") -> str:
    """The standard output of a run that must succeed."""
    ran = subprocess.run(
        [MINHP, *arguments],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout
