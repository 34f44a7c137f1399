"""Vue's and Svelte's files: scripts among markup, which is only coloured."""

import re
from dataclasses import replace
from typing import NamedTuple

from sphinx_repodoc.languages.javascript.facts import Loader
from sphinx_repodoc.languages.javascript.reader import JavaScriptReader
from sphinx_repodoc.model import Import, Outline, Use
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.lexing import comments_of, lexed_tokens
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.tokens import PLAIN, flatten

# A script in the markup is the page's, and not the component's.
_TAG = re.compile(
    rb"<!--.*?(?:-->|\Z)|<style\b.*?(?:</style|\Z)"
    rb"|<script\b(?!-)(?P<attributes>(?:[^>\"']|\"[^\"]*+\"|'[^']*+')*+)(?:(?<=/)>|>"
    rb"(?P<code>.*?)(?:</script\s*>|\Z)|)"
    rb"|<(?P<end>/?)(?P<holder>template|svelte:head)\b(?!-)(?![^<>]*+(?<=/)>)"
    rb"|(?<![\w\"'`])<(?P<name>[A-Z]\w*+)(?=[\s/>])",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(rb"(?<![\w:-])(lang|type|src)\s*=\s*[\"']?([^\s\"'>]*)")
_DIALECTS = {
    **dict.fromkeys((b"js", b"jsx", b"javascript", b"module", b"babel"), "javascript"),
    **dict.fromkeys((b"ts", b"typescript"), "typescript"),
    b"tsx": "tsx",
}
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_Span = tuple[int, int]


class Component(NamedTuple):
    """The parts of a file, by their bytes."""

    dialect: str  # "typescript"
    scripts: list[_Span]
    sources: list[_Span]  # the paths of scripts that are kept in other files
    tags: list[_Span]  # the names of tags that may be other components

    def code(self, data: bytes) -> bytes:
        """Return the scripts in their places, with all else blank."""
        code = bytearray(data.translate(_BLANKS))
        for start, end in self.scripts:
            code[start:end] = data[start:end]
        # One block's last statement must not run on into the next block.
        for _, end in self.scripts[:-1]:
            code[end] = ord(";")
        return bytes(code)


def split(data: bytes) -> Component:
    scripts, sources, tags = list[_Span](), list[_Span](), list[_Span]()
    dialects, depth = {"javascript"}, 0
    for tag in _TAG.finditer(data):
        if tag["holder"]:
            depth = max(0, depth + (-1 if tag["end"] else 1))
        elif tag["name"]:
            tags.append(tag.span("name"))
        elif tag["attributes"] is not None and not depth:
            given = {one[1]: one for one in _ATTRIBUTE.finditer(data, *tag.span("attributes"))}
            stated = given.get(b"lang") or given.get(b"type")
            if dialect := _DIALECTS.get(stated[2].rpartition(b"/")[2] if stated else b"js"):
                dialects.add(dialect)
                scripts += [tag.span("code")] if tag["code"] else []
                sources += [given[b"src"].span(2)] if b"src" in given else []
    widest = next(one for one in ("tsx", "typescript", "javascript") if one in dialects)
    return Component(widest, scripts, sources, tags)


class ComponentReader(JavaScriptReader):
    def __init__(self, source: Source, grammar: Grammar, parsed: bytes, parts: Component) -> None:
        super().__init__(source._replace(language=parts.dialect), grammar, parsed)
        self._component = parts
        text, markup, position = source.lines.text, list[str](), 0
        for start, end in parts.scripts:
            start, end = self.file.offset(start), self.file.offset(end)
            markup += (text[position:start], " " * (end - start))
            position = end
        # Pygments has no lexer for Svelte.
        lexer = "vue" if source.language == "vue" else "html"
        self._markup = lexed_tokens("".join(markup) + text[position:], lexer)

    def _link_markup(self) -> None:
        data, lines, scope = self.file.data, self.file.source.lines, self.file_scope
        for start, end in self._component.sources:
            path, line = data[start:end].decode(), lines.line_of(self.file.offset(start))
            module = self.draft.add_import(Import(path, line, detail=Loader.IMPORT))
            self.draft.mention_span((start, end), module, scope, Use.IMPORT)
        for start, end in self._component.tags:
            bound = scope.find(data[start:end].decode(), 0)
            if len(bound) == 1 and bound[0].alias:
                self.draft.mention_span((start, end), bound[0].expression(), scope, Use.READ)

    def purpose(self) -> Purpose:
        return comments_of(self.file.source, self._markup).purpose()

    def read(self) -> Outline:
        self.draft.later(self._link_markup)
        outline = super().read()
        offset, flat = self.file.offset, iter(self._markup)
        spans = [*zip(flat, flat, flat, strict=True)]
        spans += [(offset(start), offset(end), PLAIN) for start, end in self._component.scripts]
        return replace(outline, tokens=flatten([*spans, *outline.each_token()]))
