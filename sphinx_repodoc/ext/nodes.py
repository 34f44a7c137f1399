"""Our docutils nodes."""

from docutils import nodes


class page_body(nodes.General, nodes.Element):
    """Stands for a page's sections in the stored doctree, which must not depend on the builder."""


class source_excerpt(nodes.General, nodes.Element):
    """Stands for what `repo:source` shows, so that it follows the code."""


class compact_blocks(nodes.General, nodes.Element):
    """Holds blocks or their HTML, as the attribute ``blocks``, for a builder to write as text."""
