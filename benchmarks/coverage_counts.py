"""Compare the lines that we take from a coverage report with its tool's own counts, file by file.

SUMMARY is the tool's JSON summary of the same run, with paths from ROOT or from --made-in:

  coverage.py  coverage run -m pytest; coverage xml; coverage lcov; coverage json
  gcovr        gcovr --cobertura coverage.xml --lcov coverage.lcov --json-summary coverage.json
  c8           c8 -r lcovonly -r cobertura -r json-summary COMMAND

To test the matching of paths too, make the reports in one copy of the tree, and give another.
"""

import argparse
import json
import sys
from pathlib import Path

from sphinx_repodoc.discovery.coverage import read_coverage
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.root import root_at
from sphinx_repodoc.settings import Settings

Counts = dict[str, tuple[int, int]]
"""By path, the lines run and the lines in all."""


def own_counts(summary: Path, made_in: Path) -> Counts:
    data = json.loads(summary.read_bytes())
    if "meta" in data:
        files = {path: file["summary"] for path, file in data["files"].items()}
        counts = {path: (n["covered_lines"], n["num_statements"]) for path, n in files.items()}
    elif "files" in data:
        counts = {n["filename"]: (n["line_covered"], n["line_total"]) for n in data["files"]}
    else:
        del data["total"]
        counts = {path: (n["lines"]["covered"], n["lines"]["total"]) for path, n in data.items()}
    return {path.removeprefix(f"{made_in}/"): pair for path, pair in counts.items() if pair[1]}


def differences(selection: Selection, report: Path, expected: Counts) -> list[str]:
    measured, problems = read_coverage(selection, [str(report.resolve())])
    ours = {path: (len(run), len(run) + len(missed)) for path, (run, missed) in measured.items()}
    run, total = (sum(pair[n] for pair in ours.values()) for n in (0, 1))
    print(
        f"{report.name}: {len(ours):,} of {len(expected):,} files, {run:,} of {total:,} lines run"
    )
    return [problem.message for problem in problems] + [
        f"{path}: ours {ours.get(path)}, the tool's {expected.get(path)}"
        for path in sorted(ours.keys() | expected.keys())
        if ours.get(path) != expected.get(path)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("root", type=Path)
    parser.add_argument("summary", type=Path)
    parser.add_argument("reports", type=Path, nargs="+")
    parser.add_argument("--made-in", type=Path, help="the folder where the tool ran")
    arguments = parser.parse_args()
    selection = Selection(root_at(arguments.root), Settings(), (), {})
    expected = own_counts(arguments.summary, (arguments.made_in or arguments.root).resolve())
    faults = [one for name in arguments.reports for one in differences(selection, name, expected)]
    print(*faults[:30], f"{len(faults):,} differences", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
