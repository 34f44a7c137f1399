"""The history section, and the strip of blame beside the source."""

from sphinx_repodoc.discovery.forge import Forge
from sphinx_repodoc.discovery.history import Change, State
from sphinx_repodoc.index.files import File
from sphinx_repodoc.pages.blocks import (
    Aside,
    BlameStrip,
    Block,
    Code,
    Href,
    Inline,
    Item,
    Items,
    Paragraph,
)
from sphinx_repodoc.pages.context import Context


def history(context: Context, file: File) -> list[Block]:
    known = context.repository.history
    recent, forge = known.recent(file.path), known.forge
    old_names = dict(recent.old_names)
    items = [_item(change, old_names.get(change.commit, ""), forge) for change in recent.changes]
    if items and known.state(file.path) == State.EDITED:
        items.insert(0, Item([Aside("The file has changes that are not committed yet.")]))
    end: list[Inline] = []
    if items and not recent.is_all:
        end.append("Older commits are not listed. ")
    log, blame = known.url("history", file), known.url("blame", file)
    if forge and log and blame:
        end += ["See its ", Href("history", log), " and ", Href("blame", blame)]
        end.append(f" on {forge.name}.")
    return [*([Items("", items)] if items else []), *([Paragraph(end)] if end else [])]


def _item(change: Change, old_name: str, forge: Forge | None) -> Item:
    short = change.commit[:7]
    commit = Href(short, forge.commits + change.commit) if forge and forge.commits else Code(short)
    phrase: list[Inline] = [Aside(change.date), " ", commit, " "]
    name, url = forge.pull_request(change.subject) if forge else ("", "")
    if name:
        before, _, after = change.subject.rpartition(name)
        phrase += [before, Href(name, url), after]
    else:
        phrase.append(change.subject)
    if old_name:
        phrase += [Aside(" renamed from "), Code(old_name)]
    return Item(phrase)


def blame_strip(context: Context, file: File) -> BlameStrip | None:
    known = context.repository.history
    blame = known.blame(file)
    if blame is None:
        return None
    forge = known.forge or Forge("", {})
    commits = [(*change, *forge.pull_request(change.subject)) for change in blame.changes]
    return BlameStrip(commits, blame.runs, forge.commits)
