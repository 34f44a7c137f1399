"""The page of a file. A section with nothing to say is left out."""

from collections.abc import Callable, Sequence
from functools import partial

from sphinx_repodoc.index.files import File
from sphinx_repodoc.pages import (
    about,
    dependencies,
    history,
    metadata,
    notes,
    overview,
    source,
    symbols,
    testing,
)
from sphinx_repodoc.pages.blocks import Block, Page, Section
from sphinx_repodoc.pages.context import Context

_SECTIONS: dict[str, tuple[str, Callable[[Context, File], Sequence[Block]]]] = {
    "metadata": ("Metadata", metadata.metadata),
    "overview": ("Overview", overview.overview),
    "symbols": ("Symbols", symbols.symbols),
    "architecture": ("Architecture", dependencies.architecture),
    "dependencies": ("Dependencies", dependencies.dependencies),
    "patterns": ("Patterns", partial(notes.notes, topic="pattern")),
    "performance": ("Performance", partial(notes.notes, topic="performance")),
    "security": ("Security", partial(notes.notes, topic="security")),
    "testing": ("Testing", testing.testing),
    "related": ("Related files", about.related),
    "history": ("History", history.history),
    "keywords": ("Keywords", about.keywords),
    "source": ("Source", source.source),
}


def file_page(context: Context, file: File) -> Page:
    sections = []
    for name in context.repository.settings.sections:
        title, make = _SECTIONS[name]
        if blocks := make(context, file):
            sections.append(Section(name, title, blocks))
    return Page(file.path, sections)
