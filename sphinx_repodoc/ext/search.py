"""What Sphinx's own search learns of a page: path, summary and main symbols, never source."""

import re

from docutils import nodes

from sphinx_repodoc.analysis.summaries import main_symbols
from sphinx_repodoc.ext.site import Site

MAX_SYMBOLS = 12


def searchable(site: Site, docname: str) -> nodes.Element:
    path = site.paths[docname]
    summary = site.repository.summary(path)
    # Search takes `test_pool` for one word; people also type its parts.
    words = [re.sub(r"[\W_]", " ", path), summary.text if summary.is_authors else ""]
    if file := site.repository.catalog.by_path.get(path):
        words += [file.record.symbols[index].name for index in main_symbols(file)[:MAX_SYMBOLS]]
    title = nodes.title("", site.title(docname))
    return nodes.section("", title, nodes.paragraph("", " ".join(words)))
