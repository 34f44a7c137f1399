"""Share work among forked processes, and keep the processes of a build from outliving it."""

import contextlib
import ctypes
import gc
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any, TypeVar

from sphinx_repodoc.reporting import RepodocError

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_PROCESSES = 8
_PR_SET_PDEATHSIG = 1


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_PROCESSES)


def may_fork() -> bool:
    """Tell whether we may share our own work among forks without being asked to."""
    is_safe = sys.platform == "linux" and threading.active_count() == 1
    return is_safe and usable_cores() > 1 and not multiprocessing.current_process().daemon


def return_free_memory() -> None:
    """Have glibc hand back the holes in its heap, which each fork would otherwise copy."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def batches_of(items: Sequence[Task], size: int) -> list[Sequence[Task]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def die_with(parent: int) -> None:
    """End this process when *parent* ends, even if that one is killed outright."""
    if sys.platform == "linux":
        # The kernel does it, so it also ends a process that is stuck in a parser.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    elif sys.platform != "win32":
        threading.Thread(target=_watch, args=(parent,), daemon=True).start()


def _watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


@contextlib.contextmanager
def forks_die_with_us() -> Iterator[None]:
    """Cover what `multiprocessing` forks meanwhile: it would wait on its pipe for ever."""

    def after_fork() -> None:
        die_with(os.getppid())

    # It is registered for as long as the first argument lives.
    multiprocessing.util.register_after_fork(after_fork, lambda hook: hook())
    yield


def forked_map(
    work: Callable[[Task], Result], tasks: Sequence[Task], processes: int, ahead: int = 8
) -> Iterator[Result]:
    """Yield the results in order. *work* reaches the processes by the fork, and is not pickled."""
    return_free_memory()
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(processes, context, _adopt, (work, os.getpid()))
    try:
        # Only a few at a time, or results would pile up before a slow caller.
        waiting: deque[Future[Result]] = deque()
        for task in tasks:
            waiting.append(pool.submit(_do, task))
            if len(waiting) > ahead * processes:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise RepodocError(
            "one of the build's processes was killed, perhaps for lack of memory."
            " Build again, with a smaller -j if it happens again."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


_adopted: list[Callable[[Any], Any]] = []  # filled only in a forked process


def _adopt(work: Callable[[Any], Any], parent: int) -> None:
    die_with(parent)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Searching the inherited objects would write to each, and so copy them all.
    gc.freeze()
    _adopted.append(work)


def _do(task: Any) -> Any:
    return _adopted[0](task)
