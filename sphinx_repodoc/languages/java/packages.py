"""Find the top-level type that a Java package and name mean."""

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.typed import shared_start
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, TYPE_KINDS

_STANDARD = ("java.", "javax.", "jdk.", "sun.", "com.sun.", "org.w3c.dom.", "org.xml.sax.")
_SHIPPED_APART = (
    *("javax.activation.", "javax.ejb.", "javax.enterprise.", "javax.inject.", "javax.jms."),
    *("javax.mail.", "javax.persistence.", "javax.servlet.", "javax.validation.", "javax.ws."),
    *("javax.xml.bind.", "com.sun.jna.", "com.sun.jersey."),
)


def is_standard(name: str) -> bool:
    if name.startswith("javax.annotation."):
        return name.startswith("javax.annotation.processing.")
    return name.startswith(_STANDARD) and not name.startswith(_SHIPPED_APART)


class Packages:
    """Types by the package that their file declares, wherever the file lies."""

    def __init__(self, catalog: Catalog) -> None:
        self._files = catalog.files
        self.types: dict[str, dict[str, list[Value]]] = {}
        self.prefixes: set[str] = set()
        for file in catalog.files:
            if file.entry.language == "java":
                self._add(file)

    def _add(self, file: File) -> None:
        package = file.record.package
        types = self.types.setdefault(package, {})
        for index, symbol in enumerate(file.record.symbols):
            if symbol.parent == NONE and symbol.kind in TYPE_KINDS:
                types.setdefault(symbol.name, []).append(Value(Is.SYMBOL, file.id, index))
        while package and package not in self.prefixes:
            self.prefixes.add(package)
            package = package.rpartition(".")[0]

    def find(self, file: File, package: str, name: str) -> Values:
        """Return a type as *file* sees it: of copies in several modules, the nearest."""
        found = self.types.get(package, {}).get(name, [])
        if not package:
            # Files without a package are separate programs, unless they lie together.
            home = file.path.partition("src/")[0] if "src/" in file.path else None
            found = [
                value
                for value in found
                if (other := self._files[value.file]).folder == file.folder
                or (home is not None and other.path.startswith(home + "src/main/"))
            ]
        if len(found) < 2:
            return tuple(found)
        own = file.path.split("/")
        shared = [len(shared_start([own, self._files[v.file].path.split("/")])) for v in found]
        return tuple(v for v, depth in zip(found, shared, strict=True) if depth == max(shared))
