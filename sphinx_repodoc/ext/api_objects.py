"""List what the user's documents describe in the Python, C, C++ and JavaScript domains."""

from collections.abc import Iterator

from sphinx.environment import BuildEnvironment

from sphinx_repodoc.analysis.api_objects import ApiObject
from sphinx_repodoc.ext.internals import cpp_signatures

_NO_SYMBOLS = ("module", "functionParam", "templateParam")


def described_objects(env: BuildEnvironment) -> dict[str, list[ApiObject]]:
    """Return them by docname, in the order of their names."""
    objects: dict[str, list[ApiObject]] = {}
    for docname, described in sorted(_each_object(env)):
        objects.setdefault(docname, []).append(described)
    return objects


def _each_object(env: BuildEnvironment) -> Iterator[tuple[str, ApiObject]]:
    signatures = cpp_signatures(env)
    modules = sorted(_javascript_modules(env), key=len, reverse=True)
    for domain in ("py", "c", "cpp", "js"):
        for name, _, kind, docname, anchor, priority in env.domains[domain].get_objects():
            if kind in _NO_SYMBOLS:
                continue
            # A domain keeps an object's other names out of the search.
            described = ApiObject(name, anchor, priority < 0, domain, kind)
            if domain == "js":
                module = next((one for one in modules if name.startswith(f"{one}.")), "")
                described = described._replace(module=module)
            yield docname, described._replace(signature=signatures.get(anchor, ""))


def _javascript_modules(env: BuildEnvironment) -> list[str]:
    return [name for name, _, kind, *_ in env.domains["js"].get_objects() if kind == "module"]
