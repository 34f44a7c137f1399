"""Check the text search of a built site against `git grep`, and measure its first results.

Usage: python -m benchmarks.text_search TREE SITE [--queries N] [--seed N] [TEXT ...]

SITE is the output of `sphinx-repodoc build TREE`. The queries are drawn from the tree's own lines:
phrases, parts of names, punctuation and regular expressions in turn. Each gets a fresh browser
profile, and is served without compression. Masked lines and notebooks are left out on both sides.
"""

import argparse
import random
import re
import statistics
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from playwright.sync_api import Browser

from benchmarks.chromium import launched, served
from sphinx_repodoc.discovery.root import root_at
from sphinx_repodoc.index.files import File
from sphinx_repodoc.pipeline import Snapshot
from sphinx_repodoc.settings import Settings

FIRST = 20
_KINDS = {
    "phrase": r"\b[A-Za-z]+(?: [A-Za-z]+){1,4}\b",
    "part of a name": r"(?<=[A-Za-z]\w)\w{6,14}",
    "punctuation": r"\w{3,9}[^\w\s]{1,3}\w{0,6}",
    "expression": r"([A-Za-z_]{4,})\W.*?([A-Za-z_]{4,})",
}
# From the moment that the search's script asks for its first file, until the results are laid out.
_WATCH = """
const observer = new MutationObserver(() => {
  const isDone = document.querySelector(".rd-results[aria-busy=false]");
  if (!isDone && document.querySelectorAll(".rd-hit").length < %d) return;
  observer.disconnect();
  document.body.getBoundingClientRect();
  const loaded = performance.getEntries().filter((e) => e.name.includes("/search/"));
  const bytes = loaded.reduce((sum, entry) => sum + entry.decodedBodySize, 0);
  window.first = [bytes, performance.now() - loaded[0].startTime, performance.now()];
});
observer.observe(document, { childList: true, subtree: true, attributeFilter: ["aria-busy"] });
performance.setResourceTimingBufferSize(10000);
"""
_SHOWN = """() => [...document.querySelectorAll(".rd-holder")].flatMap((file) =>
  [...file.querySelectorAll(".rd-number")]
    .map((n) => [file.firstChild.textContent, +n.textContent]))
"""


class Query(NamedTuple):
    kind: str
    text: str
    matches_case: bool = False

    @property
    def is_regex(self) -> bool:
        return self.kind == "expression"


def drawn(files: list[File], number: int, seed: int) -> Iterator[Query]:
    generator = random.Random(seed)
    for turn in range(number):
        kind, found = list(_KINDS)[turn % len(_KINDS)], None
        while not found:
            record = generator.choices(files, [file.record.length for file in files])[0].record
            found = re.search(_KINDS[kind], record.row(generator.randint(1, record.length)), re.A)
        text = found[0]
        if kind == "expression":
            shapes = (
                "{}.*{}",
                r"\b{}\b.+{}",
                r"(?:{}|no_such_name)\W[^;]*{}",
                r"^.*{}[^\w].*{}\w*",
            )
            text = generator.choice(shapes).format(*found.groups())
        yield Query(kind, text, matches_case=turn % 5 == 4)


def grepped(tree: Path, query: Query) -> set[tuple[str, int]]:
    options = ["-P" if query.is_regex else "-F", *([] if query.matches_case else ["-i"])]
    command = ["git", "-C", tree, "grep", "-a", "-n", "-z", *options, "-e", query.text]
    output = subprocess.run(command, capture_output=True, check=False).stdout
    places = (row.split(b"\0")[:2] for row in output.split(b"\n") if row)
    return {(path.decode(errors="replace"), int(line)) for path, line in places}


def searched(browser: Browser, address: str, query: Query) -> tuple[list[float], list[list]]:
    """Return the cost of the first results, and then all of them."""
    switches = {"case": int(query.matches_case), "regex": int(query.is_regex)}
    # Routing would slow each request, and the browser can look up no other host anyway.
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(300_000)
        page.add_init_script(_WATCH % FIRST)
        page.goto(f"{address}/repo-search.html?{urlencode({'q': query.text, **switches})}")
        page.wait_for_selector(".rd-results[aria-busy=false]")
        if (everything := page.get_by_role("button", name="Show all")).is_visible():
            everything.click()
            page.wait_for_selector(".rd-results[aria-busy=false]")
        return page.evaluate("first"), page.evaluate(_SHOWN)


def comparable(places: set[tuple[str, int]], files: Mapping[str, File]) -> set[tuple[str, int]]:
    return {(p, n) for p, n in places if p in files and n not in files[p].record.masked_lines}


def report_size(site: Path) -> None:
    for folder in sorted(filter(Path.is_dir, (site / "_static/repodoc/data/search").iterdir())):
        sizes = [file.stat().st_size for file in folder.iterdir()]
        print(f"{folder.name}: {sum(sizes) / 1e6:.1f} MB in {len(sizes):,} files")
    published = [f for f in site.rglob("*") if f.is_file() and ".doctrees" not in f.parts]
    print(f"the whole site: {len(published):,} files")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("site", type=Path)
    parser.add_argument("texts", nargs="*", help="asked as well as the drawn ones")
    parser.add_argument("--queries", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_intermixed_args()
    tree, site = arguments.tree.resolve(), arguments.site.resolve()
    report_size(site)
    repository = Snapshot(root_at(tree), Settings(), site / ".doctrees/repodoc").open()
    files = {p: f for p, f in repository.files.items() if f.record.length and not f.entry.kernel}
    queries = [*drawn(list(files.values()), arguments.queries, arguments.seed)]
    queries += [Query("given", text) for text in arguments.texts]
    costs, exact = [], 0
    with launched() as browser, served(site) as address:
        for query in queries:
            cost, shown = searched(browser, address, query)
            ours = comparable(set(map(tuple, shown)), files)
            differing = ours ^ comparable(grepped(tree, query), files)
            exact += not differing and len(set(map(tuple, shown))) == len(shown)
            costs += [] if query.is_regex else [cost]
            figures = f"{cost[0] / 1000:6.0f} kB {cost[1]:5.0f} ms {len(ours):6} lines"
            print(f"{figures}  {query.kind}: {query.text}", *sorted(differing)[:3], flush=True)
    print(f"{exact} of {len(queries)} queries give exactly git grep's lines")
    labels = ("bytes", "ms", "ms with the loading of the page")
    for label, values in zip(labels, zip(*costs, strict=True), strict=True):
        print(
            f"plain text, {label}: median {statistics.median(values):,.0f}, most {max(values):,.0f}"
        )


if __name__ == "__main__":
    main()
