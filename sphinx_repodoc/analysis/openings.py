"""What the first lines of a page, a table or a short file show of it."""

import re

from sphinx_repodoc.index.files import File
from sphinx_repodoc.syntax.prose import is_licence, shorten
from sphinx_repodoc.wording import FEW, a_few

_HEAD = 4000
_MAX_QUOTED = 70
_FEW_LINES = 3
_WORDS = r"\s*([^\W\d_][^<>{}%\n]{2,80}?)\s*"
_TITLE = re.compile(rf"<(?:title|h1)>{_WORDS}</|\{{% block title %\}}{_WORDS}\{{%", re.IGNORECASE)
_EXTENDS = re.compile(r"""\{%-? *extends +["']([\w./-]+)["']""")
_IMAGE = re.compile(r"^FROM +(?:--\S+ +)?([\w./:-]+)(?: |$)", re.MULTILINE | re.IGNORECASE)
_COLUMNS = re.compile(r"[A-Za-z_][\w .-]{0,40}(?:[,;\t][A-Za-z_][\w .-]{0,40})+\r?$")


def heading(file: File) -> str:
    """Return "is titled “Log in”", "has the columns a and b" or the like, or ""."""
    head, language = file.record.lines.text[:_HEAD], file.entry.language or ""
    if file.name.endswith((".csv", ".tsv")) and _COLUMNS.match(row := head.partition("\n")[0]):
        names = re.split(r"[,;\t]", row.strip())
        return f"has {'the columns ' * (len(names) <= FEW)}{a_few(names, 'columns')}"
    if language == "docker" and (image := _IMAGE.search(head)):
        return f"builds on the image {image[1]}"
    if language.startswith(("html", "text")):
        if title := _TITLE.search(head):
            return f"is titled “{title[1] or title[2]}”"
        if base := _EXTENDS.search(head):
            return f"extends {base[1]}"
    return ""


def first_words(file: File) -> str:
    """Quote the start of plain text, or of a file that has little else."""
    if file.entry.language != "text" and file.record.length > _FEW_LINES:
        return ""
    head = file.record.lines.text[:_HEAD]
    rows = (" ".join(row.split()) for row in head.split("\n"))
    first = next((row for row in rows if re.search(r"[^\W\d_]{3}", row)), "")
    is_fit = first.isprintable() and first and not is_licence(first)
    return f"starts with “{shorten(first, _MAX_QUOTED)}”" if is_fit else ""
