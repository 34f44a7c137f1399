"""The sentence that a page opens with."""

from sphinx_repodoc.pages.blocks import Aside, Inline, Paragraph
from sphinx_repodoc.pages.context import Context


def lead(context: Context, path: str) -> Paragraph:
    """Return a file's or a folder's summary, with its source if that is another file."""
    summary = context.repository.summaries[path]
    phrase: list[Inline] = [summary.text]
    if summary.source:
        source = context.repository.files[summary.source]
        name = source.name if source.folder == path else source.path
        phrase += [Aside(" from "), context.file_ref(source, summary.line, name)]
    return Paragraph(phrase, "lead")
