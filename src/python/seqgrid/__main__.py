"""The program `render`."""

import signal
import sys

from . import _native


def main() -> int:
    """Hand the process over to the program."""
    # Python's own handler would keep Ctrl-C for later. A signal that the shell set to be ignored stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["render", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
