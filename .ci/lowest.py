"""Print a pip constraints file that holds each dependency at the lowest version that we declare."""

import re
import sys
import tomllib
from pathlib import Path

pyproject = Path(__file__).parents[1] / "pyproject.toml"
for requirement in tomllib.loads(pyproject.read_text("utf-8"))["project"]["dependencies"]:
    found = re.match(r"([\w.-]+)[^;]*?>=\s*([\w.]+)", requirement)
    if not found:
        sys.exit(f"Give {requirement!r} a lower bound (>=) in pyproject.toml.")
    print(f"{found[1]}=={found[2]}")
