"""Run jobs in worker processes, replacing any that hangs or dies.

Workers are plain subprocesses. `multiprocessing` would either fork a process that has threads or
import the user's main module again, and its pools do not survive a killed member.
"""

import contextlib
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

from sphinx_repodoc.extraction.extract import Job
from sphinx_repodoc.extraction.worker import READY, Answer, ran_out_of_time
from sphinx_repodoc.processes import usable_cores
from sphinx_repodoc.reporting import RepodocError

# The CPU time that one file may take.
BASE_SECONDS = 10.0
SECONDS_PER_MEGABYTE = 30.0
WALL_FACTOR = 12
"""A worker that hangs without using the CPU is given up after this many times as long."""

_BYTES_PER_WORKER = 200_000
_CRASHED, _STALLED = "it crashed the parser", "the parser stalled on it"

# -P keeps the current folder off the path: it may be the repository, whose code must never run.
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import sphinx_repodoc; del sys.path[0];"
    " from sphinx_repodoc.extraction.worker import serve; serve()"
)


class Result(NamedTuple):
    key: str
    parts: dict[str, bytes]  # of the packed record; empty if even the bare text could not be had
    failure: str = ""  # why it is only the bare text


class _Worker:
    """One process at a time, started when needed."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._is_dismissed = False

    def attend(self, key: str, job: Job) -> Result:
        answer = self._run(job)
        if answer == _STALLED:
            # It had not used up its CPU time, so the fault may be the machine's.
            answer = self._run(job)
        if not isinstance(answer, str):
            return Result(key, answer)
        plain = self._run(job._replace(failure=answer))
        return Result(key, {} if isinstance(plain, str) else plain, answer)

    def _run(self, job: Job) -> Answer:
        if self._is_dismissed:
            return _CRASHED
        process = self._process or self._start()
        assert process.stdin and process.stdout
        seconds = BASE_SECONDS + SECONDS_PER_MEGABYTE * len(job.content) / 1e6
        stalled = threading.Event()

        def give_up() -> None:
            stalled.set()
            process.kill()

        timer = threading.Timer(seconds * WALL_FACTOR, give_up)
        timer.start()
        try:
            pickle.dump((job, seconds), process.stdin)
            process.stdin.flush()
            answer: Answer = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            if ran_out_of_time(process.returncode):
                return "parsing it took too long"
            return _STALLED if stalled.is_set() else _CRASHED
        finally:
            timer.cancel()
            timer.join()
        if stalled.is_set():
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

    def dismiss(self) -> None:
        self._is_dismissed = True
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with contextlib.suppress(OSError), process:
                pass


def _worker_count(jobs: Mapping[str, Job]) -> int:
    worthwhile = 1 + sum(len(job.content) for job in jobs.values()) // _BYTES_PER_WORKER
    return min(usable_cores(), worthwhile, len(jobs))


def run_jobs(jobs: Mapping[str, Job]) -> Iterator[Result]:
    """Yield a result for each job, in no fixed order."""
    if not jobs:
        return
    workers = [_Worker() for _ in range(_worker_count(jobs))]
    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def attend(key: str) -> Result:
        worker = idle.get()
        try:
            return worker.attend(key, jobs[key])
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(len(workers))
    try:
        # Largest first, so that no worker is left alone with a big file at the end.
        order = sorted(jobs, key=lambda key: -len(jobs[key].content))
        for future in as_completed(threads.submit(attend, key) for key in order):
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.dismiss()
        threads.shutdown()
        for worker in workers:
            worker.stop()
