"""Measure the finder's first query, and scrolling, on a site that the html builder wrote.

Usage: python -m benchmarks.finder SITE [QUERY ...] [--sample N] [--paths N] [--scroll PAGE]

Each query gets a fresh browser profile and is served without compression. `--sample` adds names
drawn from objects.inv, and says how often the results hold the symbol that was drawn. `--paths`
draws files from the tree, and says how often each comes first when its path is typed or pasted.
"""

import argparse
import random
import re
import statistics
import zlib
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser

from benchmarks.chromium import launched, local_context, served

# From opening the finder until the results are laid out.
_QUERY = """async (query) => {
  performance.clearResourceTimings();
  const start = performance.now();
  if (!document.querySelector(".rd-finder[open]")) repodoc.finder.open();
  const input = document.querySelector(".rd-query input");
  const results = document.getElementById("rd-results");
  input.value = query;
  input.dispatchEvent(new Event("input"));
  await new Promise((done) => new MutationObserver(done).observe(results, { childList: true }));
  results.getBoundingClientRect();
  const milliseconds = performance.now() - start;
  const loaded = performance.getEntriesByType("resource");
  return {
    milliseconds,
    bytes: loaded.reduce((sum, entry) => sum + entry.decodedBodySize, 0),
    links: [...results.querySelectorAll("a")].map((a) => decodeURI(a.href)),
    address: results.firstChild?.href ?? "",
    first: results.firstChild?.innerText.replaceAll("\\n", " ") ?? "",
  };
}"""
_FILES = """async () => {
  const below = async (address, path) => {
    const files = [];
    for (const child of await repodoc.tree.children(address)) {
      const inner = path + child.name;
      if (child.isFolder) files.push(...(await below(`${child.address}/`, `${inner}/`)));
      else files.push([inner, repodoc.pageUrl(child.address)]);
    }
    return files;
  };
  return below("", "");
}"""
_PATH_FORMS = ("{}", 'File "/home/someone/project/{}", line 1, in f')
_COLD_PATHS = 10
_SCROLL = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  document.getElementById("L1").scrollIntoView();
  const gaps = [];
  for (let last = await frame(); gaps.length < 300; ) {
    scrollBy(0, 120);
    const now = await frame();
    gaps.push(now - last);
    last = now;
  }
  return { lines: document.querySelector(".rd-listing pre").children.length, gaps };
}"""


def in_fresh_page(browser: Browser, url: str, script: str, argument: str = "") -> Any:
    with local_context(browser, viewport={"width": 1400, "height": 900}) as context:
        page = context.new_page()
        page.goto(url)
        page.wait_for_timeout(300)
        # The page's own processor time says more than the clock on a busy machine.
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        result = page.evaluate(script, argument)
        metrics = session.send("Performance.getMetrics")["metrics"]
        seconds = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
        return result | {"cpu_milliseconds": seconds * 1000}


def sampled(site: Path, number: int) -> list[tuple[str, str]]:
    """Return qualified names, each with the page that defines it."""
    inventory = zlib.decompress((site / "objects.inv").read_bytes().split(b"\n", 4)[4]).decode()
    found = re.findall(r"^\S+?::([\w.:]+) repo:symbol \S+ ([^#\s]+)", inventory, re.MULTILINE)
    return random.Random(0).sample(found, min(number, len(found)))


def report_queries(browser: Browser, url: str, queries: list[tuple[str, str]]) -> None:
    answers, firsts, listed = [], 0, 0
    for query, page in queries:
        answer = in_fresh_page(browser, url, _QUERY, query)
        answers.append(answer)
        kilobytes, milliseconds = answer["bytes"] / 1000, answer["milliseconds"]
        cost = (
            f"{kilobytes:4.0f} kB {milliseconds:5.0f} ms {answer['cpu_milliseconds']:4.0f} of CPU"
        )
        print(f"{cost}  {query} -> {answer['first']}")
        hits = [bool(page) and f"/{page}#" in link for link in answer["links"]]
        firsts, listed = firsts + any(hits[:1]), listed + any(hits)
    for key in ("bytes", "milliseconds", "cpu_milliseconds"):
        values = [answer[key] for answer in answers]
        print(f"{key}: median {statistics.median(values):,.0f}, most {max(values):,.0f}")
    if drawn := sum(bool(page) for _, page in queries):
        print(f"of {drawn} drawn symbols, {listed} are listed and {firsts} come first")


def report_paths(browser: Browser, url: str, number: int) -> list[str]:
    """Return the paths drawn. One page serves all, as an answer never depends on earlier ones."""
    with local_context(browser) as context:
        page = context.new_page()
        page.goto(url)
        files = page.evaluate(_FILES)
        drawn = random.Random(0).sample(files, min(number, len(files)))
        for form in _PATH_FORMS:
            missed = [
                path
                for path, address in drawn
                if page.evaluate(_QUERY, form.format(path))["address"].partition("#")[0] != address
            ]
            firsts = f"{len(drawn) - len(missed):,} of {len(drawn):,} files come first"
            print(f"{firsts} for {form.format('PATH')}", *missed[:10], sep="\n  missed: ")
    return [path for path, _ in drawn]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("queries", nargs="*")
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--paths", type=int, default=0)
    parser.add_argument("--scroll", metavar="PAGE")
    arguments = parser.parse_args()
    site = arguments.site
    data = [path.stat().st_size for path in (site / "_static/repodoc/data").rglob("*.js")]
    print(f"data: {sum(data):,} bytes in {len(data):,} files, the largest {max(data):,}")
    index = max(path.stat().st_size for path in site.glob("repo-keywords*.html"))
    print(f"largest page of the keyword index: {index:,} bytes")
    queries = [(query, "") for query in arguments.queries] + sampled(site, arguments.sample)
    with launched() as browser, served(site) as address:
        url = f"{address}/repo-keywords.html"
        if arguments.paths:
            paths = report_paths(browser, url, arguments.paths)
            queries += [(path, "") for path in paths[:_COLD_PATHS]]
        if queries:
            report_queries(browser, url, queries)
        if arguments.scroll:
            found = in_fresh_page(browser, f"{address}/{arguments.scroll}", _SCROLL)
            lines, gaps = found["lines"], found["gaps"]
            print(f"scrolling: {found['cpu_milliseconds'] / len(gaps):.1f} ms of CPU a frame")
            median, slow = statistics.median(gaps), statistics.quantiles(gaps, n=20)[-1]
            print(f"{lines:,} lines: a frame takes {median:.1f} ms; 95% take under {slow:.1f} ms")


if __name__ == "__main__":
    main()
