"""The sections of notes. They point at lines, and never pass a verdict on a file."""

from sphinx_repodoc.analysis.quoting import excerpt
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages import language_named
from sphinx_repodoc.model import Note
from sphinx_repodoc.pages.blocks import Aside, Block, Href, Inline, Item, Items
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lists import split

MAX_LINES = {"pattern": 10, "performance": 10, "security": 100}


def notes(context: Context, file: File, topic: str) -> list[Block]:
    language = language_named(file.entry.language)
    by_rule: dict[str, list[Note]] = {}
    for note in context.repository.notes(file):
        by_rule.setdefault(note.rule, []).append(note)
    blocks: list[Block] = []
    for name, found in by_rule.items():
        rule = language.rule(name)
        if rule.topic == topic:
            why: list[Inline] = [rule.why]
            if rule.cwe:
                url = f"https://cwe.mitre.org/data/definitions/{rule.cwe}.html"
                why += [" ", Href(f"CWE-{rule.cwe}", url)]
            first, later = split(found, MAX_LINES[topic])
            items = [Item(_place(context, file, note), _text(file, note)) for note in first]
            rest = [Item(_place(context, file, note)) for note in later]
            blocks.append(Items(rule.title, items, rest, why))
    return blocks


def _place(context: Context, file: File, note: Note) -> list[Inline]:
    phrase: list[Inline] = [context.line_ref(file, note.line)]
    if note.acknowledged:
        phrase.append(Aside(" acknowledged by the authors"))
    return phrase


def _text(file: File, note: Note) -> str:
    text = excerpt(file, note.line)
    if text.startswith("@") and note.line < file.record.length:
        # A decorator means little without what it decorates.
        text += "\n" + excerpt(file, note.line + 1)
    return text
