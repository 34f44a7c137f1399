"""Run jobs in worker processes, replacing any that hangs or dies.

Workers are plain subprocesses. `multiprocessing` would either fork a process that has threads or
import the user's main module again, and its pools do not survive a killed member.
"""

import contextlib
import math
import pickle
import queue
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import IO, NamedTuple

from sphinx_repodoc.extraction.extract import Job
from sphinx_repodoc.extraction.worker import READY, Answer, ran_out_of_time
from sphinx_repodoc.languages import module_of
from sphinx_repodoc.processes import usable_cores
from sphinx_repodoc.reporting import RepodocError

# The CPU time that one file may take.
BASE_SECONDS = 10.0
SECONDS_PER_MEGABYTE = 30.0
WALL_FACTOR = 12
"""A worker that hangs without using the CPU is given up after this many times as long."""

_BYTES_PER_WORKER = 200_000
_BYTES_PER_BATCH = 50_000  # a worker would wait longer for each small file than it takes to read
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
        self._errors: IO[bytes] | None = None  # until it is ready
        self._is_dismissed = False
        self._deadline = math.inf
        self._stalled: subprocess.Popen[bytes] | None = None

    def attend(self, jobs: Mapping[str, Job]) -> list[Result]:
        answers: list[Answer] = []
        while left := list(jobs.values())[len(answers) :]:
            answers += self._run(left)
        return list(map(self._result, jobs, jobs.values(), answers))

    def _result(self, key: str, job: Job, answer: Answer) -> Result:
        if answer == _STALLED:
            # It had not used up its CPU time, so the fault may be the machine's.
            [answer] = self._run([job])
        if not isinstance(answer, str):
            return Result(key, answer)
        [plain] = self._run([job._replace(failure=answer)])
        return Result(key, {} if isinstance(plain, str) else plain, answer)

    def _run(self, jobs: Sequence[Job]) -> list[Answer]:
        """Return the answers, up to that for a job which ends the process."""
        if self._is_dismissed:
            return [_CRASHED]
        process = self._ready()
        assert process.stdin and process.stdout
        timed = [(job._replace(module=module_of(job.language)), _seconds_for(job)) for job in jobs]
        answers: list[Answer] = []
        try:
            pickle.dump(timed, process.stdin)
            process.stdin.flush()
            for _, seconds in timed:
                self._deadline = time.monotonic() + seconds * WALL_FACTOR
                answers.append(pickle.load(process.stdout))
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            answers.append(self._cause_of_end(process))
        self._deadline = math.inf
        return answers

    def _cause_of_end(self, process: subprocess.Popen[bytes]) -> str:
        if ran_out_of_time(process.returncode):
            return "parsing it took too long"
        return _STALLED if process is self._stalled else _CRASHED

    def end_if_stalled(self) -> None:
        if (process := self._process) and time.monotonic() > self._deadline:
            self._stalled = process
            process.kill()

    def start(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])]
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - closed when ready or stopped
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors
        )
        return self._process

    def _ready(self) -> subprocess.Popen[bytes]:
        process = self._process or self.start()
        errors, self._errors = self._errors, None
        if errors is None:
            return process
        with errors:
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
        if self._errors:
            self._errors.close()
        if process:
            process.kill()
            with contextlib.suppress(OSError), process:
                pass


def _seconds_for(job: Job) -> float:
    return BASE_SECONDS + SECONDS_PER_MEGABYTE * len(job.content) / 1e6


def _worker_count(sizes: Collection[int]) -> int:
    return min(usable_cores(), 1 + sum(sizes) // _BYTES_PER_WORKER, len(sizes))


class Workers:
    def __init__(self, sizes: Collection[int]) -> None:
        """Starting takes longer than parsing most edits, so start now for files of these sizes."""
        self._early = [_Worker() for _ in range(_worker_count(sizes))]
        for worker in self._early:
            worker.start()
            weakref.finalize(self, worker.stop)

    def run(self, jobs: Mapping[str, Job]) -> Iterator[Result]:
        """Yield a result for each job, in no fixed order."""
        workers, self._early = self._early, []
        wanted = _worker_count([len(job.content) for job in jobs.values()])
        workers += [_Worker() for _ in range(wanted - len(workers))]
        return _run_jobs(workers, jobs) if workers else iter(())


def _batches(jobs: Mapping[str, Job]) -> list[dict[str, Job]]:
    """Largest first, so that no worker is left alone with a big file at the end."""
    batches: list[dict[str, Job]] = []
    room = 0
    for key, job in sorted(jobs.items(), key=lambda item: -len(item[1].content)):
        if room <= 0:
            batches.append({})
            room = _BYTES_PER_BATCH
        batches[-1][key] = job
        room -= len(job.content)
    return batches


def _run_jobs(workers: list[_Worker], jobs: Mapping[str, Job]) -> Iterator[Result]:
    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def attend(batch: Mapping[str, Job]) -> list[Result]:
        worker = idle.get()
        try:
            return worker.attend(batch)
        finally:
            idle.put(worker)

    finished: queue.SimpleQueue[Future[list[Result]]] = queue.SimpleQueue()

    def next_finished() -> list[Result]:
        while True:
            for worker in workers:
                worker.end_if_stalled()
            with contextlib.suppress(queue.Empty):
                return finished.get(timeout=1).result()

    threads, batches = ThreadPoolExecutor(len(workers)), _batches(jobs)
    try:
        for batch in batches:
            threads.submit(attend, batch).add_done_callback(finished.put)
        for _ in batches:
            yield from next_finished()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.dismiss()
        threads.shutdown()
        for worker in workers:
            worker.stop()
