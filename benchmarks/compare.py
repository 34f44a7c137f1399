"""Build trees with sphinx-repodoc and its peers, and print the costs and their ratios.

Usage: python benchmarks/compare.py [--doxygen TREE] [--rebuilds TREE] [--autoapi PACKAGE]
                                    [--host TREE] [--own-docs FOLDER] [--scale]

Needs Linux, the `benchmark` extra, and for --doxygen that program on the path. Trees must be in
git, and are never changed. --own-docs runs the folder's conf.py, with intersphinx switched off.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from edits import EDITS, add_a_sentence
from measuring import HEADER, REPODOC, measure, print_ratios
from synthetic import write_host_project, write_tree

DOXYFILE = """
INPUT = "{tree}"
OUTPUT_DIRECTORY = "{out}"
RECURSIVE = YES
FILE_PATTERNS = *.c *.cc *.cxx *.cpp *.h *.hh *.hpp *.inl *.cu *.cuh *.m *.mm *.py *.java *.md
EXTENSION_MAPPING = cu=C++ cuh=C++
EXTRACT_ALL = YES
SOURCE_BROWSER = YES
REFERENCED_BY_RELATION = YES
GENERATE_LATEX = NO
HAVE_DOT = NO
CLASS_GRAPH = NO
NUM_PROC_THREADS = 2
QUIET = YES
WARNINGS = NO
WARN_IF_DOC_ERROR = NO
"""
AUTOAPI_CONF = """
extensions = ["autoapi.extension", "sphinx.ext.viewcode"]
html_theme = "furo"
autoapi_dirs = [{package!r}]
"""
OWN_CONF = """
extensions = [*globals().get("extensions", []), *{added}]
intersphinx_mapping = {{}}
"""
TRIES = 3
OWN_TRIES = 7
SPHINX = [sys.executable, "-m", "sphinx"]


def _clone(original: Path, work: Path) -> Path:
    work.mkdir(exist_ok=True)
    if not (work / original.name).exists():
        subprocess.run(["git", "clone", "-q", original, work / original.name], check=True)
    return work / original.name


def against_doxygen(original: Path, work: Path) -> float:
    """Return Doxygen's time, which each of its builds takes: it has no cache."""
    tree = _clone(original, work)
    (work / "Doxyfile").write_text(DOXYFILE.format(tree=tree, out=work / "doxygen"))
    doxygen = measure("Doxygen", ["doxygen", work / "Doxyfile"], work / "doxygen")
    for name, out, jobs in (("without -j", work / "serial", 1), ("-j 2", work / "parallel", 2)):
        ours = measure(f"cold, {name}", [*REPODOC, tree, "-o", out, "-j", jobs], out)
        print_ratios("of Doxygen", ours, doxygen)
        print(f"  published: {_published_files(out):,} files")
    return doxygen.wall


def _published_files(out: Path) -> int:
    files = (file for file in out.rglob("*") if file.is_file())
    return sum(".doctrees" not in file.relative_to(out).parts for file in files)


def rebuilds(original: Path, work: Path, doxygen: float | None) -> None:
    """Time each kind of edit on several random files. Compare with Doxygen, or with no change."""
    tree, out = _clone(original, work), work / "serial"
    command = [*REPODOC, tree, "-o", out]
    if not out.exists():
        measure("cold, without -j", command, out)
    generator, times = random.Random(1), {}
    # The kinds take turns, so that a machine whose speed drifts favours none of them.
    for edit in (None, *EDITS) * TRIES:
        kind = edit.__name__.replace("_", " ") if edit else "no change"
        before, search_data = _page_times(out), _search_data(out)
        name = f"{kind}: {edit(tree, generator).name}" if edit else kind
        times.setdefault(kind, []).append(measure(name, command, out).wall)
        now = _search_data(out)
        share = sum(size for *_, size in now - search_data) / sum(size for *_, size in now)
        pages = len(_page_times(out) - before)
        print(f"  rewritten: {pages} pages, and {share:.1%} of the search data")
    medians = {kind: statistics.median(walls) for kind, walls in times.items()}
    name, other = ("Doxygen", doxygen) if doxygen else ("no change", medians["no change"])
    for kind, median in medians.items():
        print(f"{'median, ' + kind:44}{median:9.1f}{median / other:8.3f}x {name}")


def _page_times(out: Path) -> set[tuple[Path, int]]:
    pages = [*(out / "repo").rglob("*.html"), *out.glob("repo-keywords*.html")]
    return {(page, page.stat().st_mtime_ns) for page in pages}


