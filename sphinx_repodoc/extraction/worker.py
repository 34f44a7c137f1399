"""The process that extracts. A grammar or lexer can hang or crash, so it must be expendable."""

import contextlib
import gc
import os
import pickle
import signal
import sys
from collections.abc import Iterator
from itertools import chain, starmap

from sphinx_repodoc.extraction.extract import Job, extract
from sphinx_repodoc.index.parts import pack_record
from sphinx_repodoc.processes import die_with

MAX_MEMORY = 2 * 1024**3
READY = "ready"

Answer = dict[str, bytes] | str
"""A packed record, or why there is none."""


def serve() -> None:
    """Answer each job on standard input. They come in pickled lists, each with its time."""
    die_with(os.getppid())
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _limit_resources()
    # Extraction makes millions of short-lived objects, and few cycles.
    gc.set_threshold(100_000)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    for answer in chain([READY], starmap(_answer, _jobs())):
        pickle.dump(answer, answers)
        answers.flush()


def _jobs() -> Iterator[tuple[Job, float]]:
    with contextlib.suppress(EOFError):
        while True:
            yield from pickle.load(sys.stdin.buffer)


def _answer(job: Job, seconds: float) -> Answer:
    _die_after(seconds)
    try:
        return pack_record(extract(job))
    except Exception as error:  # no file may stop the build
        # Only the type: the message could quote a secret.
        return f"reading it failed ({type(error).__name__})"
    finally:
        _die_after(0)


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        for kind, limit in ((resource.RLIMIT_AS, MAX_MEMORY), (resource.RLIMIT_CORE, 0)):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))


def _die_after(seconds: float) -> None:
    """Count CPU time, which a busy machine does not stretch. Windows has no such timer."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def ran_out_of_time(status: int | None) -> bool:
    return sys.platform != "win32" and status == -signal.SIGPROF
