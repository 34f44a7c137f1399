"""Build trees with sphinx-repodoc and its peers, and print the costs and their ratios.

Usage: python benchmarks/compare.py [--doxygen TREE] [--autoapi PACKAGE] [--host TREE] [--scale]

Needs Linux, the `benchmark` extra, and `doxygen` on the path. Trees must be in git, and are
never changed.
"""

import argparse
import ast
import random
import subprocess
import sys
import tempfile
from pathlib import Path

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
EDITS = 3
SPHINX = [sys.executable, "-m", "sphinx"]


def against_doxygen(original: Path, work: Path) -> None:
    tree = work / original.name
    subprocess.run(["git", "clone", "-q", original, tree], check=True)
    (work / "Doxyfile").write_text(DOXYFILE.format(tree=tree, out=work / "doxygen"))
    doxygen = measure("Doxygen", ["doxygen", work / "Doxyfile"], work / "doxygen")

    def ours(name: str, out: Path, *options: str) -> None:
        print_ratios(
            "of Doxygen", measure(name, [*REPODOC, tree, "-o", out, *options], out), doxygen
        )

    out = work / "parallel"
    ours("cold, without -j", work / "serial")
    ours("cold, -j 2", out, "-j", "2")
    before = _page_times(out)
    ours("no change", out, "-j", "2")
    print(f"  pages rewritten: {len(_page_times(out) - before)}")
    generator = random.Random(1)
    for _ in range(EDITS):
        before = _page_times(out)
        ours(f"edit in {_edit_a_function(tree, generator)}", out, "-j", "2")
        print(f"  pages rewritten: {len(_page_times(out) - before)}")


def _page_times(out: Path) -> set[tuple[Path, int]]:
    pages = [*(out / "repo").rglob("*.html"), *out.glob("repo-keywords*.html")]
    return {(page, page.stat().st_mtime_ns) for page in pages}


def _edit_a_function(tree: Path, generator: random.Random) -> str:
    """Add a line to a random Python function, which moves all that follows it."""
    files = sorted(tree.rglob("*.py"))
    for file in generator.sample(files, len(files)):
        text = file.read_text("utf-8")
        try:
            functions = [n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.FunctionDef)]
        except SyntaxError:
            continue
        if functions := [function for function in functions if len(function.body) > 1]:
            statement = generator.choice(functions).body[-1]
            rows = text.split("\n")
            rows.insert(statement.lineno - 1, " " * statement.col_offset + "print(__name__)")
            file.write_text("\n".join(rows), "utf-8")
            return file.name
    sys.exit("the tree has no Python function to edit")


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
    parser.add_argument("--doxygen", type=Path, metavar="TREE", help="cold builds and rebuilds")
    parser.add_argument("--autoapi", type=Path, metavar="PACKAGE", help="one Python package")
    parser.add_argument("--host", type=Path, metavar="TREE", help="the cost to a host's own pages")
    parser.add_argument("--scale", action="store_true", help="generated trees of growing size")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="build here, and keep it all")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = (arguments.keep or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        print(HEADER)
        for tree, run in (
            (arguments.doxygen, against_doxygen),
            (arguments.autoapi, against_autoapi),
            (arguments.host, host_pages),
        ):
            if tree:
                run(tree.resolve(), work)
        if arguments.scale:
            scale(work)


if __name__ == "__main__":
    main()
