"""Run a command and measure it over all of its processes."""

import contextlib
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

REPODOC = [sys.executable, "-m", "sphinx_repodoc", "build", "-W"]
HEADER = f"{'':44}{'wall s':>9}{'CPU s':>9}{'peak MB':>9}{'site MB':>9}{'cache MB':>9}"


class Cost(NamedTuple):
    wall: float
    cpu: float
    memory: float
    site: float
    cache: float


def measure(name: str, command: list, out: Path) -> Cost:
    """Run *command*, which writes to *out*, and print a row for it."""
    before, start, peak = _children_cpu(), time.monotonic(), 0
    with open(out.with_suffix(".log"), "w") as log:
        process = psutil.Popen(list(map(str, command)), stdout=log, stderr=subprocess.STDOUT)
        while process.poll() is None:
            peak = max(peak, _memory(process))
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(min(1, 0.05 + (time.monotonic() - start) / 20))
    if process.returncode:
        sys.exit(f"{name} failed:\n{out.with_suffix('.log').read_text()[-2000:]}")
    wall, cache = time.monotonic() - start, _size(out / ".doctrees")
    cost = Cost(wall, _children_cpu() - before, peak / 1e6, _size(out) - cache, cache)
    print(f"{name[:44]:44}" + "".join(f"{value:9.1f}" for value in cost), flush=True)
    return cost


def print_ratios(name: str, ours: Cost, theirs: Cost) -> None:
    ratios = (one / other for one, other in zip(ours[:4], theirs, strict=False))
    print(f"{'  ' + name:44}" + "".join(f"{ratio:8.2f}x" for ratio in ratios), flush=True)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _memory(process: psutil.Process) -> int:
    """Return the proportional set size, which counts pages that forked processes share once."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                total += member.memory_full_info().pss
    return total


def _size(folder: Path) -> float:
    walked = os.walk(folder)
    return sum(os.path.getsize(f"{top}/{name}") for top, _, names in walked for name in names) / 1e6
