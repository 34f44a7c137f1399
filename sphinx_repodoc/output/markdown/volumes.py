"""A file of many entries. Once too large it is split between them, and lists its parts instead."""

from collections.abc import Iterator
from urllib.parse import quote

from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.layout import part_name

PART_BYTES = 500_000
"""What the entries of one file may weigh. Half of the promised megabyte is left for the rest."""

Document = tuple[str, str]
"""A path below the top of the export, and its text."""


def fits(entry: str) -> bool:
    return len(entry.encode()) <= PART_BYTES


class Volume:
    """Holds one part at a time: write what `add` and `close` yield."""

    def __init__(self, name: str, title: str, introduction: str) -> None:
        self._name = name
        self._title = title
        self._introduction = introduction
        self._texts: list[str] = []
        self._labels: list[str] = []
        self._head = ""
        self._size = 0
        self._contents: list[str] = []

    def add(self, label: str, text: str, head: str = "") -> Iterator[Document]:
        """Add a block, or else a row under *head*, which is repeated if a new part starts."""
        size = len(text.encode()) + 2
        if self._texts and self._size + size > PART_BYTES:
            yield self._part()
        if head and head != self._head:
            self._texts.append(f"\n\n{head}")
            size += len(head.encode())
        self._texts.append(f"\n{text}" if head else f"\n\n{text}")
        self._labels.append(label)
        self._head = head
        self._size += size

    def close(self) -> Iterator[Document]:
        if self._contents:
            yield self._part()
            self._texts = ["\n\n## Contents\n\n", "\n".join(self._contents)]
        top = syntax.blocks([syntax.heading(1, self._title), self._introduction])
        yield self._name, f"{top}{''.join(self._texts)}\n"

    def _part(self) -> Document:
        number = len(self._contents) + 1
        name = part_name(self._name, number)
        span = " to ".join(dict.fromkeys(map(syntax.code, (self._labels[0], self._labels[-1]))))
        self._contents.append(f"- [Part {number}]({_beside(name)}): {span}")
        title = syntax.heading(1, f"{self._title}, part {number}")
        text = f"{title}\n\n[All parts]({_beside(self._name)}){''.join(self._texts)}\n"
        self._texts, self._labels, self._head, self._size = [], [], "", 0
        return name, text


def _beside(name: str) -> str:
    return quote(name.rpartition("/")[2])
