"""Write our pages under -j.

Sphinx would compose every page in the main process, far ahead of one process fewer than asked for,
and keep them all in memory meanwhile. Here each of N processes composes what it writes.
"""

from collections.abc import Sequence
from typing import Any

import sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.docutils import new_document
from sphinx.util.parallel import ParallelTasks, make_chunks

from sphinx_repodoc.ext.messages import progress_line
from sphinx_repodoc.ext.site import Site

MIN_PAGES = 50
"""For fewer, starting processes costs more than it saves."""


def write_in_parallel(
    builder: StandaloneHTMLBuilder, site: Site, docnames: Sequence[str], processes: int
) -> None:
    progress = progress_line()
    done, unused = 0, new_document("")

    def write(chunk: Sequence[str]) -> list[tuple[str, str | None]]:
        # This process's search index would be lost with it.
        builder.indexer = None
        for docname in chunk:
            doctree = builder.env.get_and_resolve_doctree(docname, builder, **_tags(builder))
            builder.write_doc_serialized(docname, doctree)
            builder.write_doc(docname, doctree)
        return [(docname, site.plan.composed.get(docname)) for docname in chunk]

    def collect(chunk: Sequence[str], digests: list[tuple[str, str | None]]) -> None:
        nonlocal done
        for docname, value in digests:
            if value:
                site.plan.composed[docname] = value
            # The builder's hook supplies what there is to index.
            builder.index_page(docname, unused, builder.env.longtitles[docname].astext())
        done += len(chunk)
        progress("writing the repository's pages", done, len(docnames))

    tasks = ParallelTasks(processes)
    for chunk in make_chunks(docnames, processes):
        tasks.add_task(write, chunk, collect)
    tasks.join()


def _tags(builder: StandaloneHTMLBuilder) -> dict[str, Any]:
    return {"tags": builder.tags} if sphinx.version_info >= (9,) else {}
