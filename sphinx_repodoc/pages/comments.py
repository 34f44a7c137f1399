"""A comment as the parts of a page, with the names in it linked."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from sphinx_repodoc.analysis.comment_links import CommentLinks
from sphinx_repodoc.comments.cuts import whole_start
from sphinx_repodoc.comments.dialects import dialect_of
from sphinx_repodoc.comments.inline import Span, reference, spans, text_of
from sphinx_repodoc.comments.parser import parse
from sphinx_repodoc.comments.parts import Kind, Part
from sphinx_repodoc.comments.sentences import after_sentence
from sphinx_repodoc.discovery.detect import canonical_language
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.pages.blocks import (
    Bullets,
    Code,
    Comment,
    CommentPart,
    Emphasis,
    Example,
    Href,
    Inline,
    Paragraph,
    Phrase,
    Ref,
    Term,
    Terms,
    Topic,
)
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.syntax.prose import MAX_DOC


def comment_of(context: Context, place: Target, text: str, after: str = "") -> Comment:
    """Read the comment that is written at *place*. If it starts with *after*, leave that out."""
    is_cut = text.endswith("…") and len(text) > MAX_DOC // 2
    comment = _Converter(context, place, whole_start(text) if is_cut else text).comment(after)
    if not is_cut:
        return comment
    if comment and isinstance(comment[-1], Topic) and not comment[-1].parts:
        comment.pop()
    repository = context.repository
    record = repository.files[place.path].record
    line = repository.symbol(place).line if place.anchor else record.summary_line
    rest = Ref("The rest is in the source.", place.path, context.line_anchor(line), is_code=False)
    return [*comment, Paragraph(["… ", rest] if rest.anchor else ["…"])]


class _Converter:
    def __init__(self, context: Context, place: Target, text: str) -> None:
        self._context, self._place = context, place
        dialect = dialect_of(context.repository.files[place.path].entry.language)
        self._parsed, self._marks = parse(text, dialect)

    def comment(self, after: str) -> list[CommentPart]:
        parts = self._parsed
        if after and parts and parts[0].kind in (Kind.TEXT, Kind.TOPIC):
            rest = after_sentence(spans(parts[0].text, self._marks), after)
            if rest == []:
                return self._parts([*parts[0].parts, *parts[1:]])
            if rest and parts[0].kind is Kind.TEXT:
                return [Paragraph(list(map(self._inline, rest))), *self._parts(parts[1:])]
        return self._parts(parts)

    def _parts(self, parts: list[Part]) -> list[CommentPart]:
        if len(parts) == 1 and parts[0].kind is Kind.TEXT:
            phrase = self._phrase(parts[0].text)
            return [Paragraph(phrase)] if phrase else []
        return list(self._grouped(parts))

    def _grouped(self, parts: list[Part]) -> Iterator[CommentPart]:
        for (kind, _), run in groupby(parts, lambda one: (one.kind, one.text.isdigit())):
            if kind is Kind.ITEM:
                items = list(run)
                start = int(items[0].text) if items[0].text else None
                yield Bullets([self._parts(item.parts) for item in items], start)
            elif kind in (Kind.PARAMETER, Kind.REFERENCE):
                yield Terms(list(map(self._term, run)))
            elif kind is Kind.CODE:
                for part in run:
                    language = canonical_language(part.detail) or ""
                    yield Example(part.text, "" if language == "text" else language)
            elif kind is Kind.TOPIC:
                for part in run:
                    yield Topic(text_of(spans(part.text, self._marks)), self._parts(part.parts))
            else:
                yield from (one for part in run for one in self._parts([part]))

    def _term(self, part: Part) -> Term:
        name: Phrase = [Code(part.text)] if part.text else []
        if part.kind is Kind.REFERENCE:
            name = self._phrase(part.text) if "`" in part.text else self._references(part.text)
        kind = self._phrase(part.detail)
        return Term(name or kind, kind if name else [], self._parts(part.parts))

    def _references(self, names: str) -> Phrase:
        pieces = [names] if "(" in names else re.split(r"(, ?)", names)
        return [one if one.startswith(",") else self._inline(reference(one)) for one in pieces]

    def _phrase(self, text: str) -> Phrase:
        return list(map(self._inline, spans(text, self._marks))) if text else []

    def _inline(self, span: str | Span) -> Inline:
        if isinstance(span, str):
            return span
        if span.url:
            return Href(span.text, span.url)
        if span.name and (target := self._target(span)):
            is_code = span.style in ("code", "brackets")
            anchor = target.anchor and self._context.symbol_anchor(target)
            return Ref(span.text, target.path, anchor, is_code)
        match span.style:
            case "code":
                return Code(span.text)
            case "emphasis" | "strong":
                return Emphasis(span.text, span.style == "strong")
        return f"[{span.text}]" if span.style == "brackets" else span.text

    def _target(self, span: Span) -> Target | None:
        if span.name.partition(".")[0] in self._parameters:
            return None
        # Between bare backticks, a plain word is as likely a value, or a name in a formula.
        if span.role == "default" and re.fullmatch(r"[a-z]+|.", span.name):
            return None
        return self._links.find(span.name, span.role)

    @cached_property
    def _links(self) -> CommentLinks:
        return CommentLinks(self._context.repository, self._place)

    @cached_property
    def _parameters(self) -> set[str]:
        """A parameter hides every symbol of its name."""
        place = self._place
        signature = self._context.repository.symbol(place).signature if place.anchor else ""
        pattern = (
            r"[(,] ?[*&]*(?:mut )?(\w+)(?= ?[:=,)])"
            if self._marks.dialect.is_rest
            else r"[(,] ?(\w+)\??:(?!:)"
        )
        names = set(re.findall(pattern, signature)) if not signature.startswith("class ") else set()
        for topic in self._parsed:
            if re.search(r"(?i)param|arg", topic.text) and topic.kind is Kind.TOPIC:
                names.update(
                    *(
                        re.findall(r"\w+", one.text)
                        for one in topic.parts
                        if one.kind is Kind.PARAMETER
                    )
                )
        return names - {"self"}
