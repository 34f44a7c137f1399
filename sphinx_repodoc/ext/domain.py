"""The `repo` domain. It stores only what the user's documents refer to, never a target."""

import re
from collections.abc import Iterator, Set
from typing import Any, ClassVar

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.domains import Domain, ObjType
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.analysis.lookup import NotFound
from sphinx_repodoc.ext.excerpts import SourceDirective
from sphinx_repodoc.ext.host import DOMAIN
from sphinx_repodoc.ext.messages import warn
from sphinx_repodoc.ext.nodes import source_excerpt
from sphinx_repodoc.ext.project import content_of, site_of
from sphinx_repodoc.ext.site import Extent
from sphinx_repodoc.pages.keyword_pages import TITLE
from sphinx_repodoc.pages.references import Link, find_link

# Sphinx's search would list every one of our objects ahead of the user's prose.
_NOT_IN_SEARCH = -1


def register(app: Sphinx) -> None:
    app.add_domain(RepoDomain)
    app.add_post_transform(LinksToAbsentPages)
    app.connect("warn-missing-reference", _explain_missing)


class RepoRole(XRefRole):
    def __init__(self) -> None:
        super().__init__(warn_dangling=True)

    def process_link(
        self,
        env: BuildEnvironment,
        refnode: nodes.Element,
        has_explicit_title: bool,
        title: str,
        target: str,
    ) -> tuple[str, str]:
        target = re.sub(r"\s*\n\s*", " ", target)
        if self.reftype == "symbol" and target.startswith("~"):
            target = target[1:]
            title = title if has_explicit_title else re.split(r"::|\.(?=.)", target)[-1]
        return title, target


class RepoDomain(Domain):
    name = DOMAIN
    label = "Repository"
    object_types: ClassVar = {kind: ObjType(kind, kind) for kind in ("file", "folder", "symbol")}
    roles: ClassVar = {kind: RepoRole() for kind in ("file", "folder", "symbol", "keyword")}
    directives: ClassVar = {"source": SourceDirective}
    initial_data: ClassVar[dict[str, Any]] = {"references": {}}

    @property
    def references(self) -> dict[str, list[tuple[str, str]]]:
        """For each document that may refer to us, the kinds and targets of its references."""
        found: dict[str, list[tuple[str, str]]] = self.data["references"]
        return found

    def setup(self) -> None:
        super().setup()
        self.env.domains.standard_domain.note_hyperlink_target(
            KEYWORD_INDEX, KEYWORD_INDEX, "", TITLE
        )

    def process_doc(self, env: BuildEnvironment, docname: str, document: nodes.document) -> None:
        found = [("source", node["target"]) for node in document.findall(source_excerpt)]
        for node in document.findall(pending_xref):
            if node.get("refdomain") == self.name:
                found.append((node["reftype"], node["reftarget"]))
            elif node.get("reftype") in ("any", "myst") and "::" in node["reftarget"]:
                found.append(("any", node["reftarget"]))
        if found:
            self.references[docname] = list(dict.fromkeys(found))

    def clear_doc(self, docname: str) -> None:
        self.references.pop(docname, None)

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        for docname in otherdata["references"].keys() & docnames:
            self.references[docname] = otherdata["references"][docname]

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: pending_xref,
        contnode: nodes.Element,
    ) -> Any:
        content = content_of(env)
        try:
            link = find_link(content.book, typ, target)
        except NotFound as error:
            # Intersphinx may yet find it.
            node["repodoc_problem"] = str(error)
            return None
        first = content.link(fromdocname, link, contnode)
        if not link.others:
            return first
        # Which of several definitions holds is known only when the code is built or run.
        whole = nodes.inline("", "", first, nodes.Text(" (also defined"))
        for number, other in enumerate(link.others):
            whole += nodes.Text(", " if number else " at ")
            whole += content.link(fromdocname, other, nodes.inline("", f"line {other.first}"))
        whole += nodes.Text(")")
        return whole

    def resolve_any_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        target: str,
        node: pending_xref,
        contnode: nodes.Element,
    ) -> list[tuple[str, Any]]:
        if "::" not in target:
            return []
        link = self.resolve_xref(env, fromdocname, builder, "any", target, node, contnode)
        return [("repo:symbol", link)] if link else []

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        site = site_of(self.env)
        if site.extent != Extent.HTML:
            return
        symbols = content_of(self.env).publication.inventory
        for docname, path in site.paths.items():
            # An entry is one line, and is read without its outer spaces.
            if path.isprintable() and path == path.strip():
                kind = "folder" if path in site.folders else "file"
                yield path or ".", path or ".", kind, docname, "", _NOT_IN_SEARCH
                for qualname, anchor in symbols.get(path, ()):
                    name = f"{path}::{qualname}"
                    yield name, name, "symbol", docname, anchor, _NOT_IN_SEARCH


def _explain_missing(app: Sphinx, domain: Domain | None, node: pending_xref) -> bool | None:
    if not isinstance(domain, RepoDomain):
        return None
    problem = node.get("repodoc_problem", f"{node['reftarget']!r} was not found")
    warn("ref", f"repo:{node['reftype']}: {problem}", node)
    return True


class LinksToAbsentPages(SphinxPostTransform):
    """`:doc:` and `:ref:` know nothing of the pages that this builder leaves out."""

    default_priority = 5

    def run(self, **kwargs: Any) -> None:
        site = site_of(self.env)
        if site.extent == Extent.HTML:
            return
        content = content_of(self.env)
        for node in list(self.document.findall(pending_xref)):
            source = node.get("refdoc", self.env.docname)
            docname = docname_join(source, node["reftarget"])
            if node.get("reftype") in ("ref", "any", "myst") and node["reftarget"] == KEYWORD_INDEX:
                link, title = Link(KEYWORD_INDEX), TITLE
            elif node.get("reftype") in ("doc", "any", "myst") and docname in content.absent:
                link, title = Link(docname, path=site.paths[docname]), site.title(docname)
            else:
                continue
            text = nodes.inline("", node.astext() if node.get("refexplicit") else title)
            node.replace_self(content.link(source, link, text))
