"""The metadata section: a file's language, size, role and last change."""

from sphinx_repodoc import wording
from sphinx_repodoc.discovery.detect import language_title
from sphinx_repodoc.discovery.history import State
from sphinx_repodoc.index.files import File
from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
    Facts,
    Href,
    Phrase,
)
from sphinx_repodoc.pages.changes_page import new_since
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.coverage import file_facts


def metadata(context: Context, file: File) -> list[Block]:
    repository, entry = context.repository, file.entry
    rows: list[tuple[str, Phrase]] = [
        ("Language", [language_title(entry.language or "")]),
        ("Size", [wording.size(repository.sizes[file.path])]),
    ]
    if entry.status == "shown":
        rows.append(("Lines", [f"{file.record.length:,}"]))
    rows += file_facts(context, file)
    role, evidence = entry.role
    rows.append(("Role", [role, Aside(f" ({evidence})")] if evidence else [role]))
    if file.record.encoding_guessed or not file.record.encoding.startswith("utf-8"):
        guessed = " (guessed)" if file.record.encoding_guessed else ""
        rows.append(("Encoding", [file.record.encoding + guessed]))
    if repository.history.state(file.path) == State.EDITED:
        rows.append(("Last change", ["not committed yet"]))
    elif change := repository.history.last_change(file.path):
        rows.append(
            ("Last change", [change.date, Aside(f" {change.subject} ({change.commit[:7]})")])
        )
    if repository.changes.is_new(file.path):
        rows.append(new_since(repository))
    if (forge := repository.history.forge) and (url := repository.forge_url(file.path)):
        rows.append(("View on", [Href(forge.name, url)]))
    return [context.breadcrumbs(file.path), Facts(rows, inline=True)]
