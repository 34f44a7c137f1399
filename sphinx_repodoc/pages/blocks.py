"""The parts of a page. They hold plain text and no markup: each output escapes for itself.

They are plain values, so a digest of a page changes exactly when what it shows does.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Code(NamedTuple):
    text: str


class Aside(NamedTuple):
    """Words of lesser weight, such as a reason."""

    text: str


class Emphasis(NamedTuple):
    text: str
    is_strong: bool = False


class Ref(NamedTuple):
    """A link to the page of a file or folder."""

    text: str
    path: str  # "" for the root
    anchor: str = ""  # "L12", "sym-Pool.get", "source"
    is_code: bool = True


class DocRef(NamedTuple):
    """A link to a document of the host, or to a page of the keyword index."""

    text: str
    docname: str
    anchor: str = ""


class Href(NamedTuple):
    """A link to another site."""

    text: str
    url: str


class Rest(NamedTuple):
    """The end of a long phrase. A web page shows it on request; other outputs have the text."""

    text: str  # " and 67 more"
    phrase: Sequence["Inline"]  # what takes the place of the text


Inline = str | Code | Aside | Emphasis | Ref | DocRef | Href | Rest
Phrase = Sequence[Inline]


class Paragraph(NamedTuple):
    phrase: Phrase
    style: str = ""  # "path", "lead", "notice", "letters", "words" or "legend"


class Example(NamedTuple):
    """Code, a table or a drawing in a comment."""

    text: str
    language: str = ""  # Pygments' name, if it is code


class Bullets(NamedTuple):
    items: Sequence["Comment"]
    start: int | None = None  # of the numbers, if it has them


class Term(NamedTuple):
    name: Phrase  # "timeout"
    type: Phrase  # "float, optional"
    description: "Comment"


class Terms(NamedTuple):
    """Parameters, exceptions and their like."""

    terms: Sequence[Term]


class Topic(NamedTuple):
    """A titled part of a comment. One without a title is only indented."""

    title: str  # "Returns"
    parts: "Comment"


CommentPart = Paragraph | Example | Bullets | Terms | Topic
Comment = Sequence[CommentPart]
"""A comment with its markup read. A line end in one of its paragraphs is a line break."""


class Quotation(NamedTuple):
    """The author's own text, with its line breaks."""

    text: str
    comment: Comment = ()  # what the text says, if it has been read as a comment


class Facts(NamedTuple):
    rows: Sequence[tuple[str, Phrase]]  # label and value
    inline: bool = False  # short enough to share a line


class Item(NamedTuple):
    phrase: Phrase
    code: str = ""  # an excerpt or a command, shown below


class Items(NamedTuple):
    title: str
    items: Sequence[Item]
    rest: Sequence[Item] = ()  # a web page shows them on request; other outputs count them
    introduction: Phrase = ()


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Phrase]]
    style: str = ""  # "children" or "languages"


class UseLine(NamedTuple):
    path: str
    line: int
    inside: str  # the enclosing function
    text: str


class UseGroup(NamedTuple):
    title: str  # "code", "tests" or "docs"
    total: int
    lines: Sequence[UseLine]


class SymbolEntry(NamedTuple):
    anchor: str
    kind: str
    name: str
    signature: str
    line: int
    doc: str
    facts: Sequence[tuple[str, Phrase]]  # bases, subclasses, definition, API entry
    uses: Sequence[UseGroup]
    members: Sequence["SymbolEntry"]
    qualname: str = ""
    has_namesake: bool = False  # in its file, as an overload has
    may_have_more_uses: bool = False  # by a name that did not resolve, or through a base
    is_minor: bool = False  # a web page folds it away, at the end of its list
    comment: Comment = ()  # what `doc` says


class Symbols(NamedTuple):
    path: str
    entries: Sequence[SymbolEntry]
    has_source: bool  # whether the page has lines to link to


class Destination(NamedTuple):
    """Where the mentions of one expression lead."""

    path: str  # "" for another site
    anchor: str  # or that site's address
    signature: str
    summary: str | tuple[str, ...]  # or words and code in turn
    has_uses: bool = True  # not so for a heading or a key


class BlameStrip(NamedTuple):
    """The commit that last changed each line."""

    # Each an id, a date, a subject, and the name and address of its pull request.
    commits: Sequence[tuple[str, str, str, str, str]]
    runs: Sequence[tuple[int, int]]  # a number of lines, and their place in `commits` or else -1
    commit_url: str  # an id is appended


class Listing(NamedTuple):
    """Lines of a file. The text is large, so it is named here and read from the repository."""

    path: str
    first: int
    last: int
    destinations: dict[int, Destination]  # by expression
    content: str  # stands for the text, its colours, its mentions and its symbols
    is_whole: bool = True  # on the file's own page, where lines have anchors
    ranges: Sequence[tuple[int, int]] = ()  # that prose links to, so they need anchors too
    forge_lines: str = ""  # the address of lines 111111111 to 999999999, for a script to fill in
    forge_blame: str = ""  # the same for their blame
    forge_history: str = ""  # the address of the file's history
    blame: BlameStrip | None = None
    coverage: tuple[Sequence[int], Sequence[int]] = ((), ())  # the lines run, and those missed


class Image(NamedTuple):
    path: str
    name: str  # "3f2a9c0d1e5b7a64.png"


class Readme(NamedTuple):
    path: str
    html: str  # safe, with its relative addresses as written
    links: dict[str, Ref]  # by address; other relative addresses are dead
    images: dict[str, Image]  # likewise


class Diagram(NamedTuple):
    """Dependencies among the children of a folder."""

    nodes: Sequence[Ref]
    edges: Sequence[tuple[int, int, int]]  # from, to, number of imports


MORE_USES = "Other lines may use it too."
PLACE_LABELS = {"definition": "Defined in", "import": "Imported by", "term": "Occurs in"}


class IndexEntry(NamedTuple):
    word: str
    anchor: str
    places: Sequence[tuple[str, str, int]]  # kind, path and line
    rest: Sequence[tuple[str, str, int]]


class Index(NamedTuple):
    entries: Sequence[IndexEntry]


Block = Paragraph | Quotation | Facts | Items | Table | Symbols | Listing | Readme | Diagram | Index


class Section(NamedTuple):
    name: str  # its anchor
    title: str
    blocks: Sequence[Block]


class Page(NamedTuple):
    title: str
    sections: Sequence[Section]
    search_words: str = ""  # what Sphinx's own search learns of it
    summary: str = ""  # for the description that other sites show with a link to it


def joined(entries: Iterable[Inline | list[Inline]], separator: str = ", ") -> list[Inline]:
    phrase: list[Inline] = []
    for entry in entries:
        phrase += (separator, *entry) if isinstance(entry, list) else (separator, entry)
    return phrase[1:]
