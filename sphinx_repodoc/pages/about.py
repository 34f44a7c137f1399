"""The sections that lead on from a file: related files and keywords."""

from sphinx_repodoc.analysis import related as relations
from sphinx_repodoc.index.files import File
from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
    Facts,
    Item,
    Phrase,
    Ref,
)
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lists import cut, listed, split
from sphinx_repodoc.paths import join

MAX_KEYWORDS = 30
SAME_FOLDER = Aside(" same folder")

KEYWORD_KINDS = {
    "definition": ("Definitions", "symbols"),
    "import": ("Imports", "dependencies"),
    "term": ("Terms", "source"),
}
"""Each kind's label, and the section that covers it."""


def related(context: Context, file: File) -> list[Block]:
    repository = context.repository
    reasons: dict[str, list[str]] = {}
    closest, others = split(repository.counterparts.of(file.path), relations.MAX_RELATED)
    for other, shared in closest:
        reason, verb = (
            ("its implementation", "defines")
            if relations.is_header(file)
            else ("its header", "declares")
        )
        if shared:
            reason += f": {verb} {shared:,} of its symbols"
        reasons[other] = [reason]
    for path, commits in repository.changed_together.get(file.path, ()):
        reasons.setdefault(path, []).append(f"changed together in {commits:,} commits")
    for namesake in relations.namesakes(repository.catalog, file):
        reasons.setdefault(namesake.path, []).append("same name")
    items = [
        Item([context.path_ref(path), Aside(" " + "; ".join(why))]) for path, why in reasons.items()
    ]
    items += [
        Item([context.file_ref(repository.files[path], text=name), SAME_FOLDER])
        for name in repository.siblings[file.path]
        if (path := join(file.folder, name)) not in reasons
    ]
    rest = sorted({other.path for other in others} - reasons.keys())
    return listed("", items, [Item([Ref(path, path)]) for path in rest])


def keywords(context: Context, file: File) -> list[Block]:
    found = context.repository.keywords.by_file[file.path]
    rows: list[tuple[str, Phrase]] = []
    for kind, (label, section) in KEYWORD_KINDS.items():
        if chosen := [keyword for keyword in found if keyword.kind == kind]:
            phrase = cut((context.file_ref(file, k.line, k.word) for k in chosen), MAX_KEYWORDS)
            if context.shows(section):
                phrase += [" · see ", Ref(section.capitalize(), file.path, section, is_code=False)]
            rows.append((label, phrase))
    return [Facts(rows)] if rows else []
