"""Write phrases as Markdown. A link says where it leads, so a reader need not follow it to know."""

import re
from urllib.parse import quote

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.output.asides import set_apart
from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.layout import CHANGES, KEYWORDS, relative
from sphinx_repodoc.output.markdown.links import Links, line_of
from sphinx_repodoc.output.markdown.syntax import code, escape
from sphinx_repodoc.pages.blocks import Code, DocRef, Href, Inline, Phrase, Ref


class Phrases:
    """Writes those of the export's file *here*."""

    def __init__(self, links: Links, here: str) -> None:
        self.links = links
        self._here = here
        self._folder = here.rpartition("/")[0]
        self._uris: dict[str, str] = {}

    def uri(self, target: str) -> str:
        """Return the address of one of the export's files."""
        if target not in self._uris:
            self._uris[target] = quote(relative(self._folder, target), safe="/+@=,")
        return self._uris[target]

    def link(self, text: str, target: str) -> str:
        return f"[{escape(text)}]({self.uri(target)})"

    def href(self, path: str, anchor: str = "", name: str = "") -> str:
        target = self.links.layout.page(path, anchor)
        if line := line_of(anchor):
            anchor = self.links.line_anchor(path, line, name)
        else:
            anchor = quote(anchor)
        if not anchor:
            return self.uri(target)
        return f"{'' if target == self._here else self.uri(target)}#{anchor}"

    def place(self, path: str, line: int, name: str = "") -> str:
        """Return a link to a line, which reads `path:line`."""
        return f"[{code(f'{path}:{line}')}]({self.href(path, f'L{line}', name)})"

    def phrase(self, phrase: Phrase) -> str:
        parts, last = [], None
        for inline in set_apart(_as_places(phrase)):
            if isinstance(inline, Ref):
                parts.append(self._ref(inline, is_again=inline.path == last))
                last = inline.path
            else:
                parts.append(self._inline(inline))
        return "".join(parts)

    def _inline(self, inline: Inline) -> str:
        if isinstance(inline, str):
            return escape(inline)
        if isinstance(inline, Code):
            return code(inline.text)
        if isinstance(inline, Href):
            return f"[{escape(inline.text)}]({syntax.url(inline.url)})"
        return self._doc_ref(inline) if isinstance(inline, DocRef) else escape(inline.text)

    def _ref(self, ref: Ref, is_again: bool) -> str:
        """*is_again* says that the link before it led to the same file, and has given its path."""
        text = code(ref.text) if ref.is_code else escape(ref.text)
        href = self.href(ref.path, ref.anchor, ref.text)
        line = self.links.line(ref.path, ref.anchor)
        if not line:
            return f"[{text}]({href})"
        if _is_place(ref, line):
            return f"line {line}" if is_again else self.place(ref.path, line)
        if re.fullmatch(rf"{line}(-\d+)?", ref.text):
            return text
        if href == "#source":
            return f"{text} (line {line})"
        if href.startswith("#"):
            return f"[{text}]({href}) (line {line})"
        place = code(f"{ref.path.rpartition('/')[2] if is_again else ref.path}:{line}")
        return f"{text} {place}" if is_again else f"[{text} {place}]({href})"

    def _doc_ref(self, ref: DocRef) -> str:
        if ref.docname == KEYWORD_INDEX:
            return self.link(ref.text, KEYWORDS)
        if ref.docname == self.links.repository.changes.page:
            return self.link(ref.text, CHANGES)
        if self.links.host_pages is None:
            return escape(ref.text)
        address = relative(self._folder, self.links.host_pages(ref.docname))
        return f"[{escape(ref.text)}]({syntax.url(address + (ref.anchor and '#' + ref.anchor))})"


def _is_place(ref: Ref, line: int) -> bool:
    """Tell whether a link's text says no more than `path:line` does."""
    name = ref.text.removesuffix(f":{line}")
    is_path = line_of(ref.anchor) and f"/{ref.path}".endswith(f"/{name}")
    return bool(is_path) or ref.text == f"line {line}"


def _as_places(phrase: Phrase) -> Phrase:
    """Reword "a.py line 3", whose line may be one of a.py or of the file that names it."""
    match phrase:
        case [Ref(_, path, "") as file, " ", Ref(_, other, anchor) as line, *rest] if line_of(
            anchor
        ):
            return [line, *rest] if path == other else [file, " at ", line, *rest]
    return phrase
