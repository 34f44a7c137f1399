"""Every place where we reach past Sphinx's public interface, each with its reason and its test.

The shortcuts change no byte of the output, and are skipped where Sphinx lacks their hook.
"""

import contextlib
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from docutils import nodes
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.util import inventory
from sphinx.writers.html5 import HTML5Translator

from sphinx_repodoc.reporting import RepodocError

_SPHINX_BUILD_FAILED = 2


@contextlib.contextmanager
def stopping_on_error() -> Iterator[None]:
    """Stop the build with a `ConfigError` that holds just our message.

    `sphinx-build` answers even that with a traceback and a request for a bug report, so when it is
    the caller, we exit instead.
    """
    try:
        yield
    except RepodocError as error:
        callers = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(None))
        if "sphinx.cmd.build" not in callers:
            raise ConfigError(str(error)) from None
        print(f"\nsphinx-repodoc: error: {error}", file=sys.stderr)
        raise SystemExit(_SPHINX_BUILD_FAILED) from None


@contextlib.contextmanager
def replaced(owner: object, **values: object) -> Iterator[None]:
    """Give an object of Sphinx's other attributes for a while. Those that it lacks are skipped."""
    saved = {name: getattr(owner, name) for name in values if hasattr(owner, name)}
    for name in saved:
        setattr(owner, name, values[name])
    try:
        yield
    finally:
        for name, value in saved.items():
            setattr(owner, name, value)


def wrapped(owner: object, name: str, wrapper: Callable[..., Any]) -> Any:
    """Have *wrapper* called in place of a method, and given that method first."""
    return replaced(owner, **{name: partial(wrapper, getattr(owner, name, None))})


def writing_documents_with(builder: Builder, wrapper: Callable[..., None]) -> Any:
    """No event lets an extension leave documents out, or write some of them itself."""
    return wrapped(builder, "write_documents", wrapper)


def search_index_format(builder: Builder, wrap: Callable[[Any], object]) -> Any:
    """No event sees the search index on its way to or from the disk."""
    return replaced(builder, indexer_format=wrap(getattr(builder, "indexer_format", None)))


def forget_page_assets(builder: Builder) -> None:
    """A second build would take the last page's own styles and scripts for those of every page."""
    for kind in ("css", "js"):
        with contextlib.suppress(AttributeError):
            getattr(builder, f"_{kind}_files")[:] = getattr(builder, f"_orig_{kind}_files")


def store_doctree(builder: Builder, docname: str, doctree: nodes.document) -> None:
    """Sphinx would also keep each of thousands in memory, unless told not to."""
    can_tell = "_cache" in inspect.signature(builder.write_doctree).parameters
    builder.write_doctree(docname, doctree, **({"_cache": False} if can_tell else {}))


def cpp_signatures(env: BuildEnvironment) -> dict[str, str]:
    """The C++ domain lists overloads and specialisations alike. Return signatures by anchor."""
    try:
        symbols = env.domaindata["cpp"]["root_symbol"].get_all_symbols()
        return {
            declaration.get_newest_id(): str(declaration)
            for declaration in (symbol.declaration for symbol in symbols)
            if declaration and declaration.objectType in ("function", "class", "union")
        }
    except (AttributeError, KeyError):
        return {}


# Shortcuts, for steps that Sphinx repeats on each of thousands of pages.


def quick_search_index(builder: Builder) -> None:
    """Sphinx forgets its stems after each page, and goes through all documents for every word."""
    with contextlib.suppress(AttributeError):
        indexer: Any = builder.indexer  # type: ignore[attr-defined]
        prune, stem = indexer.prune, indexer.lang.stem
        indexer.prune = lambda docnames: prune(set(docnames))
        indexer.lang.stem = cache(stem)


