"""Run tasks in worker processes, replacing any that hangs or dies.

Workers are plain subprocesses. `multiprocessing` would either fork a process that has threads or
import the user's main module again, and its pools do not survive a killed member.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from sphinx_repodoc.extraction.task import Task
from sphinx_repodoc.extraction.worker import READY
from sphinx_repodoc.reporting import RepodocError

BASE_SECONDS = 10.0
SECONDS_PER_MEGABYTE = 30.0
MAX_WORKERS = 8
_BYTES_PER_WORKER = 200_000

# -P keeps the current folder off the path: it may be the repository, whose code must never run.
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import sphinx_repodoc; del sys.path[0];"
    " from sphinx_repodoc.extraction.worker import serve; serve()"
)


class Result(NamedTuple):
    key: str
    packed: bytes  # empty if even the bare text could not be had


class _Worker:
    """One process at a time, started when needed."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, task: Task) -> bytes | str:
        """Return a packed record, or why there is none."""
        process = self._process or self._start()
        assert process.stdin and process.stdout
        seconds = BASE_SECONDS + SECONDS_PER_MEGABYTE * len(task.job.content) / 1e6
        timed_out = threading.Event()

        def give_up() -> None:
            timed_out.set()
            process.kill()

        timer = threading.Timer(seconds, give_up)
        timer.start()
        try:
            pickle.dump((task, seconds), process.stdin)
            process.stdin.flush()
            answer: bytes | str = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            return "parsing it took too long" if timed_out.is_set() else "it crashed the parser"
        finally:
            timer.cancel()
            timer.join()
        if timed_out.is_set():
            self.stop()
        return answer

    def _start(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])]
        with tempfile.TemporaryFile() as errors:
            process = self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors
            )
            assert process.stdout
            with contextlib.suppress(EOFError, pickle.UnpicklingError):
                if pickle.load(process.stdout) == READY:
                    return process
            self.stop()
            errors.seek(0)
            detail = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise RepodocError(f"cannot start a worker with {sys.executable}: {detail}")

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        self.kill()
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:
                pass


def _worker_count(tasks: Mapping[str, Task]) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    worthwhile = 1 + sum(len(task.job.content) for task in tasks.values()) // _BYTES_PER_WORKER
    return min(cores or 1, MAX_WORKERS, worthwhile, len(tasks))


def run_tasks(tasks: Mapping[str, Task]) -> Iterator[Result]:
    """Yield a result for each task, in no fixed order."""
    if not tasks:
        return
    workers = [_Worker() for _ in range(_worker_count(tasks))]
    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def attend(key: str) -> Result:
        worker = idle.get()
        try:
            answer = worker.run(tasks[key])
            if isinstance(answer, str):
                answer = worker.run(tasks[key].plain(answer))
            return Result(key, answer if isinstance(answer, bytes) else b"")
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(len(workers))
    try:
        # Largest first, so that no worker is left alone with a big file at the end.
        order = sorted(tasks, key=lambda key: -len(tasks[key].job.content))
        for future in as_completed(threads.submit(attend, key) for key in order):
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.kill()
        threads.shutdown()
        for worker in workers:
            worker.stop()
