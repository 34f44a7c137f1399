"""Check a Markdown export with a CommonMark parser: links, anchors, sizes and sources.

Usage: python benchmarks/export_check.py EXPORT ROOT

Each page's source must be the text of the file under ROOT, with its secrets masked. A notebook is
shown as a script, which must hold each of its code cells.
"""

import html
import json
import os
import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sphinx_repodoc.discovery.decoding import decode
from sphinx_repodoc.discovery.secrets import mask
from sphinx_repodoc.output.markdown.markdown import NO_FINAL_LINE_END

MAX_INDEX_BYTES = 1_000_000

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_ADDRESS = re.compile(r'\s(?:href|src|srcset)="([^"]*)"')
_ANCHOR = re.compile(r'\s(?:id|name)="([^"]*)"')
_REMOTE = re.compile(r"[a-z]+:|//", re.IGNORECASE)
_PICTURES = {0x2400 + control: control for control in range(32)}


@dataclass
class Report:
    pages: int = 0
    links: int = 0
    sources: int = 0
    masked: int = 0
    notebooks: int = 0
    faults: list[str] = field(default_factory=list)


def _words(inline: Token) -> str:
    return "".join(t.content for t in inline.children or () if t.type in ("text", "code_inline"))


def _links_and_anchors(tokens: list[Token]) -> tuple[set[str], set[str]]:
    """Headings get the anchors that GitHub gives them."""
    links, anchors = set(), {""}
    slugs: Counter[str] = Counter()
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            slug = re.sub(r"[^\w -]", "", _words(tokens[index + 1]).lower()).replace(" ", "-")
            anchors.add(f"{slug}-{slugs[slug]}" if slugs[slug] else slug)
            slugs[slug] += 1
        for part in token.children or [token]:
            if part.type in ("link_open", "image"):
                links.add(str(part.attrs.get("href", part.attrs.get("src"))))
            elif part.type in ("html_inline", "html_block"):
                tags = " ".join(re.findall(r"<[^<>]*>", part.content))
                links.update(map(html.unescape, _ADDRESS.findall(tags)))
                anchors.update(map(html.unescape, _ANCHOR.findall(tags)))
    return links, anchors


def shown_source(tokens: list[Token]) -> str | None:
    """Return the text in a file page's section "Source", if it has one."""
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.tag == "h2":
            if tokens[index + 1].content != "Source":
                continue
            place = next(
                i for i in range(index, len(tokens)) if tokens[i].type in ("fence", "html_block")
            )
            text = tokens[place].content
            if tokens[place].type == "html_block":
                text = html.unescape(text.removeprefix("<pre><code>").rpartition("</code>")[0])
            is_cut = any(t.content == NO_FINAL_LINE_END for t in tokens[place + 1 : place + 3])
            return text.removesuffix("\n") if is_cut else text
    return None


def _holds_cells(shown: str, notebook: str) -> bool:
    cells = (cell for cell in json.loads(notebook).get("cells", ()) if cell["cell_type"] == "code")
    return all(mask("".join(cell["source"]))[0].rstrip("\n") in shown for cell in cells)


def _check_source(tokens: list[Token], page: Path, root: Path, report: Report) -> None:
    shown = shown_source(tokens)
    if shown is None:
        return
    report.sources += 1
    file = root / _words(tokens[1]).removeprefix("File ").translate(_PICTURES)
    text = decode(file.read_bytes()).text
    if shown != text:
        if shown == mask(text)[0]:
            report.masked += 1
        elif file.suffix.lower() == ".ipynb" and _holds_cells(shown, text):
            report.notebooks += 1
        else:
            report.faults.append(f"{page}: its source is not that of {file}")


def check(export: Path, root: Path) -> Report:
    report = Report()
    anchors: dict[str, set[str]] = {}
    wanted: defaultdict[str, dict[str, Path]] = defaultdict(dict)
    pages = (path for path in export.rglob("*") if path.suffix == ".md" or path.name == "llms.txt")
    for page in sorted(filter(Path.is_file, pages)):
        report.pages += 1
        tokens = _PARSER.parse(page.read_bytes().decode())
        links, anchors[os.path.normpath(page)] = _links_and_anchors(tokens)
        for address in (address for address in links if not _REMOTE.match(address)):
            location, _, anchor = address.partition("#")
            target = f"{page.parent}/{unquote(location)}" if location else page
            wanted[os.path.normpath(target)].setdefault(unquote(anchor), page)
            report.links += 1
        if page.name.endswith("_docs.md"):
            _check_source(tokens, page, root, report)
        elif page.name != "doc.md" and page.stat().st_size > MAX_INDEX_BYTES:
            report.faults.append(f"{page}: {page.stat().st_size:,} bytes")
    for target, found in wanted.items():
        present = anchors.get(target) or _other_anchors(Path(target))
        dead = (anchor for anchor in found if anchor not in present)
        report.faults += [f"{found[anchor]}: dead link to {target}#{anchor}" for anchor in dead]
    return report


def _other_anchors(file: Path) -> set[str]:
    """Return the anchors of an image, or of a page of the web site around the export."""
    file = file / "index.html" if file.is_dir() else file
    if not file.is_file():
        return set()
    return {"", *_ANCHOR.findall(file.read_text("utf-8") if file.suffix == ".html" else "")}


if __name__ == "__main__":
    found = check(Path(sys.argv[1]), Path(sys.argv[2]))
    print(
        *found.faults[:30],
        f"{found.pages:,} pages, {found.links:,} links, {found.sources:,} sources"
        f" ({found.masked:,} with masked secrets, {found.notebooks:,} notebooks),"
        f" {len(found.faults):,} faults",
        sep="\n",
    )
    sys.exit(bool(found.faults))