@contextlib.contextmanager
def quick_objects(
    builder: Builder, domain: Domain, has_inventory: Callable[[], bool]
) -> Iterator[None]:
    """Sphinx lists all of our objects twice in every build, even in one that writes nothing."""

    def dump_search_index(original: Callable[[], None]) -> None:
        # None of them is meant for the search.
        with replaced(domain, get_objects=tuple):
            original()

    def dump_inventory(original: Callable[[], None]) -> None:
        if not has_inventory():
            with replaced(builder, get_target_uri=cache(builder.get_target_uri)):
                original()

    with (
        wrapped(builder, "dump_search_index", dump_search_index),
        wrapped(builder, "dump_inventory", dump_inventory),
    ):
        yield


def writes_plain_inventory(builder: Builder) -> bool:
    """Tell whether `write_inventory` does all that the builder would."""
    plain = getattr(StandaloneHTMLBuilder, "dump_inventory", None)
    own = getattr(getattr(builder, "dump_inventory", None), "__func__", None)
    return plain is not None and own is plain


def write_inventory(builder: Builder, file: str, objects: dict[Domain, list[Any]]) -> None:
    """Sphinx writes it last, though it could do so while the pages are written."""
    with contextlib.ExitStack() as stack:
        for domain, listed in objects.items():
            stack.enter_context(replaced(domain, get_objects=listed.copy))
        stack.enter_context(replaced(builder, get_target_uri=cache(builder.get_target_uri)))
        inventory.InventoryFile.dump(file, builder.env, builder)


def quick_contents(builder: Builder, docname: str, sections: Sequence[nodes.section]) -> Any:
    """Sphinx copies and translates a page's list of sections, which has only plain titles."""

    def get_doc_context(original: Callable[..., Any], *arguments: Any) -> Any:
        tocs = builder.env.tocs
        toc = tocs.pop(docname)
        try:
            context = original(*arguments)
        finally:
            tocs[docname] = toc
        links = "".join(f"<li>{_link(s['ids'][0], s[0])}</li>\n" for s in sections)
        inner = links and f"<ul>\n{links}</ul>\n"
        title = _link("", next(toc.findall(nodes.reference)))
        return context | {"toc": f"<ul>\n<li>{title}{inner}</li>\n</ul>\n"}

    return wrapped(builder, "get_doc_context", get_doc_context)


def has_plain_sidebar(builder: Builder) -> bool:
    return builder.config.html_theme == "furo" and not builder.config.templates_path


def sections_for_sidebar(
    builder: Builder, sections: Sequence[nodes.section]
) -> Sequence[nodes.section]:
    """furo copies a page's list of sections twice, but shows only that of `quick_contents`."""
    is_unused = has_plain_sidebar(builder) and hasattr(builder, "get_doc_context")
    return sections[:1] if is_unused else sections


def _link(anchor: str, title: nodes.Node) -> str:
    return f'<a class="reference internal" href="#{anchor}">{_encoded(title)}</a>'


def _encoded(node: nodes.Node) -> str:
    return node.astext().translate(HTML5Translator.special_characters)


def quick_fragments(builder: Builder, titles: list[nodes.title]) -> Any:
    """Sphinx sets up a whole translator for each fragment, such as the title of the next page."""
    plain = {id(title) for title in titles}
    # The titles above a page, such as the root page's, are the same for thousands.
    others: dict[int, tuple[nodes.Node, Any]] = {}

    def render_partial(original: Callable[..., Any], node: nodes.Node | None) -> Any:
        if not isinstance(node, nodes.title):
            # An empty paragraph stands for the list that `quick_contents` supplies.
            is_empty = isinstance(node, nodes.paragraph) and not node.children
            return {"fragment": ""} if is_empty else original(node)
        if id(node) in plain:
            return {"title": _encoded(node)}
        if id(node) not in others:
            # Sphinx 8 fills the same dict anew for each fragment.
            others[id(node)] = (node, dict(original(node)))
        return others[id(node)][1]

    # Each translator would search the disk for stylesheets that Sphinx never uses.
    for name in ("docsettings", "_settings"):
        with contextlib.suppress(AttributeError):
            getattr(builder, name).stylesheet_path = []
    return wrapped(builder, "render_partial", render_partial)
