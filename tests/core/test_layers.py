"""Data flows one way, no imports form a circle, and only the edge knows Sphinx."""

import ast
import re
from pathlib import Path

import sphinx_repodoc
from sphinx_repodoc.components import components

PACKAGE = Path(sphinx_repodoc.__file__).parent

# A part may import only those of earlier rows.
LAYERS = [
    "colours comments components digests lines paths platforms reporting versions wording",
    "model processes",
    "addresses",
    "discovery.signs",
    "discovery.detect",
    "settings",
    "discovery",
    "index syntax",
    "linking",
    "language",
    "languages",
    "extraction",
    "analysis",
    "pages pipeline",
    "output.asides output.files output.packing",
    "output.html output.markdown output.nodes",
    "output.search",
    "output",
    "ext",
    "cli",
    "__main__",
]
LAYER_OF = {part: number for number, row in enumerate(LAYERS) for part in row.split()}


def name_of(file):
    return ".".join(file.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


MODULES = {name_of(file): ast.parse(file.read_text("utf-8")) for file in PACKAGE.rglob("*.py")}


def imports(module):
    """Those inside functions and those only for types count too."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def our_imports(module):
    for name in imports(module):
        package, _, inner = name.partition(".")
        while package == "sphinx_repodoc" and inner and inner not in MODULES:
            inner = inner.rpartition(".")[0]
        if package == "sphinx_repodoc":
            yield inner or "__init__"


def part_of(module):
    return max((part for part in LAYER_OF if f"{module}.".startswith(f"{part}.")), key=len)


def test_only_the_edge_imports_sphinx():
    users = {m for m in MODULES if any(n.partition(".")[0] == "sphinx" for n in imports(m))}
    assert {m for m in users if not f"{m}.".startswith("ext.")} == {"__init__", "cli.standalone"}


def test_no_imports_form_a_circle():
    names = list(MODULES)
    edges = [[names.index(other) for other in our_imports(name)] for name in names]
    assert [[names[n] for n in group] for group in components(edges) if len(group) > 1] == []


def test_each_part_imports_only_earlier_ones():
    assert [
        f"{module} imports {other}"
        for module in MODULES.keys() - {"__init__"}
        for other in set(our_imports(module)) - {"__init__"}
        if part_of(other) != part_of(module)
        and LAYER_OF[part_of(other)] >= LAYER_OF[part_of(module)]
    ] == []


def test_one_module_uses_private_names_of_sphinx():
    def private_names(tree):
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") != "self":
                yield node.attr
            elif isinstance(node, ast.keyword | ast.alias):
                yield getattr(node, "arg", None) or getattr(node, "name", "")
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value

    edge = {m: tree for m, tree in MODULES.items() if m.startswith(("ext.", "cli.standalone"))}
    private = re.compile(r"_(?!replace$)[a-z]\w*")
    users = {m for m, tree in edge.items() if any(map(private.fullmatch, private_names(tree)))}
    assert users == {"ext.internals"}
