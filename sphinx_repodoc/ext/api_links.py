"""Give the objects of an API reference a [source] link to our listing, as `viewcode` would."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.locale import _

from sphinx_repodoc.ext.project import content_of, site_of
from sphinx_repodoc.ext.site import Extent
from sphinx_repodoc.pages.references import source_links

# Themes style this class, and `viewcode` and `linkcode` use it too.
_LINK_CLASS = "viewcode-link"


def register(app: Sphinx) -> None:
    app.connect("doctree-resolved", _add_source_links)


def _add_source_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if site_of(app.env).extent != Extent.HTML:
        return
    content = content_of(app.env)
    links = source_links(content.book, docname)
    for signature in doctree.findall(addnodes.desc_signature) if links else ():
        places = next((links[anchor] for anchor in signature["ids"] if anchor in links), [])
        if any(_LINK_CLASS in node["classes"] for node in signature.findall(nodes.inline)):
            continue
        # A C++ signature has a line for its template, and ends with the one for its name.
        last = [signature, *signature.findall(addnodes.desc_signature_line)][-1]
        for number, link in enumerate(places, 1):
            text = f"[source {number} of {len(places)}]" if places[1:] else _("[source]")
            last += content.link(docname, link, nodes.inline("", text, classes=[_LINK_CLASS]))