def _search_data(out: Path) -> set[tuple[Path, int, int]]:
    files = (out / "_static/repodoc/data/search").rglob("*.js")
    return {(file, file.stat().st_mtime_ns, file.stat().st_size) for file in files}


def against_autoapi(package: Path, work: Path) -> None:
    source, out = work / "autoapi-source", work / "autoapi"
    source.mkdir()
    (source / "conf.py").write_text(AUTOAPI_CONF.format(package=str(package)))
    (source / "index.rst").write_text("API\n===\n\n.. toctree::\n")
    autoapi = measure("AutoAPI with viewcode", [*SPHINX, source, out], out)
    ours = measure("sphinx-repodoc", [*REPODOC, package, "-o", work / "ours"], work / "ours")
    print_ratios("of AutoAPI", ours, autoapi)


def host_pages(tree: Path, work: Path) -> None:
    """Time the writing of a project's own pages, with the extension and without."""
    seconds = []
    for name, root in (("without", None), ("with", tree)):
        source = write_host_project(work / f"host-{name}", root)
        runs = [
            subprocess.run(
                [*SPHINX, "-qa", source, source / "out"], capture_output=True, check=True
            )
            for _ in range(3)
        ]
        seconds.append(min(float(run.stdout) for run in runs))
        print(f"{'host pages, ' + name + ' the extension':53}{seconds[-1]:9.2f}")
    print(f"{'  ratio':53}{seconds[1] / seconds[0]:8.2f}x")


def own_docs(original: Path, work: Path) -> None:
    """Time a project's own documentation after a sentence of prose, with us and without."""
    asked = ["git", "-C", original, "rev-parse", "--show-toplevel"]
    root = Path(subprocess.run(asked, capture_output=True, check=True, text=True).stdout.strip())
    medians = []
    for name, added in (("without", []), ("with", ["sphinx_repodoc"])):
        source = _clone(root, work / f"docs-{name}") / original.relative_to(root)
        with open(source / "conf.py", "a") as conf:
            conf.write(OWN_CONF.format(added=added))
        out, generator, times = work / f"docs-{name}" / "site", random.Random(1), []
        command = [*SPHINX, source, out]
        measure(f"cold, {name} the extension", command, out)
        for _ in range(OWN_TRIES):
            edited = add_a_sentence(source, generator).name
            times.append(measure(f"  a sentence in {edited}", command, out).wall)
        medians.append(statistics.median(times))
    print(f"{'medians':44}{medians[0]:9.2f}{medians[1]:9.2f}, {medians[1] - medians[0]:.2f} s more")


def scale(work: Path) -> None:
    for sizes, per_folder, label in (
        ((3000, 30_000), 30, ""),
        ((300, 3000), 3000, " in one folder"),
    ):
        costs = []
        for size in sizes:
            tree, out = work / f"tree-{size}-{per_folder}", work / f"site-{size}-{per_folder}"
            write_tree(tree, size, per_folder)
            costs.append(measure(f"{size:,} files{label}", [*REPODOC, tree, "-o", out], out))
        print_ratios("ten times the files", costs[1], costs[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--doxygen", type=Path, metavar="TREE", help="cold builds")
    parser.add_argument("--rebuilds", type=Path, metavar="TREE", help="everyday edits")
    parser.add_argument("--autoapi", type=Path, metavar="PACKAGE", help="one Python package")
    parser.add_argument("--host", type=Path, metavar="TREE", help="the cost to a host's own pages")
    parser.add_argument("--own-docs", type=Path, metavar="FOLDER", help="a project's own docs")
    parser.add_argument("--scale", action="store_true", help="generated trees of growing size")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="build here, and keep it all")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = (arguments.keep or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        print(HEADER)
        doxygen = arguments.doxygen and against_doxygen(arguments.doxygen.resolve(), work / "large")
        if arguments.rebuilds:
            is_same = arguments.rebuilds == arguments.doxygen
            place = work / ("large" if is_same else "rebuilds")
            rebuilds(arguments.rebuilds.resolve(), place, doxygen if is_same else None)
        for tree, run in (
            (arguments.autoapi, against_autoapi),
            (arguments.host, host_pages),
            (arguments.own_docs, own_docs),
        ):
            if tree:
                run(tree.resolve(), work)
        if arguments.scale:
            scale(work)


if __name__ == "__main__":
    main()
