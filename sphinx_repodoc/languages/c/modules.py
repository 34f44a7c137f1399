"""Take C++20's module declarations out of the code, as the grammar knows none of them."""

import re
from typing import NamedTuple

from sphinx_repodoc.languages.c.text import Text

_NAME = rb"[A-Za-z_][\w.]*"
_DECLARATION = re.compile(
    rb"^[ \t]*+(export\s++)?(module|import)\b[ \t]*+"
    rb'(<[^>\n]++>|"[^"\n]*+"|(?:%b)?(?:[ \t]*+:[ \t]*+%b)?)\s*+(?:\[\[.*?\]\]\s*+)?;'
    % (_NAME, _NAME),
    re.MULTILINE,
)
_EXPORT = re.compile(rb"(?<![\w.>:])export\b(?=\s*+(\{)?)")


class Imported(NamedTuple):
    name: str  # "geo", "geo:shapes", "<vector>" or '"config.h"'
    start: int
    end: int


class Modules:
    def __init__(self, text: Text, is_c: bool) -> None:
        self.offered = ""  # the name by which other files import this one
        self.imports: list[Imported] = []
        if is_c or not (b"import" in text.code or b"module" in text.code):
            return
        own = ""
        for match in list(_DECLARATION.finditer(bytes(text.code))):
            name = "".join(text.data[slice(*match.span(3))].decode(errors="replace").split())
            text.blank(*match.span())
            if match[2] == b"import" and name:
                whole = own.partition(":")[0] + name if name.startswith(":") else name
                self.imports.append(Imported(whole, *match.span(3)))
            elif name and name != ":private":
                own = name
                if match[1] or ":" in name:
                    self.offered = name
                else:
                    self.imports.append(Imported(name, *match.span(3)))
        if own:
            self._blank_exports(text)

    def _blank_exports(self, text: Text) -> None:
        for match in list(_EXPORT.finditer(bytes(text.code))):
            text.blank(*match.span())
            if match[1]:
                text.blank(*match.span(1))
                end = _closer(text.code, match.end(1))
                text.blank(end, min(end + 1, len(text.code)))


def _closer(code: bytearray, position: int) -> int:
    depth = 1
    for match in re.compile(rb"[{}]").finditer(code, position):
        depth += 1 if match[0] == b"{" else -1
        if not depth:
            return match.start()
    return len(code)
