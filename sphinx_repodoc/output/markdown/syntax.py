"""Spell text in GitHub Flavored Markdown so that it stays text, with as few escapes as will do."""

import html
import re
from collections.abc import Iterable
from urllib.parse import quote

NOTHING = "<!-- -->"

# GitHub's parser stops counting backticks at about these lengths.
_MAX_SPAN_TICKS = 70
_MAX_FENCE_TICKS = 250

_MARKUP = re.compile(r"[\\`*\[\]<~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|!\Z")
# Inside a bare address, which GitHub links, an escape would be shown as a backslash.
_ESCAPED_ADDRESS = re.compile(r"(:(?=//)|(?<=www)\.)(?=\S{0,2000}\\)")
_BLOCK_START = re.compile(r"\A(?:\d{1,9}(?=[.)](?: |\Z))|(?=[-+=#>|:]))")
_ITEM = re.compile(r"(-|\d+\.) ")
_TICKS = re.compile(r"`+")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f]")
_BLANKS = re.compile(r"[\t\n\v\f\r]")


def _visible(text: str) -> str:
    """Replace control characters, such as a line end in a file's name, with their pictures."""
    return _CONTROL.sub(lambda match: chr(0x2400 + ord(match[0])), text)


def escape(text: str) -> str:
    """Return words for the inside of a line."""
    if not text.isprintable():
        text = _visible(_BLANKS.sub(" ", text))
    if not _MARKUP.search(text):
        return text
    return _ESCAPED_ADDRESS.sub(r"\\\1", _MARKUP.sub(r"\\\g<0>", text))


def line(inline: str) -> str:
    """Keep what starts a line from being read as a list, a heading or a table's rule."""
    return _BLOCK_START.sub(r"\g<0>\\", inline.strip())


def heading(level: int, inline: str) -> str:
    return f"{'#' * level} " + re.sub(r"(?<!\S)#+\Z", r"\\\g<0>", inline.strip())


def _longest_ticks(text: str) -> int:
    return max(map(len, _TICKS.findall(text))) if "`" in text else 0


def code(text: str) -> str:
    if not text.isprintable():
        text = _visible(text)
    longest = _longest_ticks(text)
    # As the text of a link that starts a line, "]:" would end the label of a link definition.
    if longest > _MAX_SPAN_TICKS or "]:" in text:
        return f"<code>{escape(text)}</code>"
    is_padded = longest or (text[:1] == text[-1:] == " " and text.strip(" "))
    ticks, space = "`" * (longest + 1), " " if is_padded else ""
    return f"{ticks}{space}{text}{space}{ticks}" if text else ""


def fence(text: str, language: str = "text") -> str:
    """Return a block that holds exactly *text*, and a final line end if that has none."""
    if text and not text.endswith("\n"):
        text += "\n"
    longest = _longest_ticks(text)
    # A fence would turn a lone carriage return into a line end.
    if longest > _MAX_FENCE_TICKS or "\r" in text:
        escaped = html.escape(text, quote=False).replace("\r", "&#13;")
        return f"<pre><code>{escaped}</code></pre>"
    ticks = "`" * max(3, longest + 1)
    return f"{ticks}{language}\n{text}{ticks}"


def quotation(text: str) -> str:
    """A comment of several lines is fenced, which keeps its layout whatever its markup."""
    text = text.replace("\r", "\n")
    return fence(text) if "\n" in text else f"> {line(escape(text))}"


def url(address: str) -> str:
    """Return another site's address as the destination of a link."""
    return re.sub(r"&(?=#?\w+;)", r"\\&", quote(address, safe="%/:?#@!$&'*+,;="))


def anchor(name: str) -> str:
    return f'<a id="{html.escape(name)}"></a>'


def item(content: str, marker: str = "- ") -> str:
    """Return a list item. *content* may hold several blocks."""
    return marker + re.sub(r"\n(?=[^\n])", "\n" + " " * len(marker), content)


def table_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.strip().replace("|", "\\|") for cell in cells) + " |"


def table_head(cells: Iterable[str]) -> str:
    titles = list(cells)
    return f"{table_row(titles)}\n{table_row('---' for _ in titles)}"


def blocks(parts: Iterable[str]) -> str:
    joined: list[str] = []
    for part in filter(None, parts):
        # Two lists in a row would be read as one.
        if joined and _ITEM.match(part) and _ITEM.match(joined[-1]):
            joined.append(NOTHING)
        joined.append(part)
    return "\n\n".join(joined)
