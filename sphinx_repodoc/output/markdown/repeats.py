"""Leave out of a file's page what its source, its other sections or the pages beside it say.

A web page can repeat itself and fold that away. Here a reader pays for every word. Each section
keeps its heading, since that is an anchor.
"""

from collections.abc import Iterator

from sphinx_repodoc.index.files import File
from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.layout import INDEX
from sphinx_repodoc.output.markdown.markdown import Markdown
from sphinx_repodoc.pages.about import SAME_FOLDER
from sphinx_repodoc.pages.blocks import (
    Block,
    Facts,
    Item,
    Items,
    Page,
    Paragraph,
    Quotation,
    Ref,
    Section,
)


def is_breadcrumbs(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.style == "path"


def uncut(section: Section) -> Section:
    """A folder's lists stand nowhere else, so they are written to the end."""
    blocks = [
        one._replace(items=[*one.items, *one.rest], rest=()) if isinstance(one, Items) else one
        for one in section.blocks
    ]
    return section._replace(blocks=blocks)


def written_once(markdown: Markdown, file: File, page: Page) -> Iterator[str]:
    """Yield each section as Markdown."""
    links = markdown.links
    elsewhere = {
        "keywords": markdown.link("Keywords", links.layout.keywords(file.path)),
        "testing": "[Symbols](#symbols)",
        "related": markdown.link("Folder index", links.layout.in_folder(file.folder, INDEX)),
    }
    for section in page.sections:
        blocks = [block for block in _new(markdown, file, section) if not is_breadcrumbs(block)]
        way = f"See {elsewhere[section.name]}." if not blocks and section.name in elsewhere else ""
        yield syntax.blocks([markdown.section(section._replace(blocks=blocks)), way])


def _new(markdown: Markdown, file: File, section: Section) -> Iterator[Block]:
    has_lists = {"symbols", "dependencies"} <= set(markdown.links.repository.settings.sections)
    for block in section.blocks:
        match section.name, block:
            case "keywords", _:
                continue
            case "overview", Quotation() if markdown.links.has_source(file.path):
                continue
            case "overview", Facts() if has_lists:
                continue
            case "related", Items(items=items) as related:
                if kept := [item for item in items if SAME_FOLDER not in item.phrase]:
                    yield related._replace(items=kept)
            case "testing", Items("Cases") if has_lists:
                continue
            case "testing", Items(items=items) as tests if has_lists:
                yield tests._replace(items=[_without_reasons(item) for item in items])
            case _:
                yield block


def _without_reasons(item: Item) -> Item:
    """The lines where a test imports a file and uses its symbols are listed with those."""
    first, *reasons = item.phrase
    is_file = isinstance(first, Ref) and not first.anchor
    has_lines = any(isinstance(reason, Ref) and reason.anchor for reason in reasons)
    return item._replace(phrase=[first]) if is_file and has_lines else item
