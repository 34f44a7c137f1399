"""Check every link of a built HTML site: its file must exist, and so must its anchor.

Usage: python benchmarks/dead_links.py OUTPUT_FOLDER
"""

import base64
import html
import os
import re
import sys
import zlib
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote

_TAG = re.compile(r"<(?:a|img|link|script|source)\s[^<>]*")
_ADDRESS = re.compile(r'\s(?:href|src|srcset)="([^"]*)"')
_ANCHOR = re.compile(r'<\w+\s(?:[^<>]*?\s)?(?:id|name)="([^"]*)"')
_REMOTE = re.compile(r"[a-z]+:|//")
_REST = re.compile(r'<\w+ (?:data-rest|hidden data-uses)="([^"]*)"')


def with_rests(markup: str) -> str:
    """Return a page's markup, followed by the parts of its lists that are compressed."""
    rests = (zlib.decompress(base64.b64decode(rest)).decode() for rest in _REST.findall(markup))
    return markup + "".join(map(with_rests, rests))


def dead_links(site: Path) -> tuple[int, list[str]]:
    """Return how many distinct links the pages have, and a line for each dead one."""
    wanted: defaultdict[str, dict[str, Path]] = defaultdict(dict)
    total = 0
    for page in site.rglob("*.html"):
        tags = " ".join(set(_TAG.findall(with_rests(page.read_text("utf-8")))))
        for address in set(_ADDRESS.findall(tags)):
            if not _REMOTE.match(address):
                location, _, anchor = html.unescape(address).partition("#")
                location = unquote(location.partition("?")[0])
                target = os.path.normpath(f"{page.parent}/{location}") if location else str(page)
                wanted[target].setdefault(unquote(anchor), page)
                total += 1
    dead = []
    for target, anchors in wanted.items():
        file = Path(target, "index.html") if os.path.isdir(target) else Path(target)
        present = set()
        if file.is_file():
            text = file.read_text("utf-8") if file.suffix == ".html" else ""
            present = {"", "top", *map(html.unescape, _ANCHOR.findall(text))}
        dead += [f"{page}: {target}#{a}" for a, page in anchors.items() if a not in present]
    return total, sorted(dead)


if __name__ == "__main__":
    total, dead = dead_links(Path(sys.argv[1]))
    print(*dead[:30], f"{total:,} links, {len(dead):,} dead", sep="\n")
    sys.exit(bool(dead))
