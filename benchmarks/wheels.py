"""Show that a project's dependencies install from wheels alone, on each platform that we support.

pip's `--platform` chooses wheels, but pip still judges environment markers by the machine that it
runs on. So markers are judged here for the target, and what they add is downloaded in a further
round. What only this machine needs is downloaded too, which can give a false alarm but no false
pass.
"""

import argparse
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from email import message_from_bytes
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


class Platform(NamedTuple):
    system: str  # as platform.system() names it
    machine: str
    tags: list[str]


def _glibc(machine: str) -> Platform:
    # pip does not infer the older tags from a newer one.
    names = [f"manylinux_2_{minor}" for minor in range(28, 4, -1)] + ["manylinux2014"]
    return Platform("Linux", machine, [f"{name}_{machine}" for name in names])


PLATFORMS = {
    "manylinux_2_28 x86-64": _glibc("x86_64"),
    "manylinux_2_28 arm64": _glibc("aarch64"),
    "musl x86-64": Platform("Linux", "x86_64", ["musllinux_1_2_x86_64", "musllinux_1_1_x86_64"]),
    "macOS 11 x86-64": Platform("Darwin", "x86_64", ["macosx_11_0_x86_64"]),
    "macOS 11 arm64": Platform("Darwin", "arm64", ["macosx_11_0_arm64"]),
    "Windows x86-64": Platform("Windows", "AMD64", ["win_amd64"]),
}


def marker_values(platform: Platform, python: str) -> dict[str, str]:
    is_windows = platform.system == "Windows"
    return {
        "os_name": "nt" if is_windows else "posix",
        "sys_platform": "win32" if is_windows else platform.system.lower(),
        "platform_system": platform.system,
        "platform_machine": platform.machine,
        "python_version": python,
        "python_full_version": f"{python}.0",
        "implementation_version": f"{python}.0",
    }


def declared_in(folder: Path) -> dict[str, list[str]]:
    """Return what each wheel in *folder* requires, by its name."""
    declared = {}
    for wheel in folder.glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            names = (name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
            metadata = message_from_bytes(archive.read(min(names, key=len)))
        declared[str(canonicalize_name(metadata["Name"]))] = metadata.get_all("Requires-Dist", [])
    return declared


def needed(roots: list[str], declared: dict[str, list[str]], values: dict[str, str]) -> set[str]:
    """Return the requirements that hold on the target, without their markers."""
    found: set[str] = set()
    pending = [(text, "") for text in roots]
    while pending:
        text, extra = pending.pop()
        requirement = Requirement(text)
        marker, requirement.marker = requirement.marker, None
        if str(requirement) in found or (marker and not marker.evaluate(values | {"extra": extra})):
            continue
        found.add(str(requirement))
        for onward in declared.get(canonicalize_name(requirement.name), []):
            pending += [(onward, extra) for extra in ("", *requirement.extras)]
    return found


def download(roots: list[str], platform: Platform, python: str) -> list[str]:
    """Return the names of the wheels that the target needs. Raises if pip finds no such set."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    command += [f"--python-version={python}", *(f"--platform={tag}" for tag in platform.tags)]
    values = marker_values(platform, python)
    asked = needed(roots, {}, values)
    while True:
        with tempfile.TemporaryDirectory() as folder:
            arguments = [*command, "--dest", folder, *sorted(asked)]
            subprocess.run(arguments, check=True, capture_output=True, text=True)
            declared = declared_in(Path(folder))
        wanted = needed(roots, declared, values)
        if wanted <= asked:
            return sorted(declared)
        asked |= wanted


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("path", type=Path, help="the folder that holds pyproject.toml")
    parser.add_argument("--python", nargs="+", default=["3.11", "3.13"], metavar="VERSION")
    arguments = parser.parse_args()
    project = tomllib.loads((arguments.path / "pyproject.toml").read_text("utf-8"))["project"]
    failures = 0
    for python in arguments.python:
        for name, platform in PLATFORMS.items():
            try:
                outcome = f"{len(download(project['dependencies'], platform, python))} wheels"
            except subprocess.CalledProcessError as error:
                failures += 1
                errors = (line for line in error.stderr.splitlines() if line.startswith("ERROR"))
                outcome = "\n  ".join(["FAILED", *errors])
            print(f"Python {python}, {name}: {outcome}", flush=True)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
