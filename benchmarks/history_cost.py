"""Measure what the history section and the page of changes add to a cold build.

Usage: python -m benchmarks.history_cost PATH [--runs 5] [--since REV]

The two builds take turns on one core, so a machine whose speed drifts slows both alike.
Needs Linux.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measuring import REPODOC
from sphinx_repodoc.settings import SECTIONS

WITHOUT = [
    "--since",
    "",
    "-D",
    "repodoc_sections=" + ",".join(s for s in SECTIONS if s != "history"),
]


def cpu_seconds(tree: Path, settings: list[list[str]]) -> list[float]:
    core = str(min(os.sched_getaffinity(0)))
    with tempfile.TemporaryDirectory() as scratch:
        builds = [
            subprocess.Popen(
                ["taskset", "-c", core, *REPODOC, tree, "-o", f"{scratch}/{number}", *options],
                stdout=subprocess.DEVNULL,
            )
            for number, options in enumerate(settings)
        ]
        results = [os.wait4(build.pid, 0) for build in builds]
    if any(status for _, status, _ in results):
        raise SystemExit("a build failed")
    return [usage.ru_utime + usage.ru_stime for *_, usage in results]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--since")
    options = parser.parse_args()
    shares = []
    since = ["--since", options.since] if options.since else []
    for _ in range(options.runs):
        without, whole = cpu_seconds(options.tree, [WITHOUT, since])
        shares.append(whole / without - 1)
        print(f"{without:.2f} s without, {whole:.2f} s with: {shares[-1]:+.1%}", flush=True)
    print(f"median: {statistics.median(shares):+.1%}")


if __name__ == "__main__":
    main()
