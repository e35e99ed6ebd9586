"""The `minhp` command, which also runs as `python -m minhp`."""

import os
import signal
import sys

from . import _native


def main() -> int:
    """Run the command on `sys.argv`, in a process set up as a Rust program's is."""
    # Python's handler only notes Ctrl-C for when the command has returned.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        # Python ignores this one, and programs under test would inherit that.
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        _fill_closed_streams()
    return _native.run(["minhp", *sys.argv[1:]])


def _fill_closed_streams() -> None:
    """Keep the command's own files from being opened as a standard stream that was closed."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


if __name__ == "__main__":
    sys.exit(main())
