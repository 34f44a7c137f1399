"""Check that our security notes cover what ruff's rules for the same dangers find.

Usage: python benchmarks/python_security.py PATH
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings

RULES = {
    "S102": "exec",
    "S301": "pickle",
    "S307": "eval",
    "S506": "yaml-load",
    "S602": "shell-true",
    "S605": "os-system",
}
# ruff may point at an argument, where we point at the call's first line.
REACH = {"S506": 10, "S602": 10, "S605": 10}


def ruff_findings(root):
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--ignore-noqa"]
    command += ["--exit-zero", "--output-format=json", "--select", ",".join(RULES), str(root)]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return [
        (Path(found["filename"]).relative_to(root).as_posix(), found["location"]["row"], code)
        for found in json.loads(output)
        if (code := found["code"]) in RULES
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    root = parser.parse_args().path.resolve()
    repository = load_repository(root, parse_settings({"repodoc_include": ["*.py", "*.pyi"]}))
    ours = {
        (f.path, note.line, note.rule) for f in repository.catalog.files for note in f.record.notes
    }
    found, covered = Counter(), Counter()
    for path, line, code in ruff_findings(root):
        found[code] += 1
        if any((path, line - back, RULES[code]) in ours for back in range(REACH.get(code, 0) + 1)):
            covered[code] += 1
        else:
            print(f"missing {code} {path}:{line}")
    for code, rule in RULES.items():
        total = sum(note[2] == rule for note in ours)
        print(f"{code}: {covered[code]} of {found[code]} covered; {total} {rule} notes in all")
    return found != covered


if __name__ == "__main__":
    sys.exit(main())
