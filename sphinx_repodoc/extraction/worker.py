"""The process that extracts. A grammar or lexer can hang or crash, so it must be expendable."""

import contextlib
import gc
import os
import pickle
import signal
import sys

from sphinx_repodoc.extraction.cache import pack

MAX_MEMORY = 2 * 1024**3
READY = "ready"


def serve() -> None:
    """Answer each pickled task on standard input with a packed record, or why there is none."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _limit_resources()
    # Extraction makes millions of short-lived objects, and few cycles.
    gc.set_threshold(100_000)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    answer: bytes | str = READY
    while True:
        pickle.dump(answer, answers)
        answers.flush()
        try:
            task, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        _die_after(2 * seconds)
        try:
            answer = pack(task.run())
        except Exception as error:  # no file may stop the build
            # Only the type: the message could quote a secret.
            answer = f"reading it failed ({type(error).__name__})"
        _die_after(0)


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        for kind, limit in ((resource.RLIMIT_AS, MAX_MEMORY), (resource.RLIMIT_CORE, 0)):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))


def _die_after(seconds: float) -> None:
    """A hung worker must end even when the build that would kill it was itself killed."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)
