"""Give the Python domain's objects a [source] link to our listing, as `viewcode` would."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.locale import _

from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.references import link_to, symbol_place
from sphinx_repodoc.ext.site import Extent

# Themes style this class, and `viewcode` and `linkcode` use it too.
_LINK_CLASS = "viewcode-link"


def register(app: Sphinx) -> None:
    app.connect("doctree-resolved", _add_source_links)


def _add_source_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    site = site_of(app.env)
    sources = site.api_sources.get(docname)
    if not sources or site.extent != Extent.HTML:
        return
    for signature in doctree.findall(addnodes.desc_signature):
        target = next((sources[anchor] for anchor in signature["ids"] if anchor in sources), None)
        is_linked = any(_LINK_CLASS in node["classes"] for node in signature.findall(nodes.inline))
        if target and not is_linked:
            place = symbol_place(site, target)
            place = place._replace(
                anchor=site.book.context.line_anchor(place.first) or place.anchor
            )
            label = nodes.inline("", _("[source]"), classes=[_LINK_CLASS])
            signature += link_to(site, app.builder, docname, place, label)
