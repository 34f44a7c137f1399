"""Weigh the pages of a Markdown export against the source that they document.

Usage: python benchmarks/export_size.py EXPORT ROOT [FOLDER]

Every page below FOLDER counts: those of files, of their keywords and of folders. Without a folder,
so do the book and the keyword index.
"""

import re
import sys
from collections import Counter
from pathlib import Path

_TITLE = re.compile(r"# File `(.+)`\n")


def weigh(export: Path, root: Path) -> tuple[int, Counter[str]]:
    """Return the bytes of the source, and those of each kind of page."""
    source, pages = 0, Counter[str]()
    for page in filter(Path.is_file, export.rglob("*.md")):
        kind = re.search(r"(_docs|_kw|index|doc|sub|keywords|book)(-\d+)?\.md$", page.name)
        pages[kind[1] if kind else "other"] += page.stat().st_size
        text = page.read_text("utf-8")
        if (title := _TITLE.match(text)) and "\n## Source\n" in text:
            source += (root / title[1]).stat().st_size
    return source, pages


if __name__ == "__main__":
    source, pages = weigh(Path(sys.argv[1], *sys.argv[3:]), Path(sys.argv[2]))
    print(", ".join(f"{kind} {size / 1000:,.0f} kB" for kind, size in pages.most_common()))
    total = pages.total()
    print(f"source {source / 1000:,.0f} kB, pages {total / 1000:,.0f} kB: {total / source:.2f}")
